"""Finds the files and folders in an export, and tells whose each one is."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path, PurePosixPath

import yaml

from checker.course.exports import server
from checker.course.rosters.table import Platform
from checker.errors import InputError
from checker.submission.choose import USUAL_NAMES
from checker.submission.read import COPY_MARK, may_hold_code, visible_children
from checker.submission.text import as_text
from checker.submission.tree import Item, Kind, on_disk, open_archive
from sandbox.languages import language_of
from sokol_i18n import _

MOST_WRAPPERS = 8
FEW_FILES = 6
# Files that lie among the hand-ins and are no student's.
_NOT_A_HANDIN = re.compile(r"readme.*|.*\.(csv|tsv|xlsx?|ods)", re.I)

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
_PLATFORM_NAMES = _MOODLE, _BLACKBOARD, _CANVAS
# Canvas adds a number to a name that it has seen, and from the eighth time on a random UUID.
_AGAIN = re.compile(r"(-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|-\d{1,2})+(?=\.\w+$)")
_COPY = re.compile(f"({COPY_MARK})+$")
_EXTENSION = re.compile(r"(\.(py|go|c|cpp|ipynb|tar))?\.([a-z][\w+]{0,4}|7z)$", re.I)

GRADESCOPE_INDEX = "submission_metadata.yml"


@dataclass(frozen=True)
class Part:
    item: Item
    student: str
    file: str  # its name as the student gave it; "" for a folder
    id: str = ""  # the platform's number or login for the student
    platform: Platform | None = None
    late: bool = False
    upload: int = 0  # Canvas numbers the uploads in order of arrival
    submitted_at: datetime | None = None
    email: str = ""
    team: str = ""  # equal for students who handed in together
    on_server: server.ServerSubmission | None = None  # then it is a whole program, packed

    @property
    def owner(self) -> tuple[str, str]:
        return self.student.casefold(), self.id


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
        return _students_own([i for i in visible_children(folder) if i.path not in skipped])

    folder = _opened(on_disk(source.resolve()))
    for _level in range(MOST_WRAPPERS):
        if len(items := listing(folder)) != 1 or not _may_wrap(items[0]):
            break
        inner = _opened(items[0])
        if _is_one_students(inner, listing(inner), folder, problem):
            break
        folder = inner
    if folder.holds(server.INDEX):
        return [_server_part(*each) for each in server.read_submissions(folder, problem)]
    if folder.holds(GRADESCOPE_INDEX):
        return _gradescope_parts(folder)
    return _named_parts(folder, listing(folder))


def _students_own(items: Sequence[Item]) -> list[Item]:
    """A table is a student's only if it and a program are named as one platform names files.

    By its name alone, the instructor's marks_2026_10_01.csv would pass for a file from Canvas.
    """
    sure = {i.name for i in items if i.kind is Kind.FOLDER or not _NOT_A_HANDIN.fullmatch(i.name)}
    forms = [form for form in _PLATFORM_NAMES if any(map(form.fullmatch, sure))]
    return [i for i in items if i.name in sure or any(form.fullmatch(i.name) for form in forms)]


def _opened(item: Item) -> Item:
    return item if item.kind is Kind.FOLDER else open_archive(item)


def _may_wrap(item: Item) -> bool:
    return (item.kind is Kind.FOLDER or item.is_archive) and not _from_platform(item.name)


def _is_one_students(folder: Item, inside: list[Item], parent: Item, problem: str) -> bool:
    """Whether the only folder of an export is a class of one, and not a wrapper."""
    sources = (PurePosixPath(item.name.lower()) for item in inside if language_of(item.name))
    has_solution = any(source.stem in (*USUAL_NAMES, problem) for source in sources)
    is_clone = folder.holds(".git") and parent.name.endswith("-submissions")
    return not inside or (has_solution and len(inside) <= FEW_FILES) or is_clone


def is_export(paths: Collection[str]) -> bool:
    """Whether these files of one hand-in are really a whole export, as of one group."""
    is_sure = len(paths) > 1 or any("_assignsubmission_" in path for path in paths)
    return is_sure and all(any(map(_from_platform, path.split("/"))) for path in paths)


def _server_part(sent: server.ServerSubmission, item: Item) -> Part:
    return Part(
        item,
        sent.name or sent.login,
        sent.filename,
        sent.login,
        late=sent.late,
        submitted_at=sent.submitted_at,
        email=sent.email,
        on_server=sent,
    )


def _from_platform(name: str) -> bool:
    return any(pattern.fullmatch(name) for pattern in _PLATFORM_NAMES)


def _named_parts(folder: Item, items: Sequence[Item]) -> list[Part]:
    """For some of the things that one folder holds."""
    blackboard = {item.name for item in items if _BLACKBOARD.fullmatch(item.name)}
    parts = list(_blackboard_parts([item for item in items if item.name in blackboard]))
    items = [item for item in items if item.name not in blackboard]
    matches = (_CANVAS.fullmatch(item.name) for item in items)
    uploads = Counter(match["upload"] for match in matches if match and match["upload"])
    # GitHub Classroom clones ASSIGNMENT-LOGIN into the folder ASSIGNMENT-submissions.
    assignment, is_classroom, _rest = folder.name.removesuffix(".zip").rpartition("-submissions")
    prefix = f"{assignment}-" if is_classroom else ""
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


def _gradescope_parts(folder: Item) -> list[Part]:
    """A group's submission gives a part for each member."""
    children, parts = folder.children(), []
    # This loader builds nothing but strings, lists and mappings, whatever Ruby's tags say.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        for name, record in yaml.load(children[GRADESCOPE_INDEX].read(), loader).items():
            item = children.get(name, Item(name, Kind.FOLDER))
            for member in record[":submitters"]:
                email = str(member.get(":email", ""))
                part = Part(
                    item,
                    str(member.get(":name", "")) or email,
                    "" if item.kind is Kind.FOLDER else name,
                    str(member.get(":sid", "")) or email,
                    submitted_at=_time(str(record.get(":created_at", ""))),
                    email=email,
                    team=name if len(record[":submitters"]) > 1 else "",
                )
                parts.append(part)
    except (yaml.YAMLError, AttributeError, LookupError, TypeError):
        message = _("{name} is not as Gradescope writes it. Export the submissions again.")
        raise InputError(message.format(name=GRADESCOPE_INDEX)) from None
    return parts


def _time(text: str) -> datetime | None:
    """From a time such as "2026-03-01 18:04:05.123456000 Z"."""
    with suppress(ValueError):
        return datetime.fromisoformat(text.replace(" ", "T", 1).replace(" ", ""))
    return None
