"""Reads the rows of a class list as a spreadsheet or a learning platform saved it."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence

import charset_normalizer

from checker.errors import InputError

# Column titles, without case, spaces or signs, the most telling first.
TITLES = {
    "login": "login username sisloginid loginid логин имяпользователя githubusername",
    "email": "email emailaddress mail почта электроннаяпочта адресэлектроннойпочты элпочта",
    "id": "studentid idnumber sisuserid id identifier индивидуальныйномер",
    "platform": "id identifier идентификатор",  # Canvas's or Moodle's own number
    "identifier": "identifier",  # these two together tell GitHub Classroom's roster
    "github": "githubid",
    "full": "fullname фио полноеимя studentname student студент name",
    "first": "firstname givenname имя",
    "last": "lastname surname familyname фамилия",
    "middle": "middlename отчество",
    "group": "group groups section группа группы",
}
KEYS = ("login", "email", "id")
ENCODINGS = ["utf_8", "utf_16", "cp1251", "cp1252"]  # what Excel's "Save as" writes
NO_NAME = re.compile("[a-z][а-яё]|[а-яё][a-z]|[à-ÿ]{3}", re.I)
HEADER_WITHIN_ROWS = 30
NOT_STUDENTS = ("Points Possible", "Student, Test")  # Canvas adds these rows


def class_rows(data: bytes, names_suffice: bool = False) -> Iterator[tuple[int, dict[str, str]]]:
    """Each student's row: its number, and its cells by the keys of TITLES."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError("This is a workbook. Save it as “CSV UTF-8” and use that.")
    readings = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=10)
    decoded = min(readings, key=_doubt, default=None)
    if decoded is None:
        raise InputError("The roster is not text. Save it as “CSV UTF-8” and use that.")
    needed = (*KEYS, "full", "last") if names_suffice else KEYS
    header, columns, rows = _table(str(decoded).lstrip("\ufeff"), needed)
    for number, row in enumerate(rows[header + 1 :], header + 2):
        cells = {field: " ".join("".join(row[i : i + 1]).split()) for field, i in columns.items()}
        if not any(cells.values()) or row == rows[header] or cells.get("full") in NOT_STUDENTS:
            continue
        if any(cell.strip() for cell in row[len(rows[header]) :]):
            raise InputError(f"Row {number} has more cells than the header. Quote its commas.")
        yield number, cells


def _doubt(reading: charset_normalizer.CharsetMatch) -> int:
    """A few names are too little for the library's statistics to tell two code pages apart."""
    return -1 if "utf" in reading.encoding else len(NO_NAME.findall(str(reading)))


def full_name(cells: Mapping[str, str]) -> str:
    # Beside a surname, a column called Name holds the first name.
    full = cells.get("full", "")
    parts = (cells.get("last", ""), cells.get("first") or full, cells.get("middle", ""))
    return full if full and parts[0] in full else " ".join(filter(None, parts))


def _table(text: str, needed: Collection[str]) -> tuple[int, dict[str, int], list[list[str]]]:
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
            if columns.keys() & set(needed):
                readings.append((number, columns, rows))
    if not readings:
        titles = "Login, Email or Student ID (beside which Name and Group are read)"
        if "full" in needed:
            titles = "Name, Login, Email or Student ID"
        raise InputError(
            f"The roster needs a header row with a column named {titles}, "
            "and every quotation mark closed."
        )
    return max(readings, key=lambda reading: len(reading[1]))


def _columns(row: Sequence[str]) -> dict[str, int]:
    titles = [re.sub(r"[\W_]", "", cell).casefold() for cell in row]
    columns = {}
    for field, known in TITLES.items():
        if title := next((title for title in known.split() if title in titles), None):
            columns[field] = titles.index(title)
    return columns
