"""A package's files as the format sees them: odd names left out, and no link leading outside."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from checker.errors import InputError
from sokol_i18n import _, grouped

NAME = re.compile(r"[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,254}")
# pip compiles the problems that it installs, and file managers leave the rest behind.
LITTER = {"__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini"}
MAX_DEPTH = 16
MAX_FILES = 200_000
SEQUENCE = re.compile(rb"\{\{([a-zA-Z_]\w*(?:\.\w+)?)\}\}")


def fault(root: Path, path: Path | str, message: str) -> InputError:
    """An error that names the file, as `laptime/data/secret/1.in`."""
    name = (root / path).relative_to(root.parent).as_posix()
    return InputError(f"{name}: {message}")


def inside(root: Path, path: Path | str) -> Path:
    """The path, once it is known not to lead out of the package."""
    if not Path(os.path.realpath(root / path)).is_relative_to(root):
        advice = _("leads out of the package. Put a copy of the file in its place.")
        raise fault(root, path, advice)
    return root / path


def entries(root: Path, folder: Path | str) -> list[os.DirEntry[str]]:
    """What a folder holds, by name; nothing if there is no such folder."""
    path = inside(root, folder)
    if not path.is_dir():
        return []
    with os.scandir(path) as listing:
        found = [e for e in listing if NAME.fullmatch(e.name) and e.name not in LITTER]
    for entry in found:
        if entry.is_symlink() and not os.path.exists(inside(root, entry.path)):
            raise fault(root, entry.path, _("is a link to a file that does not exist."))
    return sorted(found, key=lambda entry: entry.name)


def walk(root: Path, folder: Path | str) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Every file under a folder, with its POSIX path from there."""
    pending, count = [""], 0
    while pending:
        prefix = pending.pop()
        found = entries(root, Path(folder, prefix))
        count += len(found)
        if prefix.count("/") > MAX_DEPTH or count > MAX_FILES:
            advice = _(
                "holds over {files} files or folders over {depth} deep. "
                "Look for a link that leads back to its own folder."
            )
            raise fault(root, folder, advice.format(files=grouped(MAX_FILES), depth=MAX_DEPTH))
        yield from ((prefix + entry.name, entry) for entry in found if entry.is_file())
        pending += [f"{prefix}{entry.name}/" for entry in reversed(found) if entry.is_dir()]


def fill(text: bytes, constants: Mapping[str, str]) -> bytes:
    """The text with its constants filled in. Undefined ones stay as they are."""
    if not constants:
        return text
    return SEQUENCE.sub(lambda m: constants.get(m[1].decode(), m[0].decode()).encode(), text)
