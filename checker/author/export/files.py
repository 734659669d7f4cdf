"""The files of an export, and the modules of Sokol's that its programs must carry with them."""

import posixpath
from pathlib import Path

from checker.judge.package_program import imported_library
from checker.package.documents import dump
from checker.package.kit import NAME, helper_files, inlined
from checker.package.model import Problem, clean
from sokol_i18n import _

Contents = dict[str, Path | bytes]  # by POSIX path in the package

PROGRAMS = ("generators", "output_visualizer", "output_validator", "python_validator")
CASE_KEYS = (
    "args",
    "input_validator_args",
    "output_validator_args",
    "output_visualizer_args",
    "hint",
    "description",
)


def under(name: str, *places: str) -> bool:
    return any(f"{name}/".startswith(f"{place}/") for place in places)


def time_limit_files(seconds: float) -> Contents:
    """The legacy version has no key for the time limit. These are where judges look for it."""
    return {
        ".timelimit": f"{seconds:g}\n".encode(),
        "domjudge-problem.ini": f"timelimit='{seconds:g}'\n".encode(),
    }


def open_case_files(problem: Problem) -> Contents:
    """A settings file for each open case, which tells other judges that students may see it.

    It has all that the case inherits too, since a handout leaves the groups out.
    """
    files: Contents = {}
    for case in () if problem.groups.grader else problem.open_cases:
        stated = {key: getattr(case, key) for key in CASE_KEYS}
        keys = {key: value for key, value in stated.items() if value} | {"full_feedback": True}
        files[f"data/{case.name}.yaml"] = dump(keys)
    return files


def with_modules(problem: Problem, contents: Contents) -> Contents:
    """Adds to each program the modules of Sokol's that it imports, directly or not."""
    contents, rule = dict(contents), problem.settings.score
    for folder in PROGRAMS:
        names = [name for name in contents if under(name, folder)]
        home = posixpath.commonpath(map(posixpath.dirname, names)) if names else folder
        own = {name.removeprefix(f"{home}/"): clean(contents[name]) for name in names}
        sources = [name for name in own if name.endswith(".py")]
        modules = helper_files(own, rule.log_knee if rule else 0.0) if "validator" in folder else {}
        if not any(under(name, "reference", "reference.py") for name in sources):
            modules |= imported_library(own[name] for name in sources)
        if len(sources) == 1 and modules.keys() == {f"{NAME}.py"}:
            # Some judges take each file in the folder for a validator, so it stays one file.
            contents[f"{home}/{sources[0]}"] = inlined(own[sources[0]], modules.pop(f"{NAME}.py"))
        contents |= {f"{home}/{name}": data for name, data in modules.items()}
        if modules and folder != "generators" and len(sources) == 1:
            # The one form that the format gives to a Python program of several files.
            contents[f"{home}/__main__.py"] = contents.pop(f"{home}/{sources[0]}")
            contents[f"{home}/__init__.py"] = b""
    return contents


def ungraded_note(problem: Problem) -> list[str]:
    """The format gives every case of a group the same share, whatever `sokol.yaml` says."""
    names = ", ".join(case.name for case in problem.cases if case.is_secret and not case.graded)
    words = _("Other judges will give points for {cases} too, which Sokol does not.")
    return [words.format(cases=names)] if names and problem.scoring else []
