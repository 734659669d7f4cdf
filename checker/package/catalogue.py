"""Finds problems by name: the bundled ones and a course's own."""

import os
from difflib import get_close_matches
from pathlib import Path

from checker.errors import InputError
from sokol_i18n import _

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
        words = _("{name} is not a problem package: it has no problem.yaml.")
        raise InputError(words.format(name=text))
    if os.path.isfile(path):
        words = _(
            "{name} is not a problem. Name the problem first: a name from `sokol list`, "
            "a package's folder or its zip."
        )
        raise InputError(words.format(name=text))
    if len(path.parts) > 1 or path.suffix.lower() in ARCHIVES:
        words = _("{name} does not exist. Check the path to the problem.")
        raise InputError(words.format(name=text))
    nearest = [name for name in known if spelling(text) and name.startswith(spelling(text))]
    nearest = nearest or get_close_matches(spelling(text), known, n=1)
    if nearest:
        words = _("There is no problem named '{name}'. Did you mean {near}?")
        raise InputError(words.format(name=text, near=nearest[0]))
    words = _("There is no problem named '{name}'. There are: {known}.")
    raise InputError(words.format(name=text, known=", ".join(known)))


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
            words = _("SOKOL_PROBLEMS names {folder}, which is not a folder.")
            raise InputError(words.format(folder=folder))
    return folders
