"""Gathers a package's files for another judge or for students, and zips them."""

import os
import posixpath
import re
import shutil
import tempfile
import zipfile
from pathlib import Path

from checker.author.staging import edited
from checker.errors import InputError, writing
from checker.judge.package_program import imported_library
from checker.package.catalogue import ARCHIVES, spelling
from checker.package.documents import dump
from checker.package.files import walk
from checker.package.kit import NAME, helper_files, inlined
from checker.package.model import Problem, clean
from checker.package.settings import SETTINGS_FILE
from sokol_i18n import _

TEXT = (".in", ".ans", ".out", ".interaction", ".yaml", ".md", ".tex", ".py", ".go", ".c", ".cpp")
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
# All that is needed to read the statement and to judge the samples. Besides these, only the open
# cases are handed out.
PUBLIC = (
    *("problem.yaml", "problem.pdf", "statement", "problem_statement", "attachments", "include"),
    *("data/sample", "data/test_group.yaml", "data/testdata.yaml"),
    *("output_validator", "output_validators", "python_validator", "output_visualizer"),
)
# Legacy packages keep their editorial beside the statement, and notes on cases in `.desc`.
PRIVATE = re.compile(r"(?i)\w*statement/(.*/)?(solution|editorial).*\.(tex|md|pdf)|data/.*\.desc")


def package_contents(problem: Problem) -> Contents:
    """Everything in the package, made to stand alone."""
    contents: Contents = {
        name: Path(entry)
        for name, entry in walk(problem.root, "")
        if "/" in name or not name.lower().endswith(ARCHIVES)  # earlier exports
    }
    if problem.legacy and problem.limits.time_s:
        contents |= time_limit_files(problem.limits.time_s)
    return with_modules(problem, contents | open_case_files(problem))


def write_zip(problem: Problem, contents: Contents, out: Path, flat: bool = False) -> None:
    """The same contents give the same bytes. An older file is replaced only by a whole one."""
    folder = "" if flat else f"{spelling(problem.name) or 'problem'}/"
    with writing(out):
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent, prefix=".sokol-") as scratch:
            with zipfile.ZipFile(Path(scratch, "part"), "w") as archive:
                for name, data in sorted(contents.items()):
                    _add(archive, folder + name, data)
            os.replace(Path(scratch, "part"), out)


def _add(archive: zipfile.ZipFile, name: str, data: Path | bytes) -> None:
    info = zipfile.ZipInfo(name)
    script = name.endswith(("/run", "/build"))
    executable = script or (isinstance(data, Path) and data.stat().st_mode & 0o100)
    info.create_system, info.external_attr = 3, (0o100755 if executable else 0o100644) << 16
    info.compress_type = zipfile.ZIP_DEFLATED
    if isinstance(data, bytes):
        archive.writestr(info, data)
    elif script or (name.endswith(TEXT) and ".files/" not in name):
        archive.writestr(info, clean(data))
    else:
        info.file_size = data.stat().st_size
        with data.open("rb") as source, archive.open(info, "w") as target:
            shutil.copyfileobj(source, target)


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
    knee = rule.log_knee if rule else 0.0
    for folder in PROGRAMS:
        names = [name for name in contents if under(name, folder)]
        home = posixpath.commonpath(map(posixpath.dirname, names)) if names else folder
        own = {name.removeprefix(f"{home}/"): clean(contents[name]) for name in names}
        sources = [name for name in own if name.endswith(".py")]
        modules = helper_files(own, knee, problem.goal) if "validator" in folder else {}
        if not any(under(name, "reference", "reference.py") for name in sources):
            modules |= imported_library({name: own[name] for name in sources})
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


def handout(problem: Problem, contents: Contents, legacy: bool) -> Contents:
    """It has no submissions to derive a time limit from, so it states one."""
    if not problem.samples:
        words = _("{name} has no samples to hand out. Add some to data/sample.")
        raise InputError(words.format(name=problem.name))
    assert problem.limits.time_s
    wanted = (*PUBLIC, *_open_case_paths(problem))
    public = {
        n: data for n, data in contents.items() if under(n, *wanted) and not PRIVATE.fullmatch(n)
    }
    if legacy:
        public |= time_limit_files(problem.limits.time_s)
    else:
        limits = {"limits": {"time_limit": problem.limits.time_s}}
        public["problem.yaml"] = edited(clean(public["problem.yaml"]), limits)
        public |= open_case_files(problem)
    rule = {"goal", "rule", "knee"}
    settings = problem.settings.model_dump(
        mode="json",
        include={"summary": True, "open": True, "time_advice": True, "score": rule},
        exclude_defaults=True,
    )
    if problem.libraries is not None:
        settings["libraries"] = list(problem.libraries)
    return public | {SETTINGS_FILE: dump(settings | {"handout": True})}


def _open_case_paths(problem: Problem) -> list[str]:
    """Their data, and the legacy version's settings for the groups above them."""
    paths = []
    for case in problem.open_cases:
        paths += [f"data/{case.name}.{suffix}" for suffix in ("in", "ans", "files", "hint")]
        folders = case.name.split("/")[:-1]
        paths += [f"data/{'/'.join(folders[: n + 1])}/testdata.yaml" for n in range(len(folders))]
    return paths
