"""Which of a student's other files go with the program, and where it will look for them."""

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from checker.submission.tree import Item
from sokol_i18n import _

MOST_BYTES = 4 << 20
MOST_FILES = 200
LARGEST_UNNAMED = 1 << 20  # a file that the source does not name
GO_SETTINGS = {"go.mod", "go.sum", "go.work"}  # a program needs them without naming them
# These are left out unless the source names them.
_DOCUMENT = re.compile(
    r"(?i).*(~|\.(md|pdf|docx?|odt|rtf|pptx?|html?|png|jpe?g|gif|svg|mp4|exe|dll|o|obj|pyc|iml))"
)


def small_data(
    others: Mapping[str, Item], sources: Iterable[bytes]
) -> tuple[dict[str, bytes], list[str]]:
    """As many as fit: first those that the source names, then the smallest.

    With them comes a sentence for each named one that did not fit.
    """
    text = b"\n".join(sources).decode(errors="replace").lower()
    words = {word for word in re.findall(r"[\w.-]+", text) if "." in word} | GO_SETTINGS
    named = {path for path, item in others.items() if item.name.lower().split(" ")[-1] in words}
    data: dict[str, bytes] = {}
    too_large, room = [], MOST_BYTES
    for path in sorted(others, key=lambda path: (path not in named, others[path].size)):
        size, is_document = others[path].size, _DOCUMENT.fullmatch(path)
        if path not in named and (is_document or size > LARGEST_UNNAMED):
            continue
        if size <= room and len(data) < MOST_FILES:
            data[path] = others[path].read()
            room -= size
        elif path in named and not is_document:
            message = _("{name} was left out: data files may take {size} MiB in all.")
            too_large.append(message.format(name=path, size=MOST_BYTES >> 20))
    return data, too_large


def folders_to_keep(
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
    return {f"{path}/.keep": b"" for path in named[:MOST_FILES]}


def copies_as_spelt(
    data: Mapping[str, bytes], strings: Collection[str], working: str, folders: Collection[str]
) -> Iterator[tuple[str, bytes]]:
    """Copies of data files at the paths that the program's strings spell, from `working`.

    The student's editor may have run the program in any of `folders`, and Windows takes
    backslashes and ignores letter case.
    """
    under: dict[str, list[str]] = {}  # by a file's or folder's path in lower case
    for name in data:
        for end in re.finditer("/|$", name):
            under.setdefault(name[: end.start()].lower(), []).append(name)
    for text in sorted(strings) if data else ():
        spelt = text.replace("\\\\", "\\").removeprefix("./").rstrip("/")
        if {"", ".", ".."} & set(spelt.split("/")):
            continue
        paths = (posixpath.join(folder, spelt.replace("\\", "/")) for folder in (working, *folders))
        if real := next((p for p in map(posixpath.normpath, paths) if p.lower() in under), None):
            for name in under[real.lower()]:
                yield posixpath.join(working, spelt) + name[len(real) :], data[name]
