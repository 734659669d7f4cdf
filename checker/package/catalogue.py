"""Finds problems by name: the bundled ones and a course's own."""

import os
from pathlib import Path

from checker.errors import InputError

BUNDLED = Path(__file__).parents[2] / "problems"
ARCHIVES = (".zip", ".kpp")


def catalogue() -> dict[str, Path]:
    """Every problem that has a name, in name order. A course's own hides a bundled namesake."""
    found = {
        spelling(path.stem if path.is_file() else path.name): path
        for folder in (BUNDLED, Path("problems"), *reversed(_course_folders()))
        if folder.is_dir()
        for path in sorted(folder.iterdir(), reverse=True)  # a folder hides its own export
        if _is_package(path) and not path.name.startswith(".")
    }
    return {name: path.resolve() for name, path in sorted(found.items())}


def locate(text: str) -> Path:
    """The folder or zip of the problem that the user named."""
    path = Path(os.path.expanduser(text))
    if text and _is_package(path):
        return path.resolve()
    if path.name == "problem.yaml" and os.path.isfile(path):
        return path.parent.resolve()
    known = catalogue()
    # `laptime/` may be the student's own folder, completed by the shell.
    if len(path.parts) == 1 and spelling(path.name) in known:
        return known[spelling(path.name)]
    if text and os.path.isdir(path):
        raise InputError(f"{text} is not a problem package: it has no problem.yaml.")
    if os.path.isfile(path):
        raise InputError(
            f"{text} is not a problem. Name the problem first: a name from `sokol list`, "
            "a package's folder or its zip."
        )
    if len(path.parts) > 1 or path.suffix.lower() in ARCHIVES:
        raise InputError(f"{text} does not exist. Check the path to the problem.")
    from difflib import get_close_matches

    nearest = [name for name in known if spelling(text) and name.startswith(spelling(text))]
    nearest = nearest or get_close_matches(spelling(text), known, n=1)
    advice = f"Did you mean {nearest[0]}?" if nearest else f"There are: {', '.join(known)}."
    raise InputError(f"There is no problem named '{text}'. {advice}")


def spelling(name: str) -> str:
    """`Lap_Time` and `lap-time` are both `laptime`."""
    return "".join(filter(str.isalnum, name.lower()))


def _is_package(path: Path) -> bool:
    # Unlike pathlib's, these tests are false for a name too long or a folder closed to us.
    archive = path.suffix.lower() in ARCHIVES and os.path.isfile(path)
    return archive or os.path.isfile(path / "problem.yaml")


def _course_folders() -> list[Path]:
    names = os.environ.get("SOKOL_PROBLEMS", "").split(os.pathsep)
    folders = [Path(os.path.expanduser(name)) for name in names if name]
    for folder in folders:
        if not folder.is_dir():
            raise InputError(f"SOKOL_PROBLEMS names {folder}, which is not a folder.")
    return folders
