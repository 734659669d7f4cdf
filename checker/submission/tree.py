"""Folders on the disk and in zips, seen alike. Nothing is unpacked, and no link is followed."""

import io
import os
import stat
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from pathlib import Path

from checker.errors import InputError
from sokol_i18n import _

_TARS = (".tar", ".tar.gz", ".tgz")
ARCHIVE_SUFFIXES = (".zip", *_TARS)
LARGEST_IN_MEMORY = 512 << 20  # a tar, or a zip inside another archive
_WINDOWS_JUNCTION = 0xA0000003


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

    def holds(self, *names: str) -> bool:
        """Whether it is a folder that can be read and has one of these in it."""
        with suppress(DiskError):
            return not self.children().keys().isdisjoint(names)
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
    import zipfile

    from checker.package.zips import check_expansion, explained, is_link, list_zip

    is_tar = item.name.lower().endswith(_TARS)
    if (is_tar or not item.path) and item.size > LARGEST_IN_MEMORY:
        message = _("{name} is larger than {size} MiB. Check that it is the right file.")
        raise InputError(message.format(name=item.name, size=LARGEST_IN_MEMORY >> 20))
    if is_tar:
        from checker.submission.tars import tar_as_zip

        item = in_memory(item.name, tar_as_zip(item.name, item.read()))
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
