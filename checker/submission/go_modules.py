"""Reads go.mod and go.work: which of a student's folders hold which Go modules."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

MODULE_FILE, WORKSPACE_FILE = "go.mod", "go.work"
_MODULE = re.compile(r'(?m)^[ \t]*module[ \t]+"?([^\s"]+)')
_REPLACE = re.compile(r"(?m)^[ \t]*(?:replace +)?(\S+)(?: +v\S+)? +=> +(\.\S*)")
_USE = re.compile(r"(?m)^[ \t]*use(?:[ \t]*\(([^)]*)\)|[ \t]+(.*))")

Read = Callable[[str], bytes | None]


@dataclass(frozen=True)
class GoModules:
    """The modules that `go run .` finds without downloading."""

    files: frozenset[str]  # the go.mod and go.work files that it always reads
    folders: Sequence[tuple[str, str]]  # each module's name, with its folder
    own: str  # the path of the entry point's go.mod
    workspace: str | None = None  # the path of the go.work that uses it


def go_modules(folders_above: Sequence[str], read: Read) -> GoModules | None:
    """For an entry point under these folders, the nearest first. None if it has no go.mod."""
    if not (own := _nearest(MODULE_FILE, folders_above, read)):
        return None
    workspace = _nearest(WORKSPACE_FILE, folders_above, read)
    files = [workspace, *_used(workspace, read)] if workspace else []
    if own not in files:
        workspace, files = None, [own]
    folders = [each for path in files for each in _named_folders(path, read)]
    return GoModules(frozenset(files), folders, own, workspace)


def usable_workspace(path: str, read: Read) -> bytes:
    """The go.work without the modules that were not handed in, at which Go would stop."""
    top = posixpath.dirname(f"/{path}")
    folders = (posixpath.relpath(posixpath.dirname(f"/{used}"), top) for used in _used(path, read))
    uses = "".join(f'\nuse "./{folder}"' for folder in folders)
    return f"{_USE.sub('', _text(path, read))}{uses}\n".encode()


def _nearest(name: str, folders: Sequence[str], read: Read) -> str | None:
    paths = (posixpath.join(folder, name) for folder in folders)
    return next((path for path in paths if read(path) is not None), None)


def _used(workspace: str, read: Read) -> list[str]:
    """The go.mod of each module that the workspace uses and that is there."""
    listed = "\n".join(block or line for block, line in _USE.findall(_text(workspace, read)))
    folders = (word.strip('"`') for word in re.findall(r'".*?"|`.*?`|\S+', listed))
    paths = (posixpath.normpath(f"{_from(workspace, folder)}/{MODULE_FILE}") for folder in folders)
    return [path for path in dict.fromkeys(paths) if _is_inside(path) and read(path) is not None]


def _named_folders(path: str, read: Read) -> Iterator[tuple[str, str]]:
    """The name and folder of this file's module, and of each that it replaces with a folder."""
    text = _text(path, read)
    if own := _MODULE.search(text):
        yield own[1], posixpath.dirname(path)
    for name, spelt in _REPLACE.findall(text):
        if _is_inside(folder := _from(path, spelt)):
            yield name, "" if folder == "." else folder


def _from(path: str, spelt: str) -> str:
    """The folder that this file spells so. Windows takes backslashes."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), spelt.replace("\\", "/")))


def _is_inside(path: str) -> bool:
    return path.partition("/")[0] not in ("", "..")


def _text(path: str, read: Read) -> str:
    return re.sub(r"//.*", "", (read(path) or b"").decode("utf-8-sig", "replace"))
