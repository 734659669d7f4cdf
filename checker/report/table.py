"""Lays out a table for a terminal."""

from collections.abc import Sequence

from click import style, unstyle


def table_lines(titles: Sequence[str], rows: Sequence[Sequence[str]], left: int = 1) -> list[str]:
    """The titles, then a line for each row. Columns with no values are left out.

    The first `left` columns are set to the left, and the others, of numbers, to the right.
    """
    titles, rows = filled(titles, rows)
    columns = [_padded(each, n < left) for n, each in enumerate(zip(titles, *rows, strict=True))]
    lines = ["   ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
    return [style(line, dim=True) for line in lines[:1]] + lines[1:]


def filled(
    titles: Sequence[str], rows: Sequence[Sequence[str]]
) -> tuple[list[str], list[list[str]]]:
    """The table without its empty columns."""
    kept = [place for place in range(len(titles)) if any(row[place] for row in rows)]
    return [titles[place] for place in kept], [[row[place] for place in kept] for row in rows]


def _padded(column: Sequence[str], to_left: bool) -> list[str]:
    lengths = [len(unstyle(cell)) for cell in column]
    width = max(lengths)
    gaps = (" " * (width - length) for length in lengths)
    return [cell + gap if to_left else gap + cell for cell, gap in zip(column, gaps, strict=True)]
