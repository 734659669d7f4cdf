"""What the trace of an annealer shows.

The textbook rule is that a third of uphill moves are accepted at the start, and hardly any at the
end. But that share depends on the moves: a good search for a tour starts from a hundredth. So each
rule also asks how the cost behaves, and leaves a wide margin for a search that is just not ideal.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, variance

from checker.findings import Finding
from checker.search.run import (
    FEWEST_LINES,
    NEGLIGIBLE,
    NOTICEABLE,
    TINY,
    Run,
    mean_climb,
    part,
    percent,
)
from checker.search.trace import ACCEPTED, COST, TEMPERATURE

# Shares of uphill moves accepted.
NO_UPHILL, HARDLY_ANY, SOME, FEW_FOR_A_START, MANY = 0.0005, 0.01, 0.03, 0.08, 0.25
FROZEN_PART = 0.6  # of a run


def annealing_fault(run: Run) -> Finding | None:
    """With neither a temperature nor shares accepted, it may be any kind of search."""
    rates, temperatures = _rates(run), run.trace.values(TEMPERATURE)
    if max(len(run.trace.values(ACCEPTED)), len(temperatures)) < FEWEST_LINES:
        return None
    if (place := run.multiplies_by_temperature) and (found := _hot_and_cold(run, TEMPERATURE)):
        # Its chances may all be too small to show, but they rise for certain if T falls.
        falls = temperatures[0] > temperatures[-1]
        return Finding("acceptance_rule", numbers=found[2], place=place) if falls else None
    if rates:
        return _rates_rise(run) or _fault_by_rates(run, rates)
    if temperatures and run.costs:
        return _climbs_grow(run) or _fault_by_costs(run)
    return None


def _hot_and_cold(run: Run, key: str) -> tuple[list[float], list[float], dict[str, float]] | None:
    """The key's values in the hottest and the coldest third, if their temperatures differ much."""
    columns = (run.trace.columns.get(name, ())[1:] for name in (TEMPERATURE, key))
    rows = [(t, v) for t, v in zip(*columns, strict=False) if t is not None and v is not None]
    rows.sort(key=lambda row: -row[0])
    if (third := len(rows) // 3) < 2:
        return None
    (hot, when_hot), (cold, when_cold) = (
        zip(*r, strict=True) for r in (rows[:third], rows[-third:])
    )
    if fmean(hot) <= 2 * fmean(cold):
        return None
    return list(when_hot), list(when_cold), {"hot": hot[0], "cold": cold[-1]}


def _rates_rise(run: Run) -> Finding | None:
    # If the cost calms down, `accepted` must count something else.
    if not (found := _hot_and_cold(run, ACCEPTED)) or (_ever_climbs(run) and _calms_down(run)):
        return None
    hot, cold, numbers = found
    before, after = fmean(hot), fmean(cold)
    noise = math.sqrt((variance(hot) + variance(cold)) / len(hot))
    odds_grow = after * (1 - before) > 1.5 * before * (1 - after)
    if not odds_grow or after - before <= max(3 * noise, 4 * NO_UPHILL):
        return None
    shares = {"accepted_hot": percent(before), "accepted_cold": percent(after)}
    return Finding("acceptance_rule", numbers=numbers | shares)


def _climbs_grow(run: Run) -> Finding | None:
    """A cost that rises only once it is cold, and far, shows the same with no shares printed."""
    temperatures, found = run.trace.values(TEMPERATURE), _hot_and_cold(run, COST)
    if not found or temperatures != sorted(temperatures, reverse=True):
        return None
    hot, cold = (mean_climb(part(run.costs, *third)) for third in ((0, 1 / 3), (2 / 3, 1)))
    left_the_best = fmean(run.end) - run.lowest > max(5 * cold, 5 * NOTICEABLE * run.own_gap)
    if not (cold > 5 * hot and left_the_best):
        return None
    return Finding("acceptance_rule", numbers=found[2])


def _fault_by_rates(run: Run, rates: Sequence[float]) -> Finding | None:
    final_rate, temperatures = _cooled_to(rates), run.trace.values(TEMPERATURE)
    hardly_cools = _cooled_to(temperatures) > max(temperatures, default=0) / 3
    if final_rate > MANY or ((final_rate > SOME or hardly_cools) and not _settles(run)):
        return Finding("too_hot", numbers={"accepted": percent(final_rate)})
    highest, climbs, stalls = max(rates), _ever_climbs(run), _stalls(run)
    # A trace of few lines can miss the climbs of a hot start, so it must show a lower rate.
    cold_rate = HARDLY_ANY if len(rates) > 2 * FEWEST_LINES else NO_UPHILL
    only_descends = highest < cold_rate and not climbs and (stalls or highest == 0)
    stuck_above_baseline = highest < FEW_FOR_A_START and stalls and run.cost > run.baseline
    # Costs that are not whole have rises so tiny that they pass at any temperature.
    icy = max(temperatures, default=1) < TINY * min(1, run.gap / 10) and not climbs
    if only_descends or stuck_above_baseline or (icy and highest < FEW_FOR_A_START):
        return Finding("too_cold", numbers={"most_accepted": percent(highest)})
    frozen = _frozen_part(run, rates)
    return Finding("frozen", numbers={"frozen": percent(frozen)}) if frozen > FROZEN_PART else None


def _fault_by_costs(run: Run) -> Finding | None:
    temperatures = run.trace.values(TEMPERATURE)
    hottest, coldest = max(temperatures), min(temperatures)
    if not _settles(run) and _cooled_to(temperatures) > hottest / 10:
        return Finding("too_hot", numbers={"last_climb": mean_climb(run.end)})
    if (frozen := _frozen_part(run, ())) <= FROZEN_PART:
        return None
    if _ever_climbs(run) or coldest < hottest / 1e5:
        return Finding("frozen", numbers={"frozen": percent(frozen)})
    # A cost that never climbs may be the best so far, so it takes more to call the search cold.
    if frozen > 0.8 or hottest < TINY * run.gap:
        return Finding("too_cold", numbers={"unchanged_part": percent(frozen)})
    return None


def _rates(run: Run) -> list[float]:
    """The shares of uphill moves accepted, smoothed; none if they cannot be shares."""
    rates = run.trace.values(ACCEPTED)
    if rates and rates[0] in (0, 1):  # a line before the first move has a made-up share
        rates = rates[1:]
    if len(rates) <= 3 or not all(0 <= rate <= 1 for rate in rates):
        return []
    size = 1 + len(rates) // 40
    return [fmean(rates[i : i + size]) for i in range(len(rates) - size + 1)]


def _cooled_to(values: Sequence[float]) -> float:
    """The lowest value once they have been high. A search that reheats may stop at any point."""
    highest = max(values, default=0.0)
    heated = next((i for i, value in enumerate(values) if value >= highest / 2), 0)
    return min(values[heated:], default=0.0)


def _ever_climbs(run: Run) -> bool:
    """By enough to matter beside all that the cost falls."""
    span = max(run.costs, default=0) - min(run.costs, default=0)
    least = max(TINY * run.own_gap, NEGLIGIBLE * span)
    return any(b - a > least for a, b in pairwise(run.costs))


def _calms_down(run: Run) -> bool:
    """Whether at the end the cost climbs by far less than it used to."""
    size = len(run.end)
    parts = (run.costs[i : i + size] for i in range(0, len(run.costs), size or 1))
    return mean_climb(run.end) <= max(map(mean_climb, parts), default=0) / 10


def _settles(run: Run) -> bool:
    return _calms_down(run) or mean_climb(run.end) <= NEGLIGIBLE * run.own_gap


def _stalls(run: Run) -> bool:
    """Whether at the end the cost no longer falls by much."""
    return not run.end or run.end[0] - run.end[-1] <= NOTICEABLE * run.own_gap


def _frozen_part(run: Run, rates: Sequence[float]) -> float:
    """The part of the run, up to its end, in which the search no longer moved."""
    curve = run.trace.curve(COST)
    # Where no uphill move is accepted, a last small gain of the descent changes nothing.
    still = (NOTICEABLE if rates else TINY) * run.own_gap
    moves = [x for x, cost in curve if abs(cost - curve[-1][1]) > still]
    if rates:
        moves += [x for x, rate in run.trace.curve(ACCEPTED) if rate > NO_UPHILL]
    places = [x for x, _y in curve or run.trace.curve(ACCEPTED)]
    if not places or places[0] == places[-1]:
        return 0.0
    return (places[-1] - max(moves, default=places[0])) / (places[-1] - places[0])
