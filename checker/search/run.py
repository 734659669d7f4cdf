"""One run of a search: its traces and frames, beside what the judge knows of the case."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from math import isclose
from statistics import fmean

from checker.findings import Place
from checker.search.trace import BEST, COST, Frame, Trace

FEWEST_LINES = 8  # of a trace that anything is read from
# Differences of cost, as parts of the gap between the baseline and the best known.
TINY, NEGLIGIBLE, NOTICEABLE, LARGE = 0.001, 0.005, 0.03, 0.5


@dataclass(frozen=True)
class Run:
    cost: float  # of the output, as the judge found it
    baseline: float
    best: float
    trace: Trace  # the program's own, which may be empty
    validator_trace: Trace | None = None
    frames: Sequence[Frame] = ()
    time_used: float = 1.0  # the share of the limit that the program's slowest case took
    multiplies_by_temperature: Place | None = None  # the line that has exp(-Δ * T)

    @property
    def gap(self) -> float:
        """The unit in which costs are compared, which makes the rules the same on any problem."""
        return self.baseline - self.best

    @property
    def shortfall(self) -> float:
        """0 at the best known cost, and 1 at the baseline."""
        return (self.cost - self.best) / self.gap

    def lower_is_better(self, key: str) -> list[float]:
        """The program's costs under this key, negated if it counts a value that rises."""
        return [self._sign * value for value in self.trace.values(key)]

    @cached_property
    def _sign(self) -> int:
        if (records := self.trace.values(BEST)) and records[0] != records[-1]:
            return 1 if records[-1] < records[0] else -1
        costs = self.trace.values(COST) or [self.cost]
        return -1 if abs(-max(costs) - self.cost) < abs(min(costs) - self.cost) / 10 else 1

    @cached_property
    def costs(self) -> list[float]:
        return self.lower_is_better(COST)

    @cached_property
    def records(self) -> list[float]:
        """The lowest cost so far at each line, by the program's own account."""
        return list(accumulate(self.lower_is_better(BEST) or self.costs, min))

    @property
    def lowest(self) -> float:
        return min(self.costs + self.records, default=self.cost)

    @property
    def end(self) -> list[float]:
        """The costs of the last fifth."""
        return self.costs[-max(3, len(self.costs) // 5) :]

    @cached_property
    def costed_frames(self) -> list[Frame]:
        """Those with both costs. An invalid state has none, so a penalty on it is no fault."""
        return [f for f in self.frames if f.cost is not None and f.claimed is not None]

    @cached_property
    def is_on_the_judges_scale(self) -> bool:
        """A program may count in other units, or from its starting cost. That is no mistake."""
        pairs = [(abs(f.cost), abs(f.claimed)) for f in self.costed_frames if f.cost and f.claimed]
        if pairs[1:] and not any(isclose(*pair, rel_tol=0.01) for pair in pairs):
            return False
        costs = self.costs or self.records
        if self.best < 0:  # a value to maximise, which may well start from 0
            return bool(costs) and 2 * self.best < self.lowest < self.cost / 2
        if not costs or costs[0] == 0 or max(costs) < self.best / 2 or self.best == 0:
            return False
        from_the_baseline = abs(self.baseline + self.lowest - self.cost) <= NOTICEABLE * self.gap
        return not from_the_baseline and min(costs) < 20 * max(self.cost, self.baseline)

    @cached_property
    def own_gap(self) -> float:
        """What stands for the gap among the program's own costs."""
        if self.is_on_the_judges_scale or not self.costs:
            return self.gap
        return min(self.gap, max(self.costs) - min(self.costs))


def part(values: Sequence[float], start: float, stop: float) -> Sequence[float]:
    """Those between two shares of the run; at least one, if there are any."""
    first = min(int(start * len(values)), len(values) - 1)
    return values[first : max(first + 1, int(stop * len(values)))]


def mean_climb(costs: Sequence[float]) -> float:
    """The mean rise from one line to the next."""
    return fmean([max(0.0, b - a) for a, b in pairwise(costs)] or [0.0])


def percent(share: float) -> float:
    return round(100 * share, 0 if 0.1 <= share <= 0.9 else 1)
