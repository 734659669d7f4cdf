"""A class's hand-ins, one for each student, from a folder or a zip."""

import hashlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from checker.course.exports.layouts import Part, export_parts, is_export, under_first_names
from checker.course.rosters.roster import MOST_STUDENTS, Person
from checker.course.rosters.table import Platform
from checker.errors import InputError
from checker.package.model import Program, clean
from checker.report.escape import visible
from checker.submission.choose import why_no_program
from checker.submission.read import LARGEST_FILE, gather, read_upload, visible_children
from checker.submission.submitted import Submitted
from checker.submission.tree import DiskError, Item, Kind
from sokol_i18n import _, grouped

MOST_UNREAD_NAMED = 10


class Trouble(StrEnum):
    """Why a hand-in was not judged. It stands where the verdict would."""

    MISSING = "MISSING"
    EMPTY = "EMPTY"
    DOUBLED = "DOUBLED"
    UNREADABLE = "UNREADABLE"
    MACHINE = "JE"  # the instructor's machine failed


@dataclass(frozen=True)
class HandIn:
    student: str
    id: str = ""
    platform: Platform | None = None
    late: bool = False
    submitted_at: datetime | None = None
    email: str = ""
    team: str = ""  # equal for students who handed in together
    digest: str = "none"  # of all that was handed in
    team_id: str = ""  # the number in the name of its folder, by which Moodle takes feedback back
    submitted: Submitted | None = None
    language: str = ""  # its code, if the student named one
    program: Program | None = None  # once its entry point is chosen
    entry_note: str = ""  # how that was chosen, if there was a choice
    trouble: Trouble | None = None  # if nothing was submitted that could be judged
    notes: tuple[str, ...] = ()
    person: Person | None = None  # in the roster
    in_doubt: bool = False  # it may not be this student's, so a person must give the grade

    @property
    def all_notes(self) -> list[str]:
        unread = self.submitted.unread[:MOST_UNREAD_NAMED] if self.submitted else ()
        return list(dict.fromkeys(filter(None, map(str, (*self.notes, self.entry_note, *unread)))))

    def noting(self, note: str) -> "HandIn":
        return replace(self, notes=(*self.notes, note))


def read_handins(source: Path, problem: str, ignored: Collection[Path] = ()) -> list[HandIn]:
    """In order of name. `ignored` are the instructor's own files among them."""
    by_owner: dict[tuple[str, str], list[Part]] = {}
    for part in export_parts(source, problem, ignored):
        by_owner.setdefault(part.owner, []).append(part)
    if not by_owner:
        message = _("{path} holds no hand-ins: a file or a folder for each student.")
        raise InputError(message.format(path=source))
    if len(by_owner) > MOST_STUDENTS:
        message = _("{path} has more than {count} students. Split it.")
        raise InputError(message.format(path=source, count=grouped(MOST_STUDENTS)))
    return [_handin(under_first_names(by_owner[owner])) for owner in sorted(by_owner)]


def _handin(parts: Sequence[Part]) -> HandIn:
    last = max(parts, key=lambda part: part.upload)
    handin = HandIn(
        visible(last.student),
        visible(last.id),
        last.platform,
        last.late,
        last.submitted_at,
        last.email,
        last.team,
        _digest(parts),
    )
    latest = {part.file: part.upload for part in sorted(parts, key=lambda part: part.upload)}
    for file in sorted({part.file for part in parts if part.upload < latest[part.file]}):
        message = _("{name} was handed in more than once; the latest counts.")
        handin = handin.noting(message.format(name=file))
    try:
        if sent := last.on_server:
            handin = replace(handin, language=sent.language)
            submitted = replace(read_upload(last.file, last.item.read()), unread=sent.unread)
        else:
            current = [(p.file, p.item) for p in parts if p.upload == latest[p.file]]
            if _clash([item for file, item in current if not file]):  # two versions stay apart
                current = [(file or item.name, item) for file, item in current]
            submitted = gather(handin.student, current)
    except InputError as error:
        trouble = Trouble.MACHINE if isinstance(error, DiskError) else Trouble.UNREADABLE
        return replace(handin, trouble=trouble).noting(str(error))
    if not (last.platform or last.on_server) and is_export(submitted.files):
        note = _("It holds a whole export, not one student's work. Grade it by itself.")
        return replace(handin, submitted=submitted, trouble=Trouble.UNREADABLE).noting(note)
    if reason := why_no_program(submitted):
        trouble = Trouble.EMPTY if _is_empty(submitted) else Trouble.UNREADABLE
        return replace(handin, trouble=trouble).noting(reason)
    return replace(handin, submitted=submitted)


def _clash(items: Sequence[Item]) -> bool:
    """Whether merging these, which have one name, would lose a file."""
    if len(items) < 2:
        return False
    if all(item.kind is Kind.FOLDER for item in items):
        by_name: dict[str, list[Item]] = {}
        for child in (child for item in items for child in visible_children(item)):
            by_name.setdefault(child.name, []).append(child)
        return any(map(_clash, by_name.values()))
    return len({_digest_of([("", item)]) for item in items}) > 1


def _is_empty(submitted: Submitted) -> bool:
    """Of a hand-in without a program: whether nothing else in it could be the student's work."""
    return not (submitted.unread or submitted.ignored) and all(
        not clean(data).strip() for data in submitted.files.values()
    )


def _digest(parts: Sequence[Part]) -> str:
    """Of what could not be judged too, since that is what a person types a score for."""
    ordered = sorted(parts, key=lambda part: (part.file, part.upload))
    return _digest_of([(part.file, part.item) for part in ordered])


def _digest_of(named: Sequence[tuple[str, Item]]) -> str:
    digest = hashlib.sha256()

    def add(name: str, item: Item) -> None:
        digest.update(ascii((name, item.size)).encode())
        with suppress(InputError):  # reading the program will meet it too, and say so
            if item.kind is Kind.FILE and item.size <= LARGEST_FILE:
                digest.update(item.read())
            for child in sorted(visible_children(item), key=lambda child: child.name):
                add(child.name, child)

    for name, item in named:
        add(name, item)
    return digest.hexdigest()[:16]
