"""Folders on the disk and in zips, seen alike. Nothing is unpacked, and no link is followed."""

import gzip
import io
import os
import stat
import tarfile
import unicodedata
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from itertools import islice
from pathlib import Path

from checker.errors import InputError
from checker.package.archive import check_expansion, explained, is_link, list_zip
from sokol_i18n import _

_TARS = (".tar", ".tar.gz", ".tgz")
ARCHIVE_SUFFIXES = (".zip", *_TARS)
LARGEST_IN_MEMORY = 512 << 20  # a tar, or a zip inside another archive
_WINDOWS_JUNCTION = 0xA0000003

MOST_UNZIPPED_BYTES = 128 << 20
MOST_FILES = 20_000
_GZIP = b"\x1f\x8b"


class DiskError(InputError):
    """This machine could not read a file. That says nothing about the program in it."""


class Kind(Enum):
    FILE = auto()
    FOLDER = auto()
    LINK = auto()  # or a device or a pipe: none of them is ever opened


@dataclass(frozen=True)
class Item:
    name: str
    kind: Kind
    size: int = 0
    read: Callable[[], bytes] = bytes
    children: Callable[[], Mapping[str, "Item"]] = dict  # by name, in order
    path: Path | None = None  # None inside a zip
    comment: bytes = b""  # a zip's

    @property
    def is_archive(self) -> bool:
        return self.kind is Kind.FILE and self.name.lower().endswith(ARCHIVE_SUFFIXES)

    def holds(self, name: str) -> bool:
        """Whether it is a folder that can be read and has this in it."""
        with suppress(DiskError):
            return name in self.children()
        return False


def in_memory(name: str, data: bytes) -> Item:
    return Item(name, Kind.FILE, len(data), lambda: data)


def on_disk(path: Path) -> Item:
    """The user named this path, so it alone may be a link."""
    with _disk_errors(path):
        status = path.stat()
    item = _disk_item(path, status)
    return replace(item, name=path.resolve().name) if path.name in ("", "..") else item


def open_archive(item: Item) -> Item:
    """The zip or tar as a folder. Raises InputError if it is damaged, unsafe or too large."""
    is_tar = item.name.lower().endswith(_TARS)
    if (is_tar or not item.path) and item.size > LARGEST_IN_MEMORY:
        message = _("{name} is larger than {size} MiB. Check that it is the right file.")
        raise InputError(message.format(name=item.name, size=LARGEST_IN_MEMORY >> 20))
    if is_tar:
        item = in_memory(item.name, _tar_as_zip(item.name, item.read()))
    with _disk_errors(item.path or item.name), explained(item.name):
        source = zipfile.ZipFile(item.path or io.BytesIO(item.read()))
        members, folders = list_zip(source)
        check_expansion(members, item.size)

    def reader(info: zipfile.ZipInfo) -> Callable[[], bytes]:
        def read() -> bytes:
            with _disk_errors(item.path or item.name), explained(item.name):
                return source.read(info)

        return read

    contents: dict[str, dict[str, Item]] = {"": {}}

    def folder(path: str) -> dict[str, Item]:
        if path not in contents:
            parent, _slash, name = path.rpartition("/")
            inside = contents[path] = {}
            folder(parent)[name] = Item(name, Kind.FOLDER, children=lambda: inside)
        return contents[path]

    for path in sorted(members.keys() | folders):
        parent, _slash, name = path.rpartition("/")
        if path in folders:
            folder(path)
        elif is_link(info := members[path]):
            folder(parent)[name] = Item(name, Kind.LINK)
        else:
            folder(parent)[name] = Item(name, Kind.FILE, info.file_size, reader(info))
    return Item(item.name, Kind.FOLDER, children=lambda: contents[""], comment=source.comment)


def _disk_item(path: Path, status: os.stat_result) -> Item:
    def read() -> bytes:
        with _disk_errors(path):
            return path.read_bytes()

    @cache
    def children() -> dict[str, Item]:
        found = []
        with _disk_errors(path):
            for each in sorted(path.iterdir()):
                with suppress(FileNotFoundError):  # an editor's temporary file has just gone
                    found.append(_disk_item(each, each.lstat()))
        return {item.name: item for item in found}

    # macOS splits letters such as й in two, and a name on Linux may not be text at all.
    name = unicodedata.normalize("NFC", path.name.encode(errors="replace").decode())
    if stat.S_ISREG(status.st_mode):
        return Item(name, Kind.FILE, status.st_size, read, path=path)
    if stat.S_ISDIR(status.st_mode) and getattr(status, "st_reparse_tag", 0) != _WINDOWS_JUNCTION:
        return Item(name, Kind.FOLDER, children=children, path=path)
    return Item(name, Kind.LINK, path=path)


@contextmanager
def _disk_errors(path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = _("{path} cannot be read: {reason}.")
        raise DiskError(message.format(path=path, reason=error.strerror)) from None


def _tar_as_zip(name: str, data: bytes) -> bytes:
    """Takes a plain or a gzipped tar. Raises InputError if it is damaged or too large."""
    try:
        # It is expanded first, because tarfile reads a header of any stated size into memory.
        if data.startswith(_GZIP):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MOST_UNZIPPED_BYTES + 1)
        _check_size(name, len(data), 0)
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:", errors="replace") as tar:
            members = list(islice(tar, MOST_FILES + 1))
            _check_size(name, sum(member.size for member in members), len(members))
            return _zipped(tar, members)
    except (tarfile.TarError, OSError, EOFError, ValueError, RecursionError, zlib.error):
        raise InputError(_("{name} is damaged. Pack it again.").format(name=name)) from None


def _check_size(name: str, size: int, count: int) -> None:
    if size > MOST_UNZIPPED_BYTES or count > MOST_FILES:
        message = _("{name} holds too much. Leave out what the program does not use.")
        raise InputError(message.format(name=name))


def _zipped(tar: tarfile.TarFile, members: list[tarfile.TarInfo]) -> bytes:
    packed = io.BytesIO()
    # zipfile warns of a repeated name, which the reader of zips refuses in its own words.
    with zipfile.ZipFile(packed, "w") as archive, warnings.catch_warnings(action="ignore"):
        for member in members:
            info = zipfile.ZipInfo(member.name + "/" * member.isdir())
            file = tar.extractfile(member) if member.isreg() else None
            if not file and not member.isdir():
                info.external_attr = stat.S_IFLNK << 16
            archive.writestr(info, file.read() if file else b"")
    return packed.getvalue()
