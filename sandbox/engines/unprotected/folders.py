"""Puts files where a program will find them, and takes back what it leaves."""

import os
import re
import shutil
from pathlib import Path

from sandbox.records import Files

MOST_COLLECTED_FILES = 10_000
_SLASH = rb"[\\/]+"


def fill(folder: Path, files: Files) -> None:
    """Make these the folder's only files. A name that ends in "/" is a folder."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(data)
            path.chmod(0o755)


def sizes(folder: Path) -> dict[str, int]:
    """The regular files under the folder, by their POSIX paths from it."""
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {
        path.relative_to(folder).as_posix(): path.stat().st_size
        for path in paths
        if path.is_file() and not path.is_symlink()
    }


def collect(folder: Path, most_bytes: int) -> dict[str, bytes] | None:
    """None if the files are too many or too large."""
    found = sizes(folder)
    if len(found) > MOST_COLLECTED_FILES or sum(found.values()) > most_bytes:
        return None
    return {name: (folder / name).read_bytes() for name in found}


def as_in_the_sandbox(errors: bytes, slots: Path) -> bytes:
    """An error stream with the paths that it would have in the sandbox, where a slot is the root.

    `slots` holds them all: a program names the one that it was compiled in.
    """
    parts = (re.escape(os.fsencode(part)) for part in slots.as_posix().split("/"))
    path = _SLASH.join([*parts, rb"\d+"]) + rb"((?:[\\/]+[^\\/\s\"':]+)+)"
    return re.sub(path, lambda found: re.sub(_SLASH, b"/", found[1]), errors)
