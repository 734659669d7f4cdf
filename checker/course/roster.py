"""Holds the hand-ins against a class list, since no export mentions who handed in nothing."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from pathlib import Path

from checker.course.class_list import KEYS, class_rows, full_name
from checker.course.handins import MOST_STUDENTS, HandIn, Trouble
from checker.errors import InputError
from checker.report.escape import visible

LARGEST_BYTES = 32 << 20


def with_roster(handins: Sequence[HandIn], path: Path) -> list[HandIn]:
    """With a MISSING one for each student of the list who has none. No hand-in is dropped."""
    rows = _read(path)
    numbers = [_number(row) for row in rows]
    by_number = {number: i for i, number in enumerate(numbers) if number}
    by_key: dict[str, set[int]] = {}
    for i, row in enumerate(rows):
        for key in _keys(row):
            by_key.setdefault(key, set()).add(i)
    # Anyone's own list may have an ID column, so a bare number counts only beside the name.
    agreed = {h.id for h in handins if by_number.get(h.id) in by_key.get(_plain(h.student), ())}
    by_number = {n: i for n, i in by_number.items() if n in agreed or rows[i]["platform"] != n}
    taken = {by_number[handin.id] for handin in handins if handin.id in by_number}
    named = Counter(_plain(handin.student) for handin in handins if handin.id not in by_number)
    doubtful, result = set(), []
    for handin in handins:
        key = _plain(handin.student)
        if handin.id in by_number:
            result.append(_spelt_out(handin, rows[by_number[handin.id]]))
            continue
        found = by_key.get(key, set())
        if len(found - taken) <= named[key]:
            taken |= found
        else:
            doubtful |= found
        if len(found) == 1:
            handin = _spelt_out(handin, rows[min(found)])
        note = handin.note if found else f"{handin.note} This name is not in the roster."
        result.append(replace(handin, note=note.strip()))
    for i, row in enumerate(rows):
        if i not in taken:
            note = "Nothing was handed in."
            if i in doubtful:
                note = "There are fewer hand-ins with this name than students. See whose they are."
            own = next((row[key] for key in KEYS if row.get(key)), "")
            name, number = visible(full_name(row) or own), numbers[i] or visible(own)
            result.append(HandIn(name, number, trouble=Trouble.MISSING, note=note))
    return sorted(result, key=lambda handin: (handin.student.casefold(), handin.id))


def _spelt_out(handin: HandIn, row: Mapping[str, str]) -> HandIn:
    """Canvas runs a name together, as kimoleg, and the list has it as it is written.

    A repository is named after a login, which only GitHub Classroom's list ties to a student.
    """
    if "classroom" in row and not handin.id:
        student = visible(full_name(row)) or handin.student
        return replace(handin, student=student, id=visible(row["login"]))
    if handin.id and " " not in handin.student and _plain(handin.student) in _keys(row):
        return replace(handin, student=visible(full_name(row)) or handin.student)
    return handin


def _read(path: Path) -> list[Mapping[str, str]]:
    try:
        if path.stat().st_size > LARGEST_BYTES:
            raise InputError(f"A roster has at most {LARGEST_BYTES >> 20} MiB.")
        found = (_as_known(row) for _, row in class_rows(path.read_bytes(), names_suffice=True))
        rows = [row for row in found if _keys(row)]
        if not 0 < len(rows) <= MOST_STUDENTS:
            raise InputError(f"A roster has from 1 to {MOST_STUDENTS:,} students under its header.")
    except OSError as error:
        raise InputError(f"The roster {path} cannot be read: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return list({tuple(row.values()): row for row in rows}.values())


def _as_known(row: dict[str, str]) -> dict[str, str]:
    """GitHub Classroom's `name` is what the student put in a profile, often a nickname.

    The instructor knows them by the `identifier`.
    """
    if row.keys() >= {"identifier", "github", "login"}:
        return {"classroom": "", "full": row["identifier"], "login": row["login"]}
    return row


def _number(row: Mapping[str, str]) -> str:
    """Canvas's gradebook has "123", and Moodle's grading worksheet "Participant 123"."""
    match = re.fullmatch(r"(?i)(?:participant|участник)? ?(\d+)", row.get("platform", ""))
    return match[1] if match else ""


def _keys(row: Mapping[str, str]) -> set[str]:
    """What a hand-in could be named: the login, or the name's words in any order."""
    words = full_name(row).split()
    names = ["".join(words), *map("".join, permutations(words) if len(words) <= 4 else ())]
    if len(words) == 3:  # without the patronymic or the middle name
        names += map("".join, permutations(words, 2))
    if "," in (full := full_name(row)):
        names += ["".join(reversed(full.split(",")))]
    logins = [*(row.get(key, "") for key in KEYS), row.get("email", "").partition("@")[0]]
    return set(map(_plain, [*names, *logins])) - {""}


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name)).casefold()
