"""The one reader of students' programs, for a path and for an upload."""

import os
import posixpath
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from checker.errors import InputError
from checker.package.model import Program
from checker.submission.gather import LARGEST_NOTEBOOK, gather, proper_name, visible_children
from checker.submission.notebook import is_notebook, notebook_files, shown_name
from checker.submission.pack import packed_entry
from checker.submission.submitted import Submitted, is_code
from checker.submission.tree import Item, Kind, in_memory, on_disk, open_archive
from sandbox.languages import language_of
from sokol_i18n import _

LARGEST_FILE = LARGEST_NOTEBOOK  # past any problem's limit, so that a stray video is never read
FOLDERS_UP_TO_GO_MOD = 3


def read_path(path: Path) -> Submitted:
    """A folder or a zip brings all its sources and small data files.

    A file or a notebook brings only the files beside it that it imports or otherwise needs.
    """
    if not os.path.exists(path):
        raise InputError(_("There is no file {path}. Check its name and folder.").format(path=path))
    item = on_disk(path)
    submitted = _read(item)
    if item.kind is Kind.FILE and submitted.entry and not item.is_archive:
        return _with_neighbours(submitted, submitted.entry, path.absolute().parent)
    return submitted


def read_upload(filename: str, data: bytes) -> Submitted:
    """A source file, a notebook or a zip, or what `pack` made."""
    return _read(in_memory(re.split(r"[/\\]", filename)[-1], data))


def read_submission(path: Path) -> Program:
    """The program at a path, for callers with no problem to try it on: names alone choose."""
    submitted = read_path(path)
    if submitted.entry and len(submitted.files) == 1:
        return Program(shown_name(submitted.entry), submitted.files)
    from checker.submission.choose import choose

    return choose(submitted).required()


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
    top, prefix = folder, ""
    if language.grammar == "go":
        above = [folder, *folder.parents][: FOLDERS_UP_TO_GO_MOD + 1]
        tops = (e for name in ("go.work", "go.mod") for e in above if os.path.isfile(e / name))
        top = next(tops, folder)
        prefix = "".join(f"{part}/" for part in folder.relative_to(top).parts)
    if top == folder and not _may_need_more(entry, submitted.files[entry], folder):
        return submitted
    from checker.submission.needs import Sources, needed_files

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
        item = children(parent).get(name)
        is_file = item and item.kind is Kind.FILE and item.size <= LARGEST_FILE
        return own[path] if path in own else item.read() if item and is_file else None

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
        return bool(has_directive) or "go.mod" in names or any(is_kin)
    lines = re.findall(rb"(?:import|from)\b[^\n\\]*(?:\\\r?\n[^\n\\]*)*", source)
    words = set(re.findall(r"\w+", b" ".join(lines).decode(errors="replace")))
    return any(name.removesuffix(".py") in words for name in names)
