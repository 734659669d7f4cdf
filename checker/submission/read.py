"""The one reader of students' programs, for a path and for an upload."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from checker.errors import InputError
from checker.package.files import LITTER
from checker.submission.needs import Sources, needed_files
from checker.submission.notebook import is_notebook, notebook_files, shown_name
from checker.submission.submitted import PROJECT_FILES, Submitted, is_code, packed_entry
from checker.submission.tree import (
    ARCHIVE_SUFFIXES,
    MOST_FILES,
    MOST_UNZIPPED_BYTES,
    DiskError,
    Item,
    Kind,
    in_memory,
    on_disk,
    open_archive,
)
from sandbox.languages import language_of
from sandbox.languages.python_imports import imports_in
from sokol_i18n import _, grouped

LARGEST_FILE = 64 << 20  # past any problem's limit, so that a stray video is never read
FOLDERS_UP_TO_GO_MOD = 3

MOST_ZIPS = 4
MOST_SOURCES = 1000
MOST_SOURCE_BYTES = 16 << 20

# What browsers and file managers add to the name of a copy.
COPY_MARK = r"(?i: ?\(\d{1,2}\)| [-—] (copy|копия)| copy( \d+)?)"
_COPY = re.compile(rf"({COPY_MARK})+(?=\.\w+$)")
_MADE_BY_TOOLS = re.compile(r"[.].*|~[$].*|site-packages|node_modules|CMakeFiles|cmake-build-.*")
_ENVIRONMENT_PARTS = {"bin", "scripts", "lib", "lib64", "include", "share", "etc", "pyvenv.cfg"}
_OTHER_ARCHIVE = re.compile(r"(?i).*\.(rar|7z|tar\.\w+)")

MOST_DATA_BYTES = 4 << 20
MOST_DATA_FILES = 200
LARGEST_UNNAMED = 1 << 20  # a file that the source does not name
# These are left out unless the source names them.
_DOCUMENT = re.compile(
    r"(?i).*(~|\.(md|pdf|docx?|odt|rtf|pptx?|html?|png|jpe?g|gif|svg|mp4|exe|dll|o|obj|pyc|iml))"
)


def read_path(path: Path) -> Submitted:
    """A folder or a zip brings all its sources and small data files.

    A file or a notebook brings only the files beside it that it imports or otherwise needs.
    """
    if not os.path.exists(path):
        raise InputError(_("There is no file {path}. Check its name and folder.").format(path=path))
    item = on_disk(path)
    submitted = _read(item)
    if item.kind is Kind.FILE and submitted.entry and not item.is_archive:
        return _with_neighbours(submitted, submitted.entry, Path(os.path.abspath(path)).parent)
    return submitted


def read_upload(filename: str, data: bytes) -> Submitted:
    """A source file, a notebook or a zip, or what `pack` made."""
    return _read(in_memory(re.split(r"[/\\]", filename)[-1], data))


def _read(item: Item) -> Submitted:
    if item.kind is Kind.LINK:
        raise InputError(_("{name} is not a file or a folder.").format(name=item.name))
    if item.kind is Kind.FOLDER or item.is_archive:
        folder = open_archive(item) if item.is_archive else item
        submitted, entry = gather(item.name, [("", folder)]), packed_entry(folder.comment)
        return replace(submitted, entry=entry if entry in submitted.files else None)
    if item.size > LARGEST_FILE:
        message = _("{name} is larger than {size} MiB. Check that it is the right file.")
        raise InputError(message.format(name=item.name, size=LARGEST_FILE >> 20))
    name = proper_name(item.name)
    files = notebook_files(name, item.read()) if is_notebook(name) else {name: item.read()}
    entry, *written = files  # a program that the notebook writes out may be the solution
    return Submitted(item.name, files, None if any(map(language_of, written)) else entry)


def _with_neighbours(submitted: Submitted, entry: str, folder: Path) -> Submitted:
    """Adds the files that the entry point needs. Nothing is parsed if none could be needed."""
    language = language_of(entry)
    if not language:
        return submitted
    above = [folder, *folder.parents][: FOLDERS_UP_TO_GO_MOD + 1]
    tops = (
        each for name in language.project_files for each in above if os.path.isfile(each / name)
    )
    top = next(tops, folder)
    prefix = "".join(f"{part}/" for part in folder.relative_to(top).parts)
    if top == folder and not _may_need_more(entry, submitted.files[entry], folder):
        return submitted

    own = {prefix + name: data for name, data in submitted.files.items()}

    @cache
    def children(path: str) -> dict[str, Item]:
        parent, name = posixpath.split(path)
        item = children(parent).get(name) if name else None if path else on_disk(top)
        inside = visible_children(item) if item else []
        return {child.name: child for child in inside}

    @cache
    def read(path: str) -> bytes | None:
        parent, name = posixpath.split(path)
        item = children(parent).get(name) or children(parent).get(shown_name(name))
        if path in own or not item or item.kind is not Kind.FILE or item.size > LARGEST_FILE:
            return own.get(path)
        return item.read() if item.name == name else notebook_files(item.name, item.read())[name]

    sources = Sources(read, lambda path: [posixpath.join(path, name) for name in children(path)])
    needed = {path: read(path) or b"" for path in sorted(needed_files(prefix + entry, sources))}
    return replace(submitted, files=own | needed, entry=prefix + entry)


def _may_need_more(entry: str, source: bytes, folder: Path) -> bool:
    try:
        names = set(os.listdir(folder)) - {entry}
    except OSError:  # a folder may let its files be read and yet not be listed
        return False
    language = language_of(entry)
    if language and language.has_main_function:
        has_directive = b"go:embed" in source or re.search(rb'include\s*"', source)
        is_kin = (is_code(name) and language_of(name) in (language, None) for name in names)
        return bool(has_directive) or not names.isdisjoint(language.project_files) or any(is_kin)
    wanted = {re.split("[./]", each.name.lstrip("./"))[0] for each in imports_in(source)}
    return any(name.partition(".")[0] in wanted for name in names)


def visible_children(folder: Item) -> list[Item]:
    """Without hidden files, virtual environments and what else tools leave behind."""
    children = folder.children()
    if "conda-meta" in children:
        return []
    # Only an environment's own parts are left out, because students also save programs in it.
    is_environment = "pyvenv.cfg" in children or folder.name == "venv"
    return [
        item
        for name, item in children.items()
        if name not in LITTER
        and not _MADE_BY_TOOLS.fullmatch(name)
        and not (is_environment and name.lower() in _ENVIRONMENT_PARTS)
    ]


def proper_name(name: str) -> str:
    """With the extension that was meant, where Notepad, a browser or Colab has changed it."""
    proper = re.sub(r"(?i)\.txt$|(?<=\.py)w$", "", name)
    proper = re.sub(r"(?i)[._]ipynb_?(\.json)?$", ".ipynb", proper)
    return proper if is_code(proper) or is_notebook(proper) else name


def may_hold_code(name: str) -> bool:
    name = proper_name(name)
    is_archive = name.lower().endswith(ARCHIVE_SUFFIXES) or _OTHER_ARCHIVE.fullmatch(name)
    return bool(is_code(name) or is_notebook(name) or is_archive)


def gather(name: str, items: Iterable[tuple[str, Item]]) -> Submitted:
    """Each item comes with its path, which is "" for a folder that holds everything.

    Raises InputError past the limits, and DiskError if this machine cannot read a file.
    """
    found = _Found()
    pending = list(items)[::-1]
    while pending:
        path, item = pending.pop()
        found.count(item)
        try:
            folder = found.add(path, item)
        except (DiskError, _TooLarge):
            raise
        except InputError as error:
            found.unread.append(str(error))
            continue
        if folder:
            inside = reversed(visible_children(folder))
            pending += [(posixpath.join(path, child.name), child) for child in inside]
    data, too_large = _small_data(found.others, found.sources.values())
    ignored = tuple(path for path in found.others if path not in data)
    files = data | _without_copy_marks(found.sources)
    files |= _folders_to_keep(found.folders, files, found.sources.values())
    return Submitted(name, files, None, ignored, (*found.unread, *too_large))


def _without_copy_marks(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """`helper (1).py` is imported as helper, unless there is another file by that name."""
    claims = Counter(_COPY.sub("", path) for path in sources)
    return {
        plain if claims[plain := _COPY.sub("", path)] == 1 else path: data
        for path, data in sources.items()
    }


class _TooLarge(InputError):
    """The whole is refused, rather than one file left out."""


@dataclass
class _Found:
    sources: dict[str, bytes] = field(default_factory=dict)
    others: dict[str, Item] = field(default_factory=dict)
    folders: set[str] = field(default_factory=set)
    unread: list[str] = field(default_factory=list)
    items: int = 0
    zips: int = 0
    unzipped_bytes: int = 0
    source_bytes: int = 0

    def count(self, item: Item) -> None:
        self.items += 1
        self.zips += item.is_archive
        self.unzipped_bytes += 0 if item.path or item.is_archive else item.size
        if self.items > MOST_FILES:
            message = _(
                "It holds more than {count} files. Leave out what the program does not use."
            )
            raise _TooLarge(message.format(count=grouped(MOST_FILES)))
        if self.unzipped_bytes > MOST_UNZIPPED_BYTES:
            message = _("With {name} it expands to more than {size} MiB. Leave large files out.")
            raise _TooLarge(message.format(name=item.name, size=MOST_UNZIPPED_BYTES >> 20))

    def add(self, path: str, item: Item) -> Item | None:
        """Returns the folder to go into, if the item is a folder or a zip."""
        if item.kind is Kind.FOLDER:
            self.folders.add(path)
            return item
        if item.kind is Kind.LINK:
            message = _("{name} is a link, which is never followed. Put the file in its place.")
            raise InputError(message.format(name=path))
        if item.is_archive and self.zips > MOST_ZIPS:
            message = _("{name} was not opened: at most {count} archives are. Hand in just one.")
            raise InputError(message.format(name=path, count=MOST_ZIPS))
        if item.is_archive:
            return open_archive(item)
        if _OTHER_ARCHIVE.fullmatch(path):
            raise InputError(_("{name} is not a zip. Pack it as a zip.").format(name=path))
        proper = proper_name(path)
        if is_notebook(proper) and item.size <= LARGEST_FILE:
            self._add_files(notebook_files(proper, item.read()))
        elif is_notebook(proper):
            message = _("{name} is larger than {size} MiB. Clear its outputs and save it again.")
            raise InputError(message.format(name=path, size=LARGEST_FILE >> 20))
        elif is_code(proper):
            self._check_source_size(item.size)
            self._add_files({proper: item.read()})
        else:
            self.others[path] = item
        return None

    def _add_files(self, files: Mapping[str, bytes]) -> None:
        for path, data in files.items():
            self._check_source_size(len(data))
            self.source_bytes += len(data)
            while self.sources.setdefault(path, data) != data:  # two uploads under one name
                path = f"another/{path}"

    def _check_source_size(self, more: int) -> None:
        if self.source_bytes + more > MOST_SOURCE_BYTES or len(self.sources) >= MOST_SOURCES:
            message = _(
                "It holds more than {count} sources or {size} MiB of source. "
                "Leave out what is not yours."
            )
            size, count = MOST_SOURCE_BYTES >> 20, grouped(MOST_SOURCES)
            raise _TooLarge(message.format(count=count, size=size))


def _small_data(
    others: Mapping[str, Item], sources: Iterable[bytes]
) -> tuple[dict[str, bytes], list[str]]:
    """As many as fit: first those that the source names, then the smallest.

    With them comes a sentence for each named one that did not fit.
    """
    text = b"\n".join(sources).decode(errors="replace").lower()
    words = {word for word in re.findall(r"[\w.-]+", text) if "." in word} | PROJECT_FILES
    named = {path for path, item in others.items() if item.name.lower().split(" ")[-1] in words}
    data: dict[str, bytes] = {}
    too_large, room = [], MOST_DATA_BYTES
    for path in sorted(others, key=lambda path: (path not in named, others[path].size)):
        size, is_document = others[path].size, _DOCUMENT.fullmatch(path)
        if path not in named and (is_document or size > LARGEST_UNNAMED):
            continue
        if size <= room and len(data) < MOST_DATA_FILES:
            data[path] = others[path].read()
            room -= size
        elif path in named and not is_document:
            message = _("{name} was left out: data files may take {size} MiB in all.")
            too_large.append(message.format(name=path, size=MOST_DATA_BYTES >> 20))
    return data, too_large


def _folders_to_keep(
    folders: set[str], taken: Iterable[str], sources: Iterable[bytes]
) -> dict[str, bytes]:
    """A blank file for each folder that the source names and that would be lost for being empty.

    A program may write its log there.
    """
    filled = {name[: slash.start()] for name in taken for slash in re.finditer("/", name)}
    if not (empty := folders - filled - {""}):
        return {}
    text = b"\n".join(sources).decode(errors="replace")
    steps = set(re.findall(r"""["'/\\]([\w .-]+)(?=["'/\\])""", text))
    named = sorted(path for path in empty if posixpath.basename(path) in steps)
    return {f"{path}/.keep": b"" for path in named[:MOST_DATA_FILES]}
