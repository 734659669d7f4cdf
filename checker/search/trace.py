"""An account of a search's progress: lines such as `trace step=1000 cost=410 T=3.2 state=2 1 3`."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from checker.goal import Goal
from checker.message import Text
from sandbox.runner.wire import LONGEST_STATE_LINE, STATE_START

MOST_ROWS, MOST_KEYS, MOST_STATES = 500, 12, 210
LONGEST_SHOWN = 1000  # bytes of a state, where the error stream is shown as text
# The keys that Sokol understands. Any other key with a number is only plotted.
STEP, COST, BEST, TEMPERATURE, ACCEPTED = "step", "cost", "best", "T", "accepted"
MEAN, DIVERSITY = "mean", "diversity"  # of a population
_SPELLINGS = {
    key.lower(): key for key in (STEP, COST, BEST, TEMPERATURE, ACCEPTED, MEAN, DIVERSITY)
}

_LINE = re.compile(rb"^(?:(%s)(.*)|(trace .{0,1000})$)\n?" % STATE_START, re.M)
_LONG_STATE = re.compile(rb"^(%s.{%d}).+" % (STATE_START, LONGEST_SHOWN), re.M)
# Spaces may follow the sign, as after print("cost=", cost) or in columns.
_PAIR = re.compile(r"\b([^\W\d]\w{0,23}) ?= {0,40}(?:np\.\w+\()?([-+]?[\d.]+(?:[eE][-+]?\d+)?)(%?)")

Row = dict[str, float]
Item = TypeVar("Item")


@dataclass(frozen=True)
class State:
    """A solution that a trace line ended with."""

    step: float  # the state's number, if its line has no step
    row: Mapping[str, float]  # the line's numbers
    text: str | None  # as an output would be; None if it is too long, empty or not UTF-8


@dataclass(frozen=True)
class Frame:
    """A state with the judge's word on it."""

    step: float
    cost: float | None  # the judge's; None for an invalid state
    claimed: float | None = None  # the `cost` on the program's line
    claimed_best: float | None = None  # the `best` on it
    state: str = ""  # empty once the result is stored
    message: Text = ""  # why the validator rejected it
    is_score: bool = False  # the validator gives no cost, so `cost` holds its score


@dataclass(frozen=True)
class Trace:
    """At most MOST_ROWS of the lines, evenly spaced, with the first, the last and the cheapest."""

    # Each key's values, one for each line; None where a line did not have the key.
    columns: Mapping[str, tuple[float | None, ...]]
    states: tuple[State, ...] = ()  # at most MOST_STATES, evenly spaced
    goal: Goal = Goal.MIN

    def as_costs(self) -> "Trace":
        """The same search, told in numbers of which the lower is better."""

        def turned(key: str, number: float) -> float:
            return self.goal.cost(number) if key in (COST, BEST, MEAN) else number

        columns = {
            key: tuple(None if number is None else turned(key, number) for number in column)
            for key, column in self.columns.items()
        }
        states = (replace(s, row={k: turned(k, n) for k, n in s.row.items()}) for s in self.states)
        return Trace(columns, tuple(states))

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
        """The program's own `best` if it prints one, or else the best `cost` up to each line."""
        best, curve = self.goal.cost(math.inf), []
        for x, y in self.curve(BEST) or self.curve(COST):
            curve.append((x, best := self.goal.best((best, y))))
        return curve


def read_trace(errors: bytes, goal: Goal = Goal.MIN) -> Trace | None:
    """The trace in a program's error stream, if it printed one."""
    if b"trace " not in errors:
        return None
    lines = _LINE.findall(errors)
    with_states = [(start, rest) for start, rest, _plain in lines if start]
    states = [_state(n, *line) for n, line in spaced([*enumerate(with_states, 1)], MOST_STATES)]
    # The sandbox has thinned a flood already; this bounds the work whatever it lets through.
    rows = [row for line in spaced(lines, 8 * MOST_ROWS) if (row := _row(line[0] or line[2]))]
    rows = rows or [{STEP: state.step} for state in states]
    if not rows:
        return None
    costs = [goal.cost(row[COST]) if COST in row else math.inf for row in rows]
    cheapest = costs.index(min(costs))
    rows = [rows[i] for i in sorted({*spaced(range(len(rows)), MOST_ROWS - 1), cheapest})]
    found = dict.fromkeys(key for row in rows for key in row)
    keys = sorted(found, key=lambda key: key not in _SPELLINGS.values())[:MOST_KEYS]
    return Trace({key: tuple(row.get(key) for row in rows) for key in keys}, tuple(states), goal)


def without_trace(errors: bytes) -> bytes:
    return _LINE.sub(b"", errors)


def with_short_states(errors: bytes) -> bytes:
    return _LONG_STATE.sub(rb"\1...", errors) if b"state=" in errors else errors


def _state(number: int, start: bytes, rest: bytes) -> State:
    row, text = _row(start), ""
    if len(start) + len(rest) < LONGEST_STATE_LINE:
        with suppress(UnicodeDecodeError):
            text = "\n".join(line.strip() for line in rest.decode().split("\\n")).rstrip()
    return State(row.get(STEP, number), row, f"{text}\n" if text else None)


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


def spaced(items: Sequence[Item], most: int) -> Sequence[Item]:
    """At most this many items, evenly spaced, with the first and the last."""
    if len(items) <= most:
        return items
    return [items[i * (len(items) - 1) // (most - 1)] for i in range(most)]
