"""Says what the traces of a search show, by the rules of thumb for annealing.

The textbook rule is that a third of uphill moves are accepted at the start, and hardly any at the
end. But that share depends on the moves: a good search for a tour starts from a hundredth. So each
rule also asks how the cost behaves, and leaves a wide margin for a search that is just not ideal.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import fmean

from checker.findings import Finding
from checker.search.trace import ACCEPTED, BEST, COST, TEMPERATURE, Trace

PARTS = 5  # that a run is cut into; the last is its end
NO_UPHILL = 0.0005  # a share of uphill moves accepted that counts as none
# Differences of cost, as parts of the gap between the baseline and the best known.
TINY, NEGLIGIBLE, NOTICEABLE, LARGE = 0.001, 0.005, 0.03, 0.5
FEWEST_LINES = 8
# Shares of uphill moves accepted.
HARDLY_ANY, SOME, FEW_FOR_A_START, MANY = 0.01, 0.03, 0.08, 0.25
FROZEN_PART = 0.6  # of a run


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


def diagnose(runs: Mapping[str, TracedRun]) -> Iterator[Finding]:
    """The faults that most of the runs show. `runs` are by case."""
    found = {case: _faults(run) for case, run in runs.items()}
    for code in ("cost_disagrees", "best_not_kept", "too_hot", "too_cold", "frozen"):
        cases = [case for case in runs if code in found[case]]
        if 2 * len(cases) > len(runs):
            yield Finding(code, numbers=_numbers(code, runs[cases[0]]), case=cases[0])


def _numbers(code: str, run: TracedRun) -> dict[str, float]:
    match code:
        case "cost_disagrees":
            return {"last": run.costs[-1] if run.costs else run.lowest, "cost": run.cost}
        case "best_not_kept":
            return {"lowest": run.lowest, "cost": run.cost}
        case "too_hot" if run.rates:
            return {"accepted": round(100 * cooled_to(run.rates))}
        case "frozen":
            return {"frozen": round(100 * run.frozen_part)}
    return {}


def _faults(run: TracedRun) -> set[str]:
    if max(map(len, run.trace.columns.values())) < FEWEST_LINES or run.gap <= 0:
        return set()
    comparable = run.is_on_the_judges_scale
    if _cost_climbs_as_it_cools(run) or (comparable and _cost_disagrees(run)):
        return {"cost_disagrees"}  # then its other numbers cannot be trusted either
    if run.cost - run.best <= NEGLIGIBLE * run.gap:
        return set()
    lost_the_best = comparable and run.cost - run.lowest > NOTICEABLE * run.gap
    found = {"best_not_kept"} if lost_the_best else set()
    if run.rates:
        fault = _fault_by_rates(run)
    else:  # with no temperature either, it may be any kind of search
        fault = _fault_by_costs(run) if run.trace.values(TEMPERATURE) else None
    return found | {fault} if fault else found


def _cost_climbs_as_it_cools(run: TracedRun) -> bool:
    """A true cost ends well below its peak once the search has cooled. One that drifts does not."""
    heat = run.rates or run.trace.values(TEMPERATURE)
    if not (run.costs and heat and heat[-1] < max(heat) / 5):
        return False
    risen, last = run.costs[-1] - min(run.costs), run.costs[-1]
    return risen > LARGE * run.gap and max(run.costs) - last < risen / 20 and last > run.cost


def _cost_disagrees(run: TracedRun) -> bool:
    margin, end = NOTICEABLE * run.gap, run.end or [run.lowest]
    if run.lowest < run.best - margin and run.lowest < run.cost - margin:
        return True
    # A cost among the trace's last ones is the last state's, which is a best state not kept.
    if run.cost > max(end) + 4 * mean_climb(end) + margin:
        return True
    # The printed state may be the starting one, or come from a descent after the trace has ended.
    unexplained = run.cost != run.baseline and run.lowest - run.cost > LARGE * run.gap
    far_and_cooled = (
        run.lowest - run.cost > 3 * run.gap and max(run.rates[-1:], default=1) < FEW_FOR_A_START
    )
    return unexplained and bool(run.costs) and (far_and_cooled or (run.settles and run.stalls))


def _fault_by_rates(run: TracedRun) -> str | None:
    final_rate, temperatures = cooled_to(run.rates), run.trace.values(TEMPERATURE)
    hardly_cools = cooled_to(temperatures) > max(temperatures, default=0) / 3
    if final_rate > MANY or ((final_rate > SOME or hardly_cools) and not run.settles):
        return "too_hot"
    highest = max(run.rates)
    only_descends = highest < HARDLY_ANY and not run.ever_climbs and (run.stalls or highest == 0)
    stuck_above_baseline = highest < FEW_FOR_A_START and run.stalls and run.cost > run.baseline
    # Costs that are not whole have rises so tiny that they pass at any temperature.
    icy = max(temperatures, default=1) < TINY * min(1, run.gap / 10) and not run.ever_climbs
    if only_descends or stuck_above_baseline or (icy and highest < FEW_FOR_A_START):
        return "too_cold"
    return "frozen" if run.frozen_part > FROZEN_PART else None


def _fault_by_costs(run: TracedRun) -> str | None:
    temperatures = run.trace.values(TEMPERATURE)
    hottest, coldest = max(temperatures), min(temperatures)
    if not run.settles and cooled_to(temperatures) > hottest / 10:
        return "too_hot"
    if run.frozen_part <= FROZEN_PART:
        return None
    if run.ever_climbs or coldest < hottest / 1e5:
        return "frozen"
    # A cost that never climbs may be the best so far, so it takes more to call the search cold.
    return "too_cold" if run.frozen_part > 0.8 or hottest < TINY * run.gap else None
