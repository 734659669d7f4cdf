"""Finds the program among all the files that a student handed in."""

import re
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from checker.package.model import Program, clean
from sandbox.languages import GO, PYTHON, language_of

Files = Mapping[str, bytes]

HEADERS = (".h", ".hpp")
USUAL_NAMES = ("main", "solution")
_TEST = re.compile(r"(^|/)(tests?/|(test_.*|.*_test|tests?|conftest|setup|__init__)\.\w+$)")
_MAIN = re.compile(rb"\bmain\s*\(")
_IMPORT = re.compile(
    rb"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([\w,\s]+|[\w., \t]+)", re.M
)


def candidates(files: Files, problem: str, starters: Collection[bytes], wanted: str) -> list[str]:
    """The files that could be where the solution starts; one, unless only a guess could tell.

    `wanted` is the instructor's glob, or "".
    """
    names = [name for name in sorted(files) if language_of(name) and clean(files[name]).strip()]

    def prefer(better: list[str]) -> None:
        names[:] = better or names

    if wanted:
        prefer([name for name in names if PurePosixPath(name.lower()).match(wanted.lower())])
    prefer([name for name in names if not _TEST.search(name)])
    imported = {module for name in names for module in _imports(name, files)}
    modules = {name for name in imported if b"__main__" not in files[name]}
    prefer([name for name in names if name not in modules and _can_start(name, files)])
    prefer([name for name in names if clean(files[name]).strip() not in starters])
    prefer([name for name in names if problem in map(_plain, PurePosixPath(name).parent.parts)])
    by_content = {clean(files[name]): name for name in sorted(names, key=len, reverse=True)}
    prefer(sorted(by_content.values()))
    # main.py beside plot.py is the solution; beside main_v2.py it may be the older one.
    stems, known = [_plain(PurePosixPath(name).stem) for name in names], (*USUAL_NAMES, problem)
    usual = [i for i, stem in enumerate(stems) if any(word in stem for word in known)]
    return [names[usual[0]]] if len(usual) == 1 and stems[usual[0]] in known else names


def program_from(entry: str, files: Files) -> Program:
    """The program that starts in this file, with the student's other files that it needs."""
    language, folder = language_of(entry), PurePosixPath(entry).parent
    needed = {entry}
    if language is PYTHON:
        pending = [entry]
        while pending:
            found = _imports(pending.pop(), files, folder) - needed
            needed |= found
            pending += found
    else:
        for name in (name for name in files if PurePosixPath(name).parent == folder):
            library = language_of(name) is language and not _can_start(name, files)
            if (library and not _TEST.search(name)) or (
                language is not GO and name.endswith(HEADERS)
            ):
                needed.add(name)
    own = {str(PurePosixPath(name).relative_to(folder)): files[name] for name in sorted(needed)}
    name = PurePosixPath(entry).name
    return Program(name, own, entrypoint=name if len(own) > 1 else None)


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def _can_start(name: str, files: Files) -> bool:
    return language_of(name) is PYTHON or _MAIN.search(files[name]) is not None


def _imports(name: str, files: Files, top: PurePosixPath | None = None) -> set[str]:
    """The student's own modules that a Python file names, from its folder or from `top`."""
    if language_of(name) is not PYTHON:
        return set()
    here, found = PurePosixPath(name).parent, set()
    for package, listed in _IMPORT.findall(clean(files[name])):
        for module in re.findall(rb"[\w.]+", listed):
            steps = [step for step in (package + b"." + module).decode().split(".") if step]
            for path in {here, top or here}:
                for step in steps[:8]:
                    path /= step
                    found |= {f"{path}.py", f"{path}/__init__.py"}
    return {module for module in found if module in files and module != name}
