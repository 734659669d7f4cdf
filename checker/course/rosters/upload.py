"""Grades and feedback pages as files that Moodle's and Canvas's importers take."""

import csv
import html
import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import IO

from checker.course.rosters.directory import plain
from checker.course.rosters.roster import Person, Roster
from checker.course.rosters.table import NUMBER, Platform, RosterTable, titled_columns
from checker.errors import InputError
from checker.judge.points import FULL, rounded
from sokol_i18n import _

Points = Mapping[Person, float | None]  # from 0 to 100; None, or left out, for no grade

_CANVAS_ASSIGNMENT = re.compile(r"(.*)\s\(\d+\)")
_CANVAS_IDENTITY = (
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
)
_DATE_AND_TIME = re.compile(r"\d{4}.*\d[:.]\d\d")
_NOTES_START = "[Sokol]"
_FORMULA = re.compile(r"(?=\s*([=+@]|-\S))")


@dataclass(frozen=True)
class Upload:
    data: bytes
    column: str  # the title of the column that was filled
    out_of: str  # its maximum, or the top of its scale
    advice: str = ""  # on importing it


def takes_grades(roster: Roster) -> bool:
    """Whether it is Moodle's grading worksheet or Canvas's gradebook."""
    is_worksheet = roster.platform is Platform.MOODLE and "maximum" in roster.table.columns
    return is_worksheet or roster.platform is Platform.CANVAS


def grades_upload(
    roster: Roster,
    points: Points,
    title: str,
    column: str = "",
    notes: Mapping[Person, Sequence[str]] | None = None,
) -> Upload:
    """The roster with the grades on its own scale. Whoever has no grade keeps what was there.

    In Canvas's gradebook, `column` names the assignment. Without it, the grades go to the one
    with `title` in its name, or to the only one if it is empty, or else to a new one.
    `notes` go into the worksheet's feedback comments. Canvas's importer takes no comments.
    """
    if not takes_grades(roster):
        raise InputError(_("This is neither Moodle's grading worksheet nor Canvas's gradebook."))
    if roster.platform is Platform.CANVAS:
        return _canvas_gradebook(roster, points, title, column)
    table, grade = roster.table, roster.table.columns["grade"]
    maximum = table.rows[roster.people[0].row][table.columns["maximum"]].strip()
    if "\n" not in maximum and not NUMBER.fullmatch(maximum):
        message = _("The worksheet's maximum grade, “{text}”, is not a number. Download it again.")
        raise InputError(message.format(text=maximum[:40]))
    rows = []
    for person in roster.people:
        # Moodle reads back the last cell, the feedback, so that one gets no quote in front.
        *cells, last = table.rows[person.row][: len(table.header)]
        if notes is not None and table.columns.get("feedback") == len(cells):
            last = _with_notes(last, notes.get(person, ()))
        row = [*map(_without_formula, cells), last]
        if (earned := points.get(person)) is not None:
            row[grade] = _on_scale(earned, maximum)
        rows.append(row)
    data = _csv([table.header, *rows]).encode("utf-8-sig")
    return Upload(
        data, table.header[grade], maximum.splitlines()[-1].strip(), second_upload_advice()
    )


def second_upload_advice() -> str:
    """The worksheet keeps its dates, so that by default no grade given in Moodle since is lost."""
    return _(
        "For a second upload, or one after the feedback zip, tick Moodle's “Allow updating records "
        "that have been modified more recently in Moodle than in the spreadsheet”. Without that, "
        "it answers “Updated 0 grades”."
    )


def has_teams(roster: Roster) -> bool:
    """Whether Moodle's worksheet is of a team assignment, which has a Group after the Status.

    One before the Status is a field of the student's profile, unless the columns have been moved.
    """
    table = roster.table
    status, grade = _status_column(roster), table.columns.get("grade", len(table.header))
    in_order = table.columns["platform"] < status < grade
    return "group" in titled_columns(table.header[status:] if in_order else table.header)


def possible_team_column(roster: Roster) -> str | None:
    """The title of a column that may hold teams, in a language whose titles are unknown here.

    Between the status and the grade, Moodle writes only dates, the team and the marker.
    """
    table = roster.table
    if {"status", "grade"} <= titled_columns(table.header).keys():
        return None
    for place in range(_status_column(roster) + 1, table.columns.get("grade", 0)):
        cells = (table.rows[person.row][place].strip() for person in roster.people)
        if any(cell and not _DATE_AND_TIME.search(cell) for cell in cells):
            return table.header[place]
    return None


def _status_column(roster: Roster) -> int:
    """By its title, or by the dashes between its parts, or else just after the student."""
    table = roster.table
    if "status" in table.columns:
        return table.columns["status"]
    first = max(table.columns.get(field, 0) for field in ("platform", "full", "email")) + 1
    dashed = (
        place
        for place in range(first, table.columns.get("grade", 0))
        if all(" -  -" in table.rows[person.row][place] for person in roster.people)
    )
    return next(dashed, first)


def write_feedback_zip(
    file: IO[bytes], pages: Iterable[tuple[str, str, bytes]], title: str
) -> None:
    """For Moodle's "Upload multiple feedback files in a zip". Each page has a name and a number.

    Moodle goes by the number alone: the participant's, or in a team assignment the team's.
    """
    own = re.sub(r"[^\w-]+", "-", title)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, number, page in pages:
            # Moodle splits the file's name at underscores, and takes the second part as the number.
            words = " ".join(re.findall(r"[^\W_]+", name))[:50] or "Participant"
            archive.writestr(f"{words}_{number}_assignsubmission_file_{own}-feedback.html", page)


def _with_notes(feedback: str, notes: Sequence[str]) -> str:
    """As HTML. What staff wrote in Moodle stays, and the notes of an earlier upload go."""
    own = feedback.partition(_NOTES_START)[0]
    if not notes:
        return own
    lines = "<br>".join(html.escape(note, quote=False) for note in notes)
    return f"{own.rstrip()} {_NOTES_START} {lines}".lstrip()


def _canvas_gradebook(roster: Roster, points: Points, title: str, column: str) -> Upload:
    """Canvas takes only the columns that identify a student and the one that changes."""
    table = roster.table
    places = {plain(heading): place for place, heading in enumerate(table.header)}
    identity = {name: places[plain(name)] for name in _CANVAS_IDENTITY if plain(name) in places}
    place = _canvas_column(roster, title, column)
    heading = title if place is None else table.header[place]
    maximum = f"{FULL:g}" if place is None else _points_possible(table, place)
    blanks = [""] * len(identity)
    rows = [
        ["Student", *identity, heading],
        ["    Points Possible", *blanks, maximum],
    ]
    for person in roster.people:
        cells = table.rows[person.row]
        # An empty cell would erase a grade, and EX means that the student is excused.
        grade, earned = "" if place is None else cells[place].strip(), points.get(person)
        if earned is not None and grade.upper() != "EX":
            grade = _on_scale(earned, maximum)
        own = [person.name, *(cells[place] for place in identity.values())]
        rows.append([*map(_without_formula, own), grade])
    return Upload(_csv(rows).encode(), heading, maximum)


def _canvas_column(roster: Roster, title: str, column: str) -> int | None:
    table = roster.table
    matches = (_CANVAS_ASSIGNMENT.fullmatch(heading.strip()) for heading in table.header)
    titles = {place: match for place, match in enumerate(matches) if match}
    wanted = plain(column or title)
    same = [place for place, match in titles.items() if wanted in map(plain, match.group(0, 1))]
    alike = same or [place for place, match in titles.items() if _has_words(match[1], wanted)]
    if len(alike) == 1:
        return alike[0]
    if column:
        message = _("No one assignment is named {name}. The gradebook has: {names}.")
        names = ", ".join(match[0] for match in titles.values())
        raise InputError(message.format(name=column, names=names or "—"))
    if len(titles) == 1 and not any(table.rows[p.row][min(titles)].strip() for p in roster.people):
        return min(titles)
    return None


def _has_words(title: str, wanted: str) -> bool:
    """Whether whole words of the title spell it: “Lab 10” does not have lab1, nor “Detour” tour."""
    words = [*map(plain, re.findall(r"\d+|[^\W\d_]+", title))]
    return any(wanted in accumulate(words[start:]) for start in range(len(words)))


def _points_possible(table: RosterTable, place: int) -> str:
    """From the row that is no student's. An assignment worth 0 is taken to be out of 100."""
    for number, row in table.rows.items():
        # Canvas writes 1,000.00 or 1 000,00, as the reader's language has it.
        cell = re.sub(r"[\s.,](?=\d{3}\b)", "", row[place].strip()).replace(",", ".")
        if not table.cell(number, "platform") and NUMBER.fullmatch(cell):
            return cell if float(cell) else f"{FULL:g}"
    message = _("The gradebook gives no “Points Possible” for {name}. Export it again.")
    raise InputError(message.format(name=table.header[place]))


def _on_scale(points: float, maximum: str) -> str:
    """`maximum` is a number, or the steps of a scale, one on each line from the lowest."""
    share, steps = points / FULL, maximum.strip().splitlines()
    if len(steps) > 1:
        return steps[int(share * (len(steps) - 1) + 0.5)].strip()
    most = float(maximum.replace(",", "."))
    return f"{min(most, rounded(share * most, most)):.2f}"  # both importers accept a dot


def _without_formula(cell: str) -> str:
    """A student's name or online text must not become a formula in a spreadsheet."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _csv(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
