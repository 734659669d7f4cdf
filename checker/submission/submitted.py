"""The files that a student submitted, before it is known which of them is the entry point."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sandbox.languages import LANGUAGES, language_of
from sokol_i18n import _

NAMES_LISTED = 4
PROJECT_FILES = {name for language in LANGUAGES for name in language.project_files}
_HEADERS = tuple(extension for language in LANGUAGES for extension in language.headers)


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


def listed(names: Sequence[str]) -> str:
    first = ", ".join(names[:NAMES_LISTED])
    more = len(names) - NAMES_LISTED
    return _("{names} and {count} more").format(names=first, count=more) if more > 0 else first
