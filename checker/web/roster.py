"""Reads a class list as a spreadsheet or a learning platform saved it, and enrols the class."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

import charset_normalizer
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction

from checker.errors import InputError
from checker.web import limits
from checker.web.models import User

# Column titles, without case, spaces or signs, the most telling first.
TITLES = {
    "login": "login username sisloginid loginid логин имяпользователя githubusername",
    "email": "email emailaddress mail почта электроннаяпочта адресэлектроннойпочты элпочта",
    "id": "studentid idnumber sisuserid id identifier индивидуальныйномер",
    "full": "fullname фио полноеимя studentname student студент name",
    "first": "firstname givenname имя",
    "last": "lastname surname familyname фамилия",
    "middle": "middlename отчество",
    "group": "group groups section группа группы",
}
ENCODINGS = ["utf_8", "utf_16", "cp1251", "cp1252"]  # what Excel's "Save as" writes
HEADER_WITHIN_ROWS = 30
NOT_STUDENTS = ("Points Possible", "Student, Test")  # Canvas adds these rows


@dataclass(frozen=True)
class Entry:
    username: str
    name: str
    email: str
    group: str


@dataclass(frozen=True)
class Enrolment:
    added: int
    updated: int
    left_alone: list[str]  # instructors and closed accounts


def read_roster(data: bytes) -> list[Entry]:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError("This is a workbook. Save it as “CSV UTF-8” and upload that.")
    readings = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=10)
    decoded = min(readings, key=lambda each: "utf" not in each.encoding, default=None)
    if decoded is None:
        raise InputError("The roster is not text. Save it as “CSV UTF-8” and upload that.")
    header, columns, rows = _table(str(decoded).lstrip("\ufeff"))
    entries: dict[str, Entry] = {}
    for number, row in enumerate(rows[header + 1 :], header + 2):
        cells = {field: " ".join("".join(row[i : i + 1]).split()) for field, i in columns.items()}
        if not any(cells.values()) or row == rows[header] or cells.get("full") in NOT_STUDENTS:
            continue
        if any(cell.strip() for cell in row[len(rows[header]) :]):
            raise InputError(f"Row {number} has more cells than the header. Quote its commas.")
        entry = _entry(cells, number)
        if entries.setdefault(entry.username, entry) != entry:
            raise InputError(f"Row {number} gives the login {entry.username} to a second person.")
        if len(entries) > limits.ROSTER_ROWS:
            raise InputError(f"A roster has at most {limits.ROSTER_ROWS} students. Split it.")
    if not entries:
        raise InputError("The roster has a header but no students under it.")
    return list(entries.values())


def _table(text: str) -> tuple[int, dict[str, int], list[list[str]]]:
    """The header's row, its columns and all rows, by the separator that finds the most columns."""
    readings = []
    for separator in ",;\t|":
        file = io.StringIO(text, newline="")
        try:
            rows = list(csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            continue
        for number, row in enumerate(rows[:HEADER_WITHIN_ROWS]):
            columns = _columns(row)
            if columns.keys() & {"login", "email", "id"}:
                readings.append((number, columns, rows))
    if not readings:
        raise InputError(
            "The roster needs a header row with a column named Login, Email or Student ID (beside "
            "which Name and Group are read), and every quotation mark closed."
        )
    return max(readings, key=lambda reading: len(reading[1]))


def _columns(row: Sequence[str]) -> dict[str, int]:
    titles = [re.sub(r"[\W_]", "", cell).casefold() for cell in row]
    columns = {}
    for field, known in TITLES.items():
        if title := next((title for title in known.split() if title in titles), None):
            columns[field] = titles.index(title)
    return columns


def _entry(cells: dict[str, str], number: int) -> Entry:
    login = cells.get("login") or cells.get("email") or cells.get("id")
    if not login:
        raise InputError(f"Row {number} has no login, email or ID. Fill one in, or delete the row.")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", login):
        raise InputError(f"Row {number}: Excel has rounded the ID to {login}. Format it as text.")
    # Beside a surname, a column called Name holds the first name.
    first = cells.get("first") or cells.get("full", "")
    parts = (cells.get("last", ""), first, cells.get("middle", ""))
    full = cells.get("full", "")
    name = full if full and parts[0] in full else " ".join(filter(None, parts))
    entry = Entry(
        User.normalize_username(login), name, cells.get("email", ""), cells.get("group", "")
    )
    if "\0" in name + entry.group:
        raise InputError(f"Row {number} holds a NUL character. Save the roster as “CSV UTF-8”.")
    try:
        User(**vars(entry)).clean_fields(exclude=["password"])
    except ValidationError as error:
        raise InputError(f"Row {number} ({login[:60]}): {' '.join(error.messages)}") from None
    return entry


@transaction.atomic
def enrol(entries: Sequence[Entry]) -> Enrolment:
    """Add who is new and refresh who is known. Nobody is removed, and no password changes."""
    known = {user.username: user for user in User.objects.all()}
    new, changed, left_alone = [], [], []
    for entry in entries:
        user = known.get(entry.username)
        if user is None:
            new.append(User(**vars(entry), password=make_password(None)))
        elif user.is_staff or not user.is_active:
            left_alone.append(user.username)
        elif news := {k: v for k, v in vars(entry).items() if v and getattr(user, k) != v}:
            vars(user).update(news)
            changed.append(user)
    User.objects.bulk_create(new)
    User.objects.bulk_update(changed, ["name", "email", "group"], batch_size=200)
    return Enrolment(len(new), len(changed), left_alone)
