"""What the trace of one run shows: how much the search still climbs, and when it stops moving."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import fmean

from checker.judge.trace import ACCEPTED, BEST, COST, Trace

PARTS = 5  # that a run is cut into; the last is its end
NO_UPHILL = 0.0005  # a share of uphill moves accepted that counts as none
# Differences of cost, as parts of the gap between the baseline and the best known.
TINY, NEGLIGIBLE, NOTICEABLE, LARGE = 0.001, 0.005, 0.03, 0.5


@dataclass(frozen=True)
class TracedRun:
    trace: Trace
    cost: float  # as the judge found it
    baseline: float
    best: float

    @property
    def gap(self) -> float:
        """The unit in which costs are compared, which makes the rules the same on any problem."""
        return self.baseline - self.best

    @cached_property
    def costs(self) -> list[float]:
        return self.trace.values(COST)

    @property
    def lowest(self) -> float:
        """The lowest cost that the program says it reached."""
        return min(self.costs + self.trace.values(BEST), default=self.cost)

    @property
    def end(self) -> list[float]:
        return self.costs[-max(3, len(self.costs) // PARTS) :]

    @cached_property
    def is_on_the_judges_scale(self) -> bool:
        """A program may count in other units, or from its starting cost. That is no mistake."""
        costs = self.costs or self.trace.values(BEST)
        if not costs or costs[0] == 0 or max(costs) < self.best / 2 or self.best <= 0:
            return False
        from_the_baseline = abs(self.baseline + self.lowest - self.cost) <= NOTICEABLE * self.gap
        return not from_the_baseline and min(costs) < 20 * max(self.cost, self.baseline)

    @cached_property
    def own_gap(self) -> float:
        """What stands for the gap among the program's own costs."""
        if self.is_on_the_judges_scale or not self.costs:
            return self.gap
        return min(self.gap, max(self.costs) - min(self.costs))

    @cached_property
    def rates(self) -> list[float]:
        """The shares of uphill moves accepted, smoothed; none if they cannot be shares."""
        rates = self.trace.values(ACCEPTED)
        if rates and rates[0] in (0, 1):  # a line before the first move has a made-up share
            rates = rates[1:]
        if len(rates) <= 3 or not all(0 <= rate <= 1 for rate in rates):
            return []
        size = 1 + len(rates) // 40
        return [fmean(rates[i : i + size]) for i in range(len(rates) - size + 1)]

    @property
    def ever_climbs(self) -> bool:
        """By enough to matter beside all that the cost falls."""
        span = max(self.costs, default=0) - min(self.costs, default=0)
        least = max(TINY * self.own_gap, NEGLIGIBLE * span)
        return any(b - a > least for a, b in pairwise(self.costs))

    @property
    def settles(self) -> bool:
        """Whether at the end the cost climbs by little, or by far less than it used to."""
        size = len(self.end)
        parts = (self.costs[i : i + size] for i in range(0, len(self.costs), size or 1))
        most = max(map(mean_climb, parts), default=0)
        return mean_climb(self.end) <= max(NEGLIGIBLE * self.own_gap, most / 10)

    @property
    def stalls(self) -> bool:
        """Whether at the end the cost no longer falls by much."""
        return not self.end or self.end[0] - self.end[-1] <= NOTICEABLE * self.own_gap

    @property
    def frozen_part(self) -> float:
        """The part of the run, up to its end, in which the search no longer moved."""
        curve = self.trace.curve(COST)
        # Where no uphill move is accepted, a last small gain of the descent changes nothing.
        still = (NOTICEABLE if self.rates else TINY) * self.own_gap
        moves = [x for x, cost in curve if abs(cost - curve[-1][1]) > still]
        if self.rates:
            moves += [x for x, rate in self.trace.curve(ACCEPTED) if rate > NO_UPHILL]
        places = [x for x, _y in curve or self.trace.curve(ACCEPTED)]
        if not places or places[0] == places[-1]:
            return 0.0
        return (places[-1] - max(moves, default=places[0])) / (places[-1] - places[0])


def mean_climb(costs: list[float]) -> float:
    """The mean rise from one line to the next."""
    return fmean([max(0.0, b - a) for a, b in pairwise(costs)] or [0.0])


def cooled_to(values: list[float]) -> float:
    """The lowest value once they have been high. A search that reheats may stop at any point."""
    highest = max(values, default=0.0)
    heated = next((i for i, value in enumerate(values) if value >= highest / 2), 0)
    return min(values[heated:], default=0.0)
