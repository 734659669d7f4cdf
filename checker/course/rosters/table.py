"""Finds the table in a CSV file, the platform that wrote it, and what its columns hold."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from checker.course.spreadsheet import readings
from checker.errors import InputError
from sokol_i18n import _

Rows = Sequence[Sequence[str]]

NUMBER = re.compile(r"\d+([.,]\d+)?")
PARTICIPANT = re.compile(r"(\D{2,}?) ?([1-9]\d*)")  # Moodle's "Participant 31", in any language
_CANVAS_ID = re.compile(r"\d+([.,]0+)?")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_NAME = re.compile(r"[^\d@]*[^\W\d][^\d@]*")

# Without case, spaces or signs, the most telling first. Canvas, GitHub Classroom and Gradescope
# write English titles for everyone. Moodle and Blackboard translate theirs, so the languages that
# are not here are read by the table's shape.
_TITLES = {
    "login": "login username sisloginid loginid githubusername логин имяпользователя логін "
    "anmeldename benutzername nomdutilisateur nombredeusuario",
    "email": "email emailaddress mail почта электроннаяпочта адресэлектроннойпочты элпочта",
    "id": "studentid idnumber sisuserid sid id identifier индивидуальныйномер matrikelnummer",
    "platform": "id identifier идентификатор",  # Canvas's or Moodle's own number
    "github": "githubid",
    "identifier": "identifier",
    "full": "fullname фио полноеимя фамилияимя фамилияимяотчество studentname student студент name "
    "атыжөні толықатыжөні vollständigername nomcomplet nombrecompleto",
    "first": "firstname givenname имя аты імя vorname prénom nombre nome",
    "last": "lastname surname familyname фамилия тегі прізвище nachname nomdefamille nom "
    "apellidos sobrenome",
    "middle": "middlename отчество әкесініңаты",
    "group": "group groups groupname team section sections группа группы топ топтар група групи "
    "gruppe gruppen groupe groupes grupo grupos",
    "role": "role",
    "status": "status статус",
    "grade": "grade оценка",
    "feedback": "feedbackcomments отзывввидекомментария",
    "maximum": "maximumgrade максимальнаяоценка scale шкала",
}
LARGEST_BYTES = 32 << 20
HEADER_WITHIN_ROWS = 30
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_IDENTIFYING = {"login", "email", "id", "platform", "full", "last"}


class Platform(StrEnum):
    MOODLE = "Moodle"
    CANVAS = "Canvas"
    CLASSROOM = "GitHub Classroom"
    BLACKBOARD = "Blackboard"


def find_columns(header: Sequence[str], rows: Rows) -> tuple[dict[str, int], Platform | None]:
    """Nothing is found if `header` looks like a student's row."""
    if any(_EMAIL.fullmatch(cell.strip()) for cell in header):
        return {}, None
    columns = titled_columns(header)
    emails = (place for place in range(len(header)) if _all_match(_EMAIL, rows, place))
    if "email" not in columns and (email := next(emails, None)) is not None:
        columns["email"] = email
    if columns.keys() >= {"identifier", "github", "login"}:
        # Its `name` is whatever the student put in a profile. The instructor chose `identifier`.
        return columns | {"full": columns["identifier"]}, Platform.CLASSROOM
    titles = [cell.strip().casefold() for cell in header]
    has_ids = "id" in titles and _all_match(_CANVAS_ID, rows, titles.index("id"))
    if has_ids and "section" in titles and {"student", "lastname"} & set(titles):
        return columns | {"group": titles.index("section")}, Platform.CANVAS
    if worksheet := _worksheet_columns(columns, header, rows):
        return worksheet, Platform.MOODLE
    if len(header) > 4 and any(re.search(r"\|\d+$", title) for title in titles):
        return {"last": 0, "first": 1, "login": 2, "id": 3} | columns, Platform.BLACKBOARD
    if "email" in columns and not ("full" in columns or {"first", "last"} <= columns.keys()):
        columns |= _participant_columns(columns, len(header), rows)
    return columns, None


def _worksheet_columns(titled: dict[str, int], header: Sequence[str], rows: Rows) -> dict[str, int]:
    """Empty if it is not Moodle's grading worksheet.

    Moodle writes the identifier, the name, more about the student, the status, the team, the
    marker, the grade and its maximum, in this order. Under blind marking there is no name.
    """
    own = titled.get("platform", 0)
    students = [row for row in rows if PARTICIPANT.fullmatch(row[own].strip())]
    words = {re.sub(r"[\d\s]", "", row[own]).casefold() for row in students}
    if len(words) != 1 or 2 * len(students) < len(rows) or PARTICIPANT.fullmatch(header[own]):
        return {}
    columns = {field: place for field, place in titled.items() if place != own} | {"platform": own}
    if not {"grade", "maximum"} <= columns.keys():
        columns.pop("maximum", None)
        if maximum := _maximum_column(len(header), students):
            columns |= {"grade": maximum - 1, "maximum": maximum}
    if "maximum" not in columns and not words <= {"participant", "участник"}:
        return {}
    names = {row[1] for row in students} if columns.get("maximum", len(header)) > 3 else set()
    if 2 * len(names) > len(students) and 1 not in columns.values():  # a status would repeat
        columns.setdefault("full", 1)
    return columns


def _maximum_column(width: int, rows: Rows) -> int | None:
    """It holds the same number or the same scale in every row, just after the grades."""
    for place in reversed(range(3, width - 1)):
        if len(values := {row[place].strip() for row in rows}) == 1:
            [value], grades = values, {row[place - 1].strip() for row in rows} - {""}
            if NUMBER.fullmatch(value) and all(map(NUMBER.fullmatch, grades)):
                return place
            if "\n" in value and grades <= {step.strip() for step in value.splitlines()}:
                return place
    return None


def _participant_columns(found: dict[str, int], width: int, rows: Rows) -> dict[str, int]:
    """Moodle's list of participants starts with the two names, and ends with email and groups."""
    if found["email"] < 2 or {0, 1} & {found.get(field) for field in ("login", "id", "group")}:
        return {}
    if not (_all_match(_NAME, rows, 0) and _all_match(_NAME, rows, 1)):
        return {}
    groups = {"group": width - 1} if found["email"] == width - 2 and len(found) == 1 else {}
    return {"first": 0, "last": 1} | groups


def _all_match(pattern: re.Pattern[str], rows: Rows, place: int) -> bool:
    """Whether the column has something in it, and all of that is of this form."""
    cells = (cell for row in rows if (cell := row[place].strip()))
    first = next(cells, "")
    return bool(pattern.fullmatch(first)) and all(map(pattern.fullmatch, cells))


def titled_columns(header: Sequence[str]) -> dict[str, int]:
    """The place of each known column, by the keys of _TITLES."""
    titles = [re.sub(r"[\W_]", "", cell).casefold() for cell in header]
    columns = {}
    for field, known in _TITLES.items():
        if title := next((title for title in known.split() if title in titles), None):
            columns[field] = titles.index(title)
    return columns


@dataclass(frozen=True)
class RosterTable:
    header: list[str]
    rows: dict[int, list[str]]  # by their number in the file, each as long as the header
    columns: dict[str, int]  # the place of each column that was recognised
    platform: Platform | None

    def cell(self, number: int, column: str) -> str:
        """Empty if the table has no such column."""
        place = self.columns.get(column)
        return "" if place is None else " ".join(self.rows[number][place].split())


def read_table(data: bytes) -> RosterTable:
    if data.startswith(_WORKBOOKS):
        raise InputError(_("This is a workbook. Save it as “CSV UTF-8” and use that."))
    if len(data) > LARGEST_BYTES:
        raise InputError(_("A roster has at most {size} MiB.").format(size=LARGEST_BYTES >> 20))
    table = max(_tables(data), key=lambda table: len(table.columns), default=None)
    if not table:
        raise InputError(
            _(
                "The roster needs a header row with a column named Name, Login, Email or "
                "Student ID, and every quotation mark closed."
            )
        )
    for number, row in table.rows.items():
        if any(cell.strip() for cell in row[len(table.header) :]):
            message = _("Row {row} has more cells than the header. Quote its commas.")
            raise InputError(message.format(row=number))
    return table


def _tables(data: bytes) -> Iterator[RosterTable]:
    """With each separator, and with each of the first rows as the header."""
    for filled in readings(data):
        for place, (_number, header) in enumerate(filled[:HEADER_WITHIN_ROWS]):
            under = {
                number: row + [""] * (len(header) - len(row))
                for number, row in filled[place + 1 :]
                if row != header
            }
            columns, platform = find_columns(header, list(under.values()))
            if columns.keys() & _IDENTIFYING:
                yield RosterTable(header, under, columns, platform)
