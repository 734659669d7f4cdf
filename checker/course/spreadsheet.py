"""A table as a CSV file that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain

from checker.report.escape import visible

Cell = str | float | None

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


def _cell(value: Cell, point: str) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return _FORMULA.sub(r"\1'", visible(value))
    return f"{value:z.{DECIMALS}f}".rstrip("0").rstrip(".").replace(".", point)
