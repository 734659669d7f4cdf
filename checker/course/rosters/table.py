"""Finds the table in a CSV file, whatever its encoding, separator and title lines."""

from collections.abc import Iterator
from dataclasses import dataclass

from checker.course.rosters.columns import Platform, find_columns
from checker.course.spreadsheet import readings
from checker.errors import InputError
from sokol_i18n import _

LARGEST_BYTES = 32 << 20
HEADER_WITHIN_ROWS = 30
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_IDENTIFYING = {"login", "email", "id", "platform", "full", "last"}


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
