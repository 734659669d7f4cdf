"""The one reader of class lists, for `sokol grade` and the server."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from checker.course.rosters.table import PARTICIPANT, Platform, RosterTable, read_table
from checker.errors import InputError
from sokol_i18n import _, grouped

MOST_STUDENTS = 20_000
_NUMBERING = (Platform.MOODLE, Platform.CANVAS)  # they give every student a number
_STAFF_ROLES = ("instructor", "ta", "reader", "teacher")  # Gradescope lists them too
_CANVAS_EXTRA_ROWS = ("Points Possible", "Student, Test")
_CANVAS_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")
# What Windows-1251 and Windows-1252 make of each other's names: "Mьller" and "Öîé".
_MISREAD = re.compile(r"[A-Za-z][Ѐ-џ]|[Ѐ-џ][A-Za-z]|\b[À-ÿ]{2,}\b")
_BETWEEN_GROUPS = re.compile(r", (?:and )?| and | и ")


@dataclass(frozen=True)
class Person:
    """Any field but `row` may be empty."""

    row: int  # the first in the file that lists them
    name: str
    login: str = ""
    email: str = ""
    student_id: str = ""  # the university's
    platform_id: str = ""  # Moodle's number of the participant, or Canvas's of the user
    groups: tuple[str, ...] = ()

    @property
    def best_login(self) -> str:
        """What to call an account for them: the login, or else the email or the ID."""
        return self.login or self.email or self.student_id


@dataclass(frozen=True)
class Roster:
    people: tuple[Person, ...]
    table: RosterTable

    @property
    def platform(self) -> Platform | None:
        return self.table.platform


def read_roster(data: bytes, *, need_logins: bool = False) -> Roster:
    """One person for each student, in however many rows they are listed.

    With `need_logins`, everyone must have a login, an email or an ID.
    """
    table = read_table(data)
    if need_logins and not table.columns.keys() & {"login", "email", "id"}:
        raise InputError(
            _("The roster needs a header row with a column named Login, Email or Student ID.")
        )
    people: dict[str, Person] = {}
    for person in _people(table):
        _check_encoding(person, data)
        if need_logins:
            _check_login(person)
        known = people.setdefault(_identity(person, table.platform), person)
        if person.name and known.name and person.name.casefold() != known.name.casefold():
            message = _("Row {row} gives the login {login} to a second person.")
            raise InputError(message.format(row=person.row, login=person.best_login.lower()))
        groups = tuple(dict.fromkeys(known.groups + person.groups))
        people[_identity(person, table.platform)] = replace(known, groups=groups)
    if not people:
        raise InputError(_("The roster has a header but no students under it."))
    if len(people) > MOST_STUDENTS:
        message = _("A roster has at most {count} students. Split it.")
        raise InputError(message.format(count=grouped(MOST_STUDENTS)))
    return Roster(tuple(people.values()), table)


def _people(table: RosterTable) -> Iterator[Person]:
    all_groups = {table.cell(row, "group") for row in table.rows}
    for row in table.rows:
        login, email, student_id, group, role = (
            table.cell(row, column) for column in ("login", "email", "id", "group", "role")
        )
        person = Person(
            row,
            _name(table, row),
            login,
            email,
            student_id,
            _platform_id(table, row),
            _split_groups(group, all_groups),
        )
        if role.casefold() in _STAFF_ROLES or person.name in _CANVAS_EXTRA_ROWS:
            continue
        if table.platform in _NUMBERING and not person.platform_id:
            continue
        if table.platform is Platform.CANVAS and _CANVAS_TEST_LOGIN.fullmatch(login):
            continue
        if person.name or person.best_login or person.platform_id:
            yield person


def _name(table: RosterTable, row: int) -> str:
    full, last, first, middle = (table.cell(row, c) for c in ("full", "last", "first", "middle"))
    if full and set(last.split()) <= set(full.replace(",", " ").split()):
        return full
    # Beside a surname, a column called Name holds the first name.
    return " ".join(filter(None, (last, first or full, middle)))


def _platform_id(table: RosterTable, row: int) -> str:
    cell = table.cell(row, "platform")
    if table.platform is Platform.MOODLE:
        return participant[2] if (participant := PARTICIPANT.fullmatch(cell)) else ""
    number = re.sub(r"[.,]0+$", "", cell)
    return number if number.isdecimal() and table.platform is not Platform.CLASSROOM else ""


def _split_groups(cell: str, all_cells: Collection[str]) -> tuple[str, ...]:
    """A cell such as "A and B" is a list only if some student is in A or in B alone."""
    parts = _BETWEEN_GROUPS.split(cell)
    return tuple(filter(None, parts if any(part in all_cells for part in parts) else [cell]))


def _identity(person: Person, platform: Platform | None) -> str:
    """Rows that agree in this are one student's."""
    if platform in _NUMBERING:
        return person.platform_id
    return (person.best_login or person.platform_id or person.name).casefold()


def _check_encoding(person: Person, data: bytes) -> None:
    """A few letters among many Latin ones may be too little to tell the code page by."""
    odd = _MISREAD.search(person.name)
    if odd and not any(odd[0].encode(unicode) in data for unicode in ("utf-8", "utf-16-le")):
        message = _(
            "Row {row} reads as “{name}”, so the encoding is unclear. "
            "Save the roster as “CSV UTF-8”."
        )
        raise InputError(message.format(row=person.row, name=person.name))


def _check_login(person: Person) -> None:
    if not person.best_login:
        message = _("Row {row} has no login, email or ID. Fill one in, or delete the row.")
        raise InputError(message.format(row=person.row))
    if re.fullmatch(r"\d[.,]\d+E\+\d+", person.best_login):
        message = _("Row {row}: Excel has rounded the ID to {id}. Format it as text.")
        raise InputError(message.format(row=person.row, id=person.best_login))
    if "\0" in person.name + "".join(person.groups):
        message = _("Row {row} holds a NUL character. Save the roster as “CSV UTF-8”.")
        raise InputError(message.format(row=person.row))
