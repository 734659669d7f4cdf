"""A class's hand-ins, one for each student, from a folder or a zip."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from pathlib import Path, PurePosixPath

from checker.course.exports.layouts import NOT_A_HANDIN, Part, export_parts, under_first_names
from checker.course.rosters.columns import Platform
from checker.course.rosters.roster import MOST_STUDENTS, Person
from checker.errors import InputError
from checker.report.escape import visible
from checker.submission.choose import why_no_program
from checker.submission.read import gather, read_upload
from checker.submission.submitted import Submitted, is_code
from checker.submission.tree import DiskError
from sokol_i18n import _, grouped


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
    submitted: Submitted | None = None
    trouble: Trouble | None = None  # if nothing was submitted that could be judged
    notes: tuple[str, ...] = ()
    person: Person | None = None  # in the roster
    in_doubt: bool = False  # it may not be this student's, so a person must give the grade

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
    )
    latest = {part.file: part.upload for part in sorted(parts, key=lambda part: part.upload)}
    for file in sorted({part.file for part in parts if part.upload < latest[part.file]}):
        message = _("{name} was handed in more than once; the latest counts.")
        handin = handin.noting(message.format(name=file))
    try:
        if last.is_packed:
            submitted = read_upload(last.file, last.item.read())
        else:
            current = (part for part in parts if part.upload == latest[part.file])
            submitted = gather(handin.student, [(part.file, part.item) for part in current])
    except InputError as error:
        trouble = Trouble.MACHINE if isinstance(error, DiskError) else Trouble.UNREADABLE
        return replace(handin, trouble=trouble).noting(str(error))
    if reason := why_no_program(submitted):
        trouble = Trouble.EMPTY if _is_empty(submitted) else Trouble.UNREADABLE
        return replace(handin, trouble=trouble).noting(reason)
    return replace(handin, submitted=submitted)


def _is_empty(submitted: Submitted) -> bool:
    """Of a hand-in without a program: whether nothing else in it could be the student's work."""
    others = (name for name in (*submitted.files, *submitted.ignored) if not is_code(name))
    return not submitted.unread and all(
        NOT_A_HANDIN.fullmatch(PurePosixPath(name).name) for name in others
    )
