"""CSV files that a spreadsheet opens as they were meant, and that one has saved."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain

from checker.report.escape import visible
from checker.submission.text import as_text

Cell = str | float | Decimal | None  # a float is rounded, and a Decimal is not

DECIMALS = 4
# Where a cell could begin: Excel splits lines at its own region's separator, whatever ours is.
_FORMULA = re.compile(r"""((?:^|[,;\t\n])[ "]*)(?=[=+@＝＋－＠-])""")


def spreadsheet(
    header: Sequence[str], rows: Iterable[Sequence[Cell]], *, semicolons: bool = False
) -> bytes:
    """UTF-8 with the mark by which Excel knows it. Text that looks like a formula gets a `'`.

    `semicolons` is for regions that write a decimal comma, where Excel expects both.
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if semicolons else ",")
    for row in chain([header], rows):
        writer.writerow(_cell(value, "," if semicolons else ".") for value in row)
    return text.getvalue().encode("utf-8-sig")


def readings(data: bytes) -> Iterator[list[tuple[int, list[str]]]]:
    """With each separator that fits: the rows that hold a word, and their numbers in the file."""
    text = unicodedata.normalize("NFC", as_text(data))  # macOS splits letters such as й in two
    # Moodle's worksheet holds each student's whole online text in one cell.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    for separator in ",;\t|":
        file = io.StringIO(text, newline="")
        try:
            rows = list(csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            continue
        yield [(n, row) for n, row in enumerate(rows, 1) if any(map(str.isalnum, "".join(row)))]


def _cell(value: Cell, point: str) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return _FORMULA.sub(r"\1'", visible(value))
    if isinstance(value, Decimal):
        return str(value).replace(".", point)
    return f"{value:z.{DECIMALS}f}".rstrip("0").rstrip(".").replace(".", point)
