"""Unpacks a zip that a stranger may have made."""

import atexit
import os
import posixpath
import re
import shutil
import stat
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import IO

from checker.errors import InputError

MAX_BYTES = 4 << 30
MAX_FILES = 200_000
MAX_DEPTH = 32
# Test data can be as regular as any bomb, but not much of it: past this size the ratio counts.
FREE_BYTES = 256 << 20
MAX_RATIO = 200
MAX_LINK_HOPS = 8
UTF8_NAME = 0x800
ENCODINGS = ["utf_8", "cp866"]
# A drive, or a step up. Windows ignores the spaces after the dots.
ESCAPE = re.compile(r"[A-Za-z]:|\.\.[. ]*\Z")


def unpack(
    archive: Path | IO[bytes],
    target: Path,
    *,
    name: str | None = None,
    max_bytes: int = MAX_BYTES,
    max_files: int = MAX_FILES,
    links: bool = False,
    empty_folders: bool = False,
) -> None:
    """Writes the archive's files under `target`, an empty or new folder.

    Raises InputError, before writing anything, on a path that leads outside, a link, or more
    than the limits. With `links`, a link to something in the archive becomes a copy of it.
    Nothing but plain files and folders is ever made. `name` is the archive's, for messages.
    """
    label = name or (archive.name if isinstance(archive, Path) else "The archive")
    with _explained(label), zipfile.ZipFile(archive) as source:
        if len(source.infolist()) > max_files:
            raise ValueError(f"holds more than {max_files:,} files.")
        members = _resolved(source, _members(source), links, max_files)
        folders = {posixpath.dirname(path) for path in members}
        if sum(folder.count("/") for folder in folders) > 8 * max_files:
            raise ValueError("holds too many folders.")
        # zipfile never yields more than a member's stated size, so the sum can be trusted.
        size = sum(info.file_size for info in members.values())
        packed = archive.stat().st_size if isinstance(archive, Path) else archive.seek(0, 2)
        allowed = min(max_bytes, max(FREE_BYTES, MAX_RATIO * packed))
        if size > allowed:
            raise ValueError(f"expands to {size >> 20:,} MiB; the most is {allowed >> 20:,} MiB.")
        target.mkdir(parents=True, exist_ok=True)
        for path in _paths(source).values() if empty_folders else ():
            if path.endswith("/") and "__MACOSX" not in path:
                (target / path).mkdir(parents=True, exist_ok=True)
        for path, info in members.items():
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            with source.open(info) as data, (target / path).open("xb") as file:
                shutil.copyfileobj(data, file)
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
        raise InputError(f"{archive.name} is not a problem package: it has no problem.yaml.")
    depth = min(len(path.parts) for path in found)
    roots = sorted(path.parent for path in found if len(path.parts) == depth)
    if len(roots) > 1:
        names = ", ".join(root.name for root in roots[:5])
        raise InputError(f"{archive.name} holds several problems ({names}). Unpack it; name one.")
    return roots[0]


@contextmanager
def _explained(label: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, UnicodeError, NotImplementedError) as error:
        raise InputError(f"{label} is not a zip, or is damaged ({error}). Zip it again.") from None
    except (FileExistsError, NotADirectoryError) as error:
        clash = os.path.basename(error.filename)
        raise InputError(f"{label} holds two things named {clash}. Rename one.") from None
    except ValueError as error:
        raise InputError(f"{label} {error}") from None


def _members(source: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    members = {}
    for info, path in _paths(source).items():
        if info.header_offset < 0:
            raise zipfile.BadZipFile("a file starts before the archive does")
        parts = [part for part in path.split("/") if part not in ("", ".")]
        if path.startswith("/") or any(map(ESCAPE.match, parts)):
            raise ValueError(f"has a path that leads outside it: {path:.200}")
        if len(parts) > MAX_DEPTH or len(path) > 1000 or any(len(p.encode()) > 255 for p in parts):
            raise ValueError(f"has a path that is too long: {path:.200}")
        if path.endswith("/") or not parts or "__MACOSX" in parts:
            continue
        if info.flag_bits & 1:
            raise ValueError("is protected by a password. Zip it again without one.")
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile inflates the other methods with no bound on memory.
            raise ValueError("uses an unusual compression. Zip it again with the usual, Deflate.")
        if "/".join(parts) in members:
            raise ValueError(f"holds two files named {path}. Rename one.")
        members["/".join(parts)] = info
    return members


def _paths(source: zipfile.ZipFile) -> dict[zipfile.ZipInfo, str]:
    """macOS writes UTF-8 without saying so, and Russian Windows its own code page."""
    names = {info: info.filename for info in source.infolist()}
    undeclared = [i for i in names if not (i.flag_bits & UTF8_NAME or i.filename.isascii())]
    if raw := {info: info.orig_filename.encode("cp437") for info in undeclared}:
        from charset_normalizer import from_bytes

        text = from_bytes(b"\n".join(raw.values()), cp_isolation=ENCODINGS, threshold=10).best()
        if text is None:
            raise ValueError("has file names that are not text. Zip it again.")
        names |= {info: name.decode(text.encoding) for info, name in raw.items()}
    return {i: unicodedata.normalize("NFC", name).replace("\\", "/") for i, name in names.items()}


def _resolved(
    source: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo], links: bool, max_files: int
) -> dict[str, zipfile.ZipInfo]:
    """The members, with each link replaced by the files that it stands for."""
    targets = {}
    for path, info in members.items():
        if stat.S_ISLNK(info.external_attr >> 16):
            if not links or info.file_size > 4096:
                raise ValueError(f"holds a link: {path}. Put the file itself in its place.")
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
            raise ValueError(f"has links that never end, such as {path:.200}.")
        if real in targets:
            pending.append((path, targets[real], hops + 1))
        elif real in members:
            files[path] = members[real]
        elif real in folders:
            pending += [(path + inner[len(real) :], inner, hops) for inner in folders[real]]
        else:
            raise ValueError(f"has a link that leads out of the package: {path} -> {real:.200}")
    return files
