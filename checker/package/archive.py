"""Unpacks a zip that a stranger may have made."""

import atexit
import os
import posixpath
import re
import shutil
import stat
import tempfile
import zipfile
from functools import cache
from pathlib import Path
from typing import IO

from checker.errors import InputError
from checker.package.zips import (
    MAX_BYTES,
    MAX_FILES,
    ZipRefusal,
    check_expansion,
    explained,
    is_link,
    list_zip,
)
from sokol_i18n import N_, _

MAX_LINK_HOPS = 8


def unpack(
    archive: Path | IO[bytes],
    target: Path,
    *,
    max_bytes: int = MAX_BYTES,
    max_files: int = MAX_FILES,
    links: bool = False,
) -> None:
    """Writes the archive's files under `target`, an empty or new folder.

    Raises InputError, before writing anything, on a path that leads outside, a link, or more
    than the limits. With `links`, a link to something in the archive becomes a copy of it.
    Nothing but plain files and folders is ever made.
    """
    label = archive.name if isinstance(archive, Path) else _("The archive")
    with explained(label), zipfile.ZipFile(archive) as source:
        members = _resolved(source, list_zip(source, max_files)[0], links, max_files)
        packed = archive.stat().st_size if isinstance(archive, Path) else archive.seek(0, 2)
        check_expansion(members, packed, max_bytes)
        target.mkdir(parents=True, exist_ok=True)
        for path, info in members.items():
            try:
                (target / path).parent.mkdir(parents=True, exist_ok=True)
                with source.open(info) as data, (target / path).open("xb") as file:
                    shutil.copyfileobj(data, file)
            except (FileExistsError, NotADirectoryError) as error:
                message = N_("{name} holds two things named {path}. Rename one.")
                raise ZipRefusal(message, path=os.path.basename(error.filename)) from None
            if info.external_attr >> 16 & stat.S_IXUSR:
                (target / path).chmod(0o755)


def unpacked_package(archive: Path) -> Path:
    """The folder of the one package in a zip. It lasts as long as this process."""
    status = archive.stat()
    return _unpacked(archive.resolve(), (status.st_mtime_ns, status.st_ctime_ns, status.st_size))


@cache
def _unpacked(archive: Path, _version: tuple[int, ...]) -> Path:
    scratch = Path(tempfile.mkdtemp(prefix="sokol-")).resolve()
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    return unpack_package(archive, scratch)


def unpack_package(archive: Path, scratch: Path) -> Path:
    """Unpacks the zip somewhere under `scratch`, and gives the folder of its one package."""
    top = scratch / (archive.stem.strip(".") or "problem")
    unpack(archive, top, links=True)
    found = list(top.rglob("problem.yaml"))
    if not found:
        message = _("{name} is not a problem package: it has no problem.yaml.")
        raise InputError(message.format(name=archive.name))
    depth = min(len(path.parts) for path in found)
    roots = sorted(path.parent for path in found if len(path.parts) == depth)
    if len(roots) > 1:
        names = ", ".join(root.name for root in roots[:5])
        message = _("{name} holds several problems ({names}). Unpack it; name one.")
        raise InputError(message.format(name=archive.name, names=names))
    return roots[0]


def _resolved(
    source: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo], links: bool, max_files: int
) -> dict[str, zipfile.ZipInfo]:
    """The members, with each link replaced by the files that it stands for."""
    targets = {}
    for path, info in members.items():
        if is_link(info):
            if not links or info.file_size > 4096:
                message = N_("{name} holds a link: {path}. Put the file itself in its place.")
                raise ZipRefusal(message, path=path)
            to = posixpath.join(posixpath.dirname(path), source.read(info).decode())
            targets[path] = posixpath.normpath(to)
    if not targets:
        return members
    folders: dict[str, list[str]] = {}
    for path in members:
        for match in re.finditer("/", path):
            folders.setdefault(path[: match.start()], []).append(path)
    files: dict[str, zipfile.ZipInfo] = {}
    pending = [(path, path, 0) for path in members]
    while pending:
        path, real, hops = pending.pop()
        if hops > MAX_LINK_HOPS or len(files) + len(pending) > max_files:
            raise ZipRefusal(
                N_("{name} has links that never end, such as {path}."), path=path[:200]
            )
        if real in targets:
            pending.append((path, targets[real], hops + 1))
        elif real in members:
            files[path] = members[real]
        elif real in folders:
            pending += [(path + inner[len(real) :], inner, hops) for inner in folders[real]]
        else:
            message = N_("{name} has a link that leads out of the package: {path} -> {target}")
            raise ZipRefusal(message, path=path, target=real[:200])
    return files
