"""Finds the students' files and folders in an export, under any wrapping folders and zips."""

import re
from collections.abc import Collection
from pathlib import Path, PurePosixPath

from checker.course.exports import gradescope, server
from checker.course.exports.names import from_platform, named_parts
from checker.course.exports.part import Part
from checker.errors import InputError
from checker.submission.candidates import USUAL_NAMES
from checker.submission.gather import visible_children
from checker.submission.tree import DiskError, Item, Kind, on_disk, open_archive
from sandbox.languages import language_of
from sokol_i18n import _

MOST_WRAPPERS = 8
FEW_FILES = 6
# Files that lie among the hand-ins and are no student's.
NOT_A_HANDIN = re.compile(r"readme.*|.*\.(csv|tsv|xlsx?|ods)", re.I)


def export_parts(source: Path, problem: str, ignored: Collection[Path] = ()) -> list[Part]:
    """`ignored` are the instructor's own files, which may lie in the same folder."""
    if not source.exists():
        message = _("There is no folder or zip {path}. Check its name.")
        raise InputError(message.format(path=source))
    if not source.is_dir() and language_of(source.name):
        message = _("{path} is one program. Name its folder, or use `sokol check`.")
        raise InputError(message.format(path=source))
    skipped = {path.resolve() for path in ignored}

    def listing(folder: Item) -> list[Item]:
        found = (item for item in visible_children(folder) if item.path not in skipped)
        return [i for i in found if i.kind is Kind.FOLDER or not NOT_A_HANDIN.fullmatch(i.name)]

    folder = _opened(on_disk(source.resolve()))
    for _level in range(MOST_WRAPPERS):
        if len(items := listing(folder)) != 1 or not _may_wrap(items[0]):
            break
        inner = _opened(items[0])
        if _is_one_students(inner, listing(inner), folder, problem):
            break
        folder = inner
    if folder.holds(server.INDEX):
        return server.server_parts(folder, problem)
    if folder.holds(gradescope.INDEX):
        return gradescope.gradescope_parts(folder)
    exports = {item.name: item for item in listing(folder) if _is_export(item)}
    parts = [part for each in exports.values() for part in named_parts(each, listing(each))]
    return parts + named_parts(folder, [i for i in listing(folder) if i.name not in exports])


def _opened(item: Item) -> Item:
    return item if item.kind is Kind.FOLDER else open_archive(item)


def _may_wrap(item: Item) -> bool:
    return (item.kind is Kind.FOLDER or item.is_archive) and not from_platform(item.name)


def _is_one_students(folder: Item, inside: list[Item], parent: Item, problem: str) -> bool:
    """Whether the only folder of an export is a class of one, and not a wrapper."""
    sources = (PurePosixPath(item.name.lower()) for item in inside if language_of(item.name))
    has_solution = any(source.stem in (*USUAL_NAMES, problem) for source in sources)
    is_clone = folder.holds(".git") and parent.name.endswith("-submissions")
    return not inside or (has_solution and len(inside) <= FEW_FILES) or is_clone


def _is_export(item: Item) -> bool:
    """Whether it is a whole export beside others, as for each group of a course."""
    try:
        names = [child.name for child in visible_children(item)] if _may_wrap(item) else []
    except DiskError:
        return False
    is_sure = len(names) > 1 or any("_assignsubmission_" in name for name in names)
    return is_sure and all(map(from_platform, names))
