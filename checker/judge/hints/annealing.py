"""The rules of thumb for annealing, applied to the trace of one run.

The textbook rule is that a third of uphill moves are accepted at the start, and hardly any at the
end. But that share depends on the moves: a good search for a tour starts from a hundredth. So each
rule also asks how the cost behaves, and leaves a wide margin for a search that is just not ideal.
"""

from enum import Enum, auto

from checker.judge.hints.traced_run import (
    LARGE,
    NEGLIGIBLE,
    NOTICEABLE,
    TINY,
    TracedRun,
    cooled_to,
    mean_climb,
)
from checker.judge.trace import TEMPERATURE

FEWEST_LINES = 8
# Shares of uphill moves accepted.
COLD, COOL, WARM, HOT, EVERY_MOVE = 0.01, 0.08, 0.03, 0.25, 0.9
FROZEN_PART = 0.6  # of a run


class Fault(Enum):
    COST_DISAGREES = auto()
    BEST_NOT_KEPT = auto()
    ACCEPTS_EVERYTHING = auto()
    HOT_END = auto()
    COLD_START = auto()
    FROZEN = auto()


def faults(run: TracedRun) -> set[Fault]:
    if max(map(len, run.trace.columns.values())) < FEWEST_LINES or run.gap <= 0:
        return set()
    comparable = run.is_on_the_judges_scale
    if _cost_climbs_as_it_cools(run) or (comparable and _cost_disagrees(run)):
        return {Fault.COST_DISAGREES}  # then its other numbers cannot be trusted either
    if run.cost - run.best <= NEGLIGIBLE * run.gap:
        return set()
    lost_the_best = comparable and run.cost - run.lowest > NOTICEABLE * run.gap
    found = {Fault.BEST_NOT_KEPT} if lost_the_best else set()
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
    far_and_cooled = run.lowest - run.cost > 3 * run.gap and max(run.rates[-1:], default=1) < COOL
    return unexplained and bool(run.costs) and (far_and_cooled or (run.settles and run.stalls))


def _fault_by_rates(run: TracedRun) -> Fault | None:
    final_rate, temperatures = cooled_to(run.rates), run.trace.values(TEMPERATURE)
    hardly_cools = cooled_to(temperatures) > max(temperatures, default=0) / 3
    if final_rate > EVERY_MOVE:
        return Fault.ACCEPTS_EVERYTHING
    if final_rate > HOT or ((final_rate > WARM or hardly_cools) and not run.settles):
        return Fault.HOT_END
    highest = max(run.rates)
    only_descends = highest < COLD and not run.ever_climbs and (run.stalls or highest == 0)
    stuck_above_baseline = highest < COOL and run.stalls and run.cost > run.baseline
    # Costs that are not whole have rises so tiny that they pass at any temperature.
    icy = max(temperatures, default=1) < TINY * min(1, run.gap / 10) and not run.ever_climbs
    if only_descends or stuck_above_baseline or (icy and highest < COOL):
        return Fault.COLD_START
    return Fault.FROZEN if run.frozen_part > FROZEN_PART else None


def _fault_by_costs(run: TracedRun) -> Fault | None:
    temperatures = run.trace.values(TEMPERATURE)
    hottest, coldest = max(temperatures), min(temperatures)
    if not run.settles and cooled_to(temperatures) > hottest / 10:
        return Fault.HOT_END
    if run.frozen_part <= FROZEN_PART:
        return None
    if run.ever_climbs or coldest < hottest / 1e5:
        return Fault.FROZEN
    # A cost that never climbs may be the best so far, so it takes more to call the search cold.
    return Fault.COLD_START if run.frozen_part > 0.8 or hottest < TINY * run.gap else None
