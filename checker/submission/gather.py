"""Collects the sources and small data files from a student's folders, zips and notebooks."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from checker.errors import InputError
from checker.package.files import LITTER
from checker.submission.data_files import folders_to_keep, small_data
from checker.submission.notebook import is_notebook, notebook_files
from checker.submission.submitted import Submitted, is_code
from checker.submission.tree import ARCHIVE_SUFFIXES, DiskError, Item, Kind, open_archive
from sokol_i18n import _, grouped

MOST_FILES = 20_000
MOST_ZIPS = 4
MOST_UNZIPPED_BYTES = 128 << 20
MOST_SOURCES = 1000
MOST_SOURCE_BYTES = 16 << 20
LARGEST_NOTEBOOK = 64 << 20  # with its outputs

# What browsers and file managers add to the name of a copy.
COPY_MARK = r"(?i: ?\(\d{1,2}\)| [-—] (copy|копия)| copy( \d+)?)"
_COPY = re.compile(rf"({COPY_MARK})+(?=\.\w+$)")
_MADE_BY_TOOLS = re.compile(r"[.].*|~[$].*|site-packages|node_modules|CMakeFiles|cmake-build-.*")
_ENVIRONMENT_PARTS = {"bin", "scripts", "lib", "lib64", "include", "share", "etc", "pyvenv.cfg"}
_OTHER_ARCHIVE = re.compile(r"(?i).*\.(rar|7z|tar\.\w+)")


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
    if not found.sources and found.others:
        from checker.submission.sniff import misnamed_sources

        found.sources = misnamed_sources(found.others)
    data, too_large = small_data(found.others, found.sources.values())
    ignored = tuple(path for path in found.others if path not in data)
    files = data | _without_copy_marks(found.sources)
    files |= folders_to_keep(found.folders, files, found.sources.values())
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
        if is_notebook(proper) and item.size <= LARGEST_NOTEBOOK:
            self._add_files(notebook_files(proper, item.read()))
        elif is_notebook(proper):
            message = _("{name} is larger than {size} MiB. Clear its outputs and save it again.")
            raise InputError(message.format(name=path, size=LARGEST_NOTEBOOK >> 20))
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
