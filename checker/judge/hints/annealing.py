"""The rules of thumb for annealing, applied to the trace of one run.

Costs are measured in gaps: a gap is the baseline's cost less the best known. That makes the rules
the same on every problem. Each threshold leaves a wide margin, so that a search that is merely not
perfect gets no diagnosis.
"""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from statistics import fmean, pstdev

from checker.judge.trace import ACCEPTED, BEST, COST, TEMPERATURE, Trace

FEWEST_LINES = 8
END = 0.1  # the part of a run that counts as its end
# Shares of uphill moves accepted. The rule of thumb is a third at the start and hardly any at the
# end, but good searches on the course's problems start from a twentieth.
COLD, HOT, FROZEN, BLIND = 0.01, 0.04, 0.0005, 0.9
FROZEN_PART = 0.6  # of a run
NOTICEABLE = 0.03  # gaps


class Fault(Enum):
    COST_DISAGREES = auto()
    BEST_NOT_KEPT = auto()
    ACCEPTS_EVERYTHING = auto()
    HOT_END = auto()
    COLD_START = auto()
    FROZEN = auto()


@dataclass(frozen=True)
class TracedRun:
    trace: Trace
    cost: float  # as the judge found it
    baseline: float
    best: float

    @property
    def gap(self) -> float:
        return self.baseline - self.best

    @property
    def lowest(self) -> float:
        """The lowest cost that the program says it reached."""
        return min(self.trace.values(COST) + self.trace.values(BEST), default=self.cost)

    def end(self, key: str) -> list[float]:
        values = self.trace.values(key)
        return values[-max(4, round(END * len(values))) :]

    def rates(self) -> list[float]:
        """The shares of uphill moves accepted. The first line may come before any move."""
        rates = self.trace.values(ACCEPTED)[1:]
        return rates if all(0 <= rate <= 1 for rate in rates) else []

    def frozen_part(self) -> float:
        """The part of the run, up to its end, in which the search no longer moved."""
        curve = self.trace.curve(COST)
        moves = [x for (_x, a), (x, b) in pairwise(curve) if abs(a - b) > 0.001 * self.gap]
        if self.rates():
            moves += [x for x, rate in self.trace.curve(ACCEPTED) if rate > FROZEN]
        places = [x for x, _y in curve or self.trace.curve(ACCEPTED)]
        if len(places) < FEWEST_LINES:
            return 0.0
        return (places[-1] - max(moves, default=places[0])) / (places[-1] - places[0])


def faults(run: TracedRun) -> set[Fault]:
    lines = max(map(len, run.trace.columns.values()))
    if lines < FEWEST_LINES or run.gap <= 0:
        return set()
    if _cost_disagrees(run):  # then its other numbers cannot be trusted either
        return {Fault.COST_DISAGREES}
    if run.cost - run.best <= NOTICEABLE * run.gap:
        return set()
    found = {Fault.BEST_NOT_KEPT} if _best_not_kept(run) else set()
    if (run.rates() or run.trace.values(TEMPERATURE)) and (fault := _schedule_fault(run)):
        found.add(fault)
    return found


def _cost_disagrees(run: TracedRun) -> bool:
    costs = run.trace.values(COST) or run.trace.values(BEST)
    # A program may count from its starting cost, or in other units. That is no mistake.
    if not costs or max(costs) < run.best or min(costs) > 20 * abs(max(run.cost, run.baseline)):
        return False
    margin = NOTICEABLE * run.gap
    if run.cost - run.lowest > margin:  # it claims more than it printed
        end = run.end(COST) or [run.lowest]
        return run.cost > max(end) + 3 * pstdev(end) + margin
    # A last descent after the trace may gain much, but it does not follow a cost that has risen.
    return run.lowest - run.cost > margin and costs[-1] - run.lowest > 2 * run.gap + costs[0] / 2


def _best_not_kept(run: TracedRun) -> bool:
    on_the_judges_scale = run.lowest >= run.best - NOTICEABLE * run.gap
    return on_the_judges_scale and run.cost - run.lowest > NOTICEABLE * run.gap


def _schedule_fault(run: TracedRun) -> Fault | None:
    rates, costs, end = run.rates(), run.trace.values(COST), run.end(COST)
    rises = sum(b - a > 0.001 * run.gap for a, b in pairwise(costs))
    still_bouncing = len(end) > 1 and pstdev(end) > 0.005 * run.gap and end != sorted(end)[::-1]
    if len(rates) >= FEWEST_LINES - 1:
        # Reheating is no fault, so it is the coldest and the hottest stretch that count.
        stretches = [fmean(rates[i : i + 3]) for i in range(len(rates) - 2)]
        if min(stretches) > BLIND or stretches[-1] > BLIND:
            return Fault.ACCEPTS_EVERYTHING
        if min(stretches) > HOT and (still_bouncing or not costs):
            return Fault.HOT_END
        if max(rates) < COLD and run.frozen_part() > 0:
            return Fault.COLD_START
    elif still_bouncing and min(costs) > run.baseline:
        return Fault.HOT_END
    if run.frozen_part() > FROZEN_PART and (rates or rises):
        return Fault.FROZEN
    if not rates and not rises and run.frozen_part() > 0.85:
        return Fault.COLD_START
    return None
