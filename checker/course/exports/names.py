"""Whose a file or folder is, by how a platform or a person has named it."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from checker.course.exports.part import Part
from checker.course.rosters.columns import Platform
from checker.submission.gather import COPY_MARK, may_hold_code
from checker.submission.text import as_text
from checker.submission.tree import Item, Kind

LARGEST_RECEIPT = 1 << 20
# A folder, with or without the last underscore; or a file, with its own name after it.
_MOODLE = re.compile(
    r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_(?P<file>.*))?", re.DOTALL
)
_CANVAS = re.compile(
    r"((?!(LATE_)?anon_)(?P<name>.*?)_)?(?P<late>LATE_|late_)?(?P<id>\d+|anon_[^_]+)_"
    r"((?P<upload>\d+)_(?P<file>.+)|(text|link)\.html)",
    re.DOTALL,
)
# ASSIGNMENT_LOGIN_attempt_TIME_FILE, with "attempt" in any language. A receipt has no file name.
_BLACKBOARD = re.compile(
    r"(?P<start>.+_.+)_[^\W\d_]+_(?P<time>20\d\d-[01]\d-[0-3]\d(-[0-5]\d){3})(_(?P<file>.+)|\.txt)"
)
# Canvas adds a number to a name that it has seen, and from the eighth time on a random UUID.
_AGAIN = re.compile(r"(-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|-\d{1,2})+(?=\.\w+$)")
_COPY = re.compile(f"({COPY_MARK})+$")
_EXTENSION = re.compile(r"(\.(py|go|c|cpp|ipynb|tar))?\.([a-z][\w+]{0,4}|7z)$", re.I)


def from_platform(name: str) -> bool:
    return any(pattern.fullmatch(name) for pattern in (_MOODLE, _BLACKBOARD, _CANVAS))


def named_parts(folder: Item, items: Sequence[Item]) -> list[Part]:
    """For some of the things that one folder holds."""
    blackboard = {item.name for item in items if _BLACKBOARD.fullmatch(item.name)}
    parts = list(_blackboard_parts([item for item in items if item.name in blackboard]))
    items = [item for item in items if item.name not in blackboard]
    matches = (_CANVAS.fullmatch(item.name) for item in items)
    uploads = Counter(match["upload"] for match in matches if match and match["upload"])
    prefix = _classroom_prefix(folder, items)
    for item in items:
        name, is_folder = item.name, item.kind is Kind.FOLDER
        moodle, canvas = _MOODLE.fullmatch(name), _CANVAS.fullmatch(name)
        if moodle:
            file = "" if is_folder else moodle["file"] or name
            parts.append(Part(item, moodle["name"], file, moodle["id"] or "", Platform.MOODLE))
        elif is_folder:
            parts.append(Part(item, _COPY.sub("", name.removeprefix(prefix)) or name, ""))
        # A number that repeats is not an upload's, as in lab_2026_3_ivanov.py.
        elif canvas and uploads[canvas["upload"]] <= 1:
            student, file = canvas["name"] or canvas["id"], canvas["file"] or name
            late, upload = bool(canvas["late"]), int(canvas["upload"] or 0)
            parts.append(Part(item, student, file, canvas["id"], Platform.CANVAS, late, upload))
        else:
            parts.append(Part(item, _COPY.sub("", _EXTENSION.sub("", name)) or name, name))
    return parts


def under_first_names(parts: Sequence[Part]) -> list[Part]:
    """Canvas renames lab.py to lab-1.py when it comes again. But task-1 and task-2 stay two."""
    given = {part.file for part in parts}
    firsts = [_AGAIN.sub("", part.file) if part.upload else part.file for part in parts]
    alike = Counter(firsts)
    return [
        replace(part, file=first)
        if first in given or alike[first] == 1 or len(part.file) - len(first) > 36  # a UUID
        else part
        for part, first in zip(parts, firsts, strict=True)
    ]


def _blackboard_parts(items: Sequence[Item]) -> Iterator[Part]:
    """Of each student's attempts, only the last one with a program in it."""
    by_start: dict[str, list[tuple[re.Match[str], Item]]] = {}
    for item in items:
        if match := _BLACKBOARD.fullmatch(item.name):
            by_start.setdefault(match["start"], []).append((match, item))
    shared = os.path.commonprefix(list(by_start))  # noqa: RUF071
    for start, found in by_start.items():
        name = login = start[shared.rfind("_") + 1 :]
        for match, receipt in found:
            if not match["file"] and receipt.size <= LARGEST_RECEIPT:
                # Its first line is "Name: Jane Doe (jdoe)".
                line = re.match(r"[^:\n]{1,30}: *(.*?) *\(([^()\n]+)\)", as_text(receipt.read()))
                if line and start.endswith(line[2]):
                    name, login = line[1] or line[2], line[2]
        time = max((may_hold_code(match["file"] or ""), match["time"]) for match, _ in found)[1]
        year, month, day, hour, minute, second = map(int, time.split("-"))
        try:
            submitted_at = datetime(year, month, day, hour, minute, second)
        except ValueError:
            submitted_at = None
        for match, item in found:
            if match["time"] == time:
                own = item if match["file"] else Item("", Kind.FOLDER)
                file = match["file"] or ""
                yield Part(own, name, file, login, Platform.BLACKBOARD, submitted_at=submitted_at)


def _classroom_prefix(parent: Item, items: Sequence[Item]) -> str:
    """GitHub Classroom clones ASSIGNMENT-LOGIN into the folder ASSIGNMENT-submissions."""
    folders = [item for item in items if item.kind is Kind.FOLDER]
    if (name := parent.name.removesuffix(".zip")).endswith("-submissions"):
        prefix = name.removesuffix("submissions")
        if any(folder.name.startswith(prefix) for folder in folders):
            return prefix
    clones = [folder.name for folder in folders if folder.holds(".git", ".github")]
    shared = os.path.commonprefix(clones) if len(clones) > 1 else ""  # noqa: RUF071
    return shared[: shared.rfind("-") + 1]
