"""The files that a student submitted, and the one file that they are packed into.

`read_upload` reads that back. One source file is packed as itself. Anything more is a plain zip,
whose comment names the entry point if that is known. The server stores these, so the form must stay
readable.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from checker.submission.notebook import SCRIPT_SUFFIX
from sandbox.languages import LANGUAGES, language_of
from sokol_i18n import _

NAMES_LISTED = 4
PROJECT_FILES = {name for language in LANGUAGES for name in language.project_files}
_HEADERS = tuple(extension for language in LANGUAGES for extension in language.headers)
LONGEST_STEM = 50
_ENTRY_MARK = b"sokol entry point: "


@dataclass(frozen=True)
class Submitted:
    name: str  # of the file, folder or zip
    files: Mapping[str, bytes]  # sources and small data files, by relative POSIX path
    entry: str | None = None  # the file that the student named, if any
    ignored: tuple[str, ...] = ()  # the names of documents, pictures and large files
    # A sentence for each thing that was not read though the program may need it or be in it.
    unread: tuple[str, ...] = ()


def is_code(name: str) -> bool:
    """Whether the file is a source or a header, and so counts towards the limit on size."""
    return language_of(name) is not None or name.lower().endswith(_HEADERS)


def listed(names: Sequence[str], most: int = NAMES_LISTED) -> str:
    first, more = ", ".join(names[:most]), len(names) - most
    return _("{names} and {count} more").format(names=first, count=more) if more > 0 else first


def pack(submitted: Submitted) -> tuple[str, bytes]:
    """A plain file name and the contents. The same files always give the same bytes."""
    if len(submitted.files) == 1:
        [(name, data)] = submitted.files.items()
        return _plain_name(posixpath.basename(name)), data
    name = _plain_name(posixpath.splitext(submitted.name)[0] + ".zip")
    return name, zipped(submitted.files, submitted.entry)


def zipped(files: Mapping[str, bytes], entry: str | None) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        if entry:
            archive.comment = _ENTRY_MARK + entry.encode()
    return packed.getvalue()


def packed_entry(comment: bytes) -> str | None:
    _, marked, entry = comment.partition(_ENTRY_MARK)
    return entry.decode(errors="replace") if marked else None


def _plain_name(name: str) -> str:
    suffix = SCRIPT_SUFFIX if name.endswith(SCRIPT_SUFFIX) else posixpath.splitext(name)[1]
    stem = re.sub(r"[^\w-]+", "_", name.removesuffix(suffix)).strip("_-")
    return (stem[:LONGEST_STEM] or "main") + re.sub(r"[^\w.+]", "", suffix)[:10]
