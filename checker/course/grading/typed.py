"""Scores that a person has typed into the CSV. They are found by what the last run wrote there."""

import html
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from urllib.parse import unquote

from checker.course.exports.handins import HandIn, Trouble
from checker.course.grading.outputs import Outputs, Row
from checker.course.spreadsheet import readings
from checker.errors import InputError
from checker.judge.points import FULL, format_points
from sokol_i18n import _

_SUMMARY_ROW = re.compile(
    r'<a href="[^"]*/([^"/]+)">(.*)</a></td>\s*<td.*</td>\s*<td class="number">([\d.]*)</td>'
)


@dataclass(frozen=True)
class Typed:
    score: float
    row: Row  # as the last run wrote it
    verdict: str  # the one beside it
    is_sure: bool = True  # False if nothing tells what the last run wrote

    @property
    def handin(self) -> str:
        """The digest of the hand-in that it was typed for; "" if that is not known."""
        return self.row.typed_for or self.row.handin

    def stands(self, verdict: str, points: float | None) -> bool:
        """Given what the judge says now. In a doubt, it does unless the judge explains it."""
        if self.is_sure or points is None:
            return True
        is_outdated = verdict != self.verdict and self.score == FULL * (self.verdict == "AC")
        return not (is_outdated or _is_as_written(self.score, points))


def typed_scores(data: bytes, written: Sequence[Row], out: Outputs) -> list[Typed]:
    """From the CSV's bytes. Raises InputError rather than pass over anything that may be one."""
    written = written or _rows_in_summary(out)
    by_page = {row.page: row for row in written}
    found: dict[Row, Typed] = {}
    present: set[Row | None] = set()
    for line, cells in _rows(data, out):
        text, page, place = (cells.get(column, "") for column in ("score", "page", "no"))
        student = cells["student"].removeprefix("'")
        present.add(row := by_page.get(page) or _by_name(written, student, place))
        if not (text and (student or page)):  # a row of totals is nobody's
            continue
        if not 0 <= (score := _number(text)) <= FULL:
            message = _(
                "{path}, row {row}: the score of {name}, “{text}”, is not a number from 0 to 100."
            )
            raise InputError(message.format(path=out.csv, row=line, name=student, text=text[:40]))
        row = row or Row(student=student, page=page)
        row = row.model_copy(update={"id": row.id or cells.get("id", "")})
        if not _is_as_written(score, row.score):
            row = row.model_copy(update={"typed_for": None})
        elif row.typed_for is None:
            continue
        typed = Typed(score, row, cells.get("verdict", ""), is_sure=bool(written))
        if found.setdefault(row, typed).score != score:
            message = _("{path}, row {row}: {name} has two scores. Delete one of the rows.")
            raise InputError(message.format(path=out.csv, row=line, name=student))
    # Deleting a row is not withdrawing its score. That is done by emptying the cell.
    for row in written if data.strip() else ():
        if row.typed_for is not None and row.score is not None and row not in present:
            found[row] = Typed(row.score, row, "")
    return list(found.values())


def has_remarks(data: bytes, written: str, out: Outputs) -> bool:
    """Whether a person has added a column or words to the CSV, which the next one will lack."""

    def cells(csv: bytes) -> set[tuple[str, str]]:
        rows = (row.items() for _line, row in _rows(csv, out))
        return {(column, text.removeprefix("'")) for row in rows for column, text in row}

    ours = cells(written.encode())
    columns = {column for column, _text in ours}
    return any(
        any(map(str.isalpha, text)) if column in columns else text
        for column, text in cells(data) - ours
    )


def with_typed(
    handins: Sequence[HandIn], pages: Sequence[str], typed: Sequence[Typed]
) -> list[tuple[HandIn, Typed | None]]:
    """Each hand-in with its typed score. One whose hand-in has gone keeps a row of its own."""
    now = [Row.of(handin, page) for handin, page in zip(handins, pages, strict=True)]
    matched: dict[int, Typed] = {}
    left = list(typed)
    # A roster, or a hand-in that comes later, can change how a student's name is spelt.
    keys: list[Callable[[Row], object]] = [
        lambda row: row.page,
        lambda row: row.person or row.id,
        lambda row: row.id,
        lambda row: row.student.casefold(),
    ]
    for key in keys:
        counts, places = Counter(map(key, now)), {key(row): n for n, row in enumerate(now)}
        unmatched = []
        for each in left:
            place = places.get(own := key(each.row), -1)
            fits = own and counts[own] == 1 and place not in matched
            if fits and not _are_two_people(each.row, now[place]):
                matched[place] = each
            else:
                unmatched.append(each)
        left = unmatched
    note = _("This hand-in is no longer in the export.")
    gone = HandIn("", trouble=Trouble.MISSING, notes=(note,), in_doubt=True)
    kept = [(replace(gone, student=each.row.student, id=each.row.id), each) for each in left]
    return [*((handin, matched.get(place)) for place, handin in enumerate(handins)), *kept]


def _is_as_written(read: float, written: float | None) -> bool:
    """A spreadsheet may round it again to two decimals, either way. Full marks are a decision."""
    if written is None or (read == FULL) != (written == FULL):
        return False
    return format_points(read) == format_points(written) or abs(read - written) < 0.0051


def _number(text: str) -> float:
    try:
        return float(text.removeprefix("'").removesuffix("%").replace(",", "."))
    except ValueError:
        return math.nan


def _by_name(written: Sequence[Row], student: str, place: str) -> Row | None:
    """A spreadsheet writes "?" for each letter that its encoding lacks."""
    name = re.compile(".".join(map(re.escape, student.split("?"))))
    alike = {str(no): row for no, row in enumerate(written, 1) if name.fullmatch(row.student)}
    return next(iter(alike.values())) if len(alike) == 1 else alike.get(place)


def _are_two_people(old: Row, new: Row) -> bool:
    if old.person and new.person:
        return old.person != new.person
    return bool(old.id and new.id) and old.page != new.page and old.id not in (new.id, new.person)


def _rows(data: bytes, out: Outputs) -> Iterator[tuple[int, Mapping[str, str]]]:
    """The CSV's rows under its header, by column, with their numbers."""
    for rows in readings(data):
        for place, (_line, cells) in enumerate(rows):
            header = [cell.strip().casefold() for cell in cells]
            if not {"student", "score"} <= set(header):
                continue
            for line, row in rows[place + 1 :]:
                by_column = dict(zip(header, map(str.strip, row), strict=False))
                if len(row) > len(header) and not by_column.get("page", "").endswith(".html"):
                    message = _("Row {row} has more cells than the header. Quote its commas.")
                    raise InputError(f"{out.csv}: {message.format(row=line)}")
                if row != cells:
                    yield line, {"student": ""} | by_column
            return
    if data.strip():
        message = _(
            "{path} may hold scores that you typed, but has no columns named student and score. "
            "Save it as CSV with its header, or give --csv another name."
        )
        raise InputError(message.format(path=out.csv))


def _rows_in_summary(out: Outputs) -> list[Row]:
    """Release 0.2.0 recorded no rows, so only its summary tells which scores it wrote."""
    text = out.summary.read_text("utf-8", "replace") if out.summary.is_file() else ""
    return [
        Row(student=html.unescape(name), page=unquote(page), score=float(score) if score else None)
        for page, name, score in _SUMMARY_ROW.findall(text)
    ]
