"""A search's own account of its progress: lines such as `trace step=1000 cost=410 T=3.2`."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

MOST_ROWS, MOST_KEYS = 500, 12
# The keys that Sokol understands. Any other key with a number is only plotted.
STEP, COST, BEST, TEMPERATURE, ACCEPTED = "step", "cost", "best", "T", "accepted"
_SPELLINGS = {key.lower(): key for key in (STEP, COST, BEST, TEMPERATURE, ACCEPTED)}

_LINE = re.compile(rb"^trace (.{0,1000})$\n?", re.M)
# A space may follow the sign, as after print("cost=", cost).
_PAIR = re.compile(r"\b([^\W\d]\w{0,23}) ?= ?(?:np\.\w+\()?([-+]?[\d.]+(?:[eE][-+]?\d+)?)(%?)")

Row = dict[str, float]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Trace:
    """At most MOST_ROWS of the lines, evenly spaced, with the first, the last and the cheapest."""

    # Each key's values, one for each line; None where a line did not have the key.
    columns: Mapping[str, tuple[float | None, ...]]

    def values(self, key: str) -> list[float]:
        return [value for value in self.columns.get(key, ()) if value is not None]

    @property
    def has_steps(self) -> bool:
        """Whether every line has a step, and steps never go back, as they do on a restart."""
        steps = self.values(STEP)
        whole = bool(steps) and len(steps) == len(self.columns[STEP])
        return whole and steps == sorted(steps) and steps[0] < steps[-1]

    def curve(self, key: str) -> list[tuple[float, float]]:
        """The key's values against the step; without `has_steps`, against the line's number."""
        column = self.columns.get(key, ())
        places = self.values(STEP) if self.has_steps else range(1, len(column) + 1)
        return [(x, y) for x, y in zip(places, column, strict=False) if y is not None]

    def best_so_far(self) -> list[tuple[float, float]]:
        """The program's own `best` if it prints one, or else the lowest `cost` up to each line."""
        lowest, curve = math.inf, []
        for x, y in self.curve(BEST) or self.curve(COST):
            curve.append((x, lowest := min(lowest, y)))
        return curve


def read_trace(errors: bytes) -> Trace | None:
    """The trace in a program's error stream, if it printed one."""
    if b"trace " not in errors:
        return None
    lines = _LINE.findall(errors)
    # The sandbox has thinned a flood already; this bounds the work whatever it lets through.
    rows = [row for line in _spaced(lines, 8 * MOST_ROWS) if (row := _row(line))]
    if not rows:
        return None
    cheapest = min(range(len(rows)), key=lambda i: rows[i].get(COST, math.inf))
    rows = [rows[i] for i in sorted({*_spaced(list(range(len(rows))), MOST_ROWS - 1), cheapest})]
    found = dict.fromkeys(key for row in rows for key in row)
    keys = sorted(found, key=lambda key: key not in _SPELLINGS.values())[:MOST_KEYS]
    return Trace({key: tuple(row.get(key) for row in rows) for key in keys})


def without_trace(errors: bytes) -> bytes:
    return _LINE.sub(b"", errors)


def _row(line: bytes) -> Row:
    pairs = _PAIR.findall(line.decode(errors="replace"))
    written = {key for key, _number, _percent in pairs}
    row = {}
    for key, number, percent in pairs:
        try:
            value = float(number) / (100 if percent else 1)
        except ValueError:
            continue
        usual = _SPELLINGS.get(key.lower(), key)
        if math.isfinite(value):
            row[key if usual in written else usual] = value
    return row


def _spaced(items: list[Item], most: int) -> list[Item]:
    """At most this many items, evenly spaced, with the first and the last."""
    if len(items) <= most:
        return items
    return [items[i * (len(items) - 1) // (most - 1)] for i in range(most)]
