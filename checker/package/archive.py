"""Lists and unpacks a zip that a stranger may have made, and refuses one that is unsafe to read."""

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
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import IO

from checker.errors import InputError
from sokol_i18n import N_, _, grouped

MAX_BYTES = 4 << 30
MAX_FILES = 200_000
MAX_DEPTH = 32
# Test data compresses as well as a zip bomb does, so the ratio counts only past this size.
FREE_BYTES = 256 << 20
MAX_RATIO = 200
UTF8_NAME = 0x800
# macOS writes names in UTF-8 without saying so, and Russian Windows in its own code page.
ENCODINGS = ["utf_8", "cp866"]
# A drive, or a step up. Windows ignores the spaces after the dots.
ESCAPE = re.compile(r"[A-Za-z]:|\.\.[. ]*\Z")
MAX_LINK_HOPS = 8


class ZipRefusal(Exception):
    """A message with the field {name}, which `explained` fills with the zip's name."""

    def __init__(self, message: str, **fields: object) -> None:
        self.message, self.fields = message, fields


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turns whatever is wrong with the zip into an InputError that names it."""
    try:
        yield
    except ZipRefusal as refusal:
        raise InputError(_(refusal.message).format(name=name, **refusal.fields)) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        message = _("{name} is not a zip, or is damaged ({error}). Zip it again.")
        raise InputError(message.format(name=name, error=error)) from None


def list_zip(
    source: zipfile.ZipFile, max_files: int = MAX_FILES
) -> tuple[dict[str, zipfile.ZipInfo], set[str]]:
    """Its files and links by relative POSIX path, and the folders that it names."""
    if len(source.infolist()) > max_files:
        raise ZipRefusal(N_("{name} holds more than {count} files."), count=grouped(max_files))
    files, folders = {}, set()
    for info, path in _paths(source).items():
        if info.header_offset < 0:
            raise zipfile.BadZipFile("a file starts before the archive does")
        parts = [part for part in path.split("/") if part not in ("", ".")]
        if path.startswith("/") or any(map(ESCAPE.match, parts)):
            raise ZipRefusal(N_("{name} has a path that leads outside it: {path}"), path=path[:200])
        if len(parts) > MAX_DEPTH or len(path) > 1000 or any(len(p.encode()) > 255 for p in parts):
            raise ZipRefusal(N_("{name} has a path that is too long: {path}"), path=path[:200])
        if not parts or "__MACOSX" in parts:
            continue
        if path.endswith("/"):
            folders.add("/".join(parts))
            continue
        if info.flag_bits & 1:
            raise ZipRefusal(N_("{name} is protected by a password. Zip it again without one."))
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile inflates the other methods with no bound on memory.
            raise ZipRefusal(
                N_("{name} uses an unusual compression. Zip it again with the usual, Deflate.")
            )
        if "/".join(parts) in files:
            raise ZipRefusal(N_("{name} holds two files named {path}. Rename one."), path=path)
        files["/".join(parts)] = info
    return files, folders


def check_expansion(
    files: Mapping[str, zipfile.ZipInfo], packed_bytes: int, max_bytes: int = MAX_BYTES
) -> None:
    if sum(folder.count("/") for folder in {p.rpartition("/")[0] for p in files}) > 8 * MAX_FILES:
        raise ZipRefusal(N_("{name} holds too many folders."))
    # zipfile never yields more than a member's stated size, so the sum can be trusted.
    size = sum(info.file_size for info in files.values())
    allowed = min(max_bytes, max(FREE_BYTES, MAX_RATIO * packed_bytes))
    if size > allowed:
        message = N_("{name} expands to {size} MiB; the most is {most} MiB.")
        raise ZipRefusal(message, size=grouped(size >> 20), most=grouped(allowed >> 20))


def is_link(info: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(info.external_attr >> 16)


def _paths(source: zipfile.ZipFile) -> dict[zipfile.ZipInfo, str]:
    names = {info: info.filename for info in source.infolist()}
    undeclared = [i for i in names if not (i.flag_bits & UTF8_NAME or i.filename.isascii())]
    if raw := {info: info.orig_filename.encode("cp437") for info in undeclared}:
        from charset_normalizer import from_bytes

        text = from_bytes(b"\n".join(raw.values()), cp_isolation=ENCODINGS, threshold=10).best()
        if text is None:
            raise ZipRefusal(N_("{name} has file names that are not text. Zip it again."))
        names |= {info: name.decode(text.encoding) for info, name in raw.items()}
    return {i: unicodedata.normalize("NFC", name).replace("\\", "/") for i, name in names.items()}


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
