"""Says what the runs of a search show. A fault that explains the others is named alone."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from checker.findings import Finding
from checker.search import costs, population
from checker.search.annealing import annealing_fault
from checker.search.run import FEWEST_LINES, NEGLIGIBLE, NOTICEABLE, Run, part
from checker.search.trace import ACCEPTED, BEST, DIVERSITY, MEAN, Trace

# What other values of the program's settings may mend.
TUNABLE = {
    *("too_hot", "too_cold", "frozen", "still_improving"),
    *("converged_early", "too_much_mutation", "no_selection"),
}
# The numbers of findings that are costs, and so change their sign for a value to maximise.
COSTS = {"cost", "claimed", "last_claimed", "lowest", "same_cost", "first_mean", "last_mean"}
STILL_GAINING = 0.01  # of the gap, in the last fifth of the run


def diagnose(runs: Mapping[str, Run]) -> Iterator[Finding]:
    """What the validator's costs prove on any case, and what most of the cases' traces show."""
    proved: dict[str, Finding] = {}
    shown: dict[str, list[Finding]] = {}
    for case, run in runs.items():
        for finding in filter(None, [costs.disagreement_in_frames(run), costs.better_frame(run)]):
            proved.setdefault(finding.code, replace(finding, case=case))
        for finding in filter(None, _in_traces(run) if run.gap > 0 else ()):
            shown.setdefault(finding.code, []).append(replace(finding, case=case))
    found = {code: each[0] for code, each in shown.items() if 2 * len(each) > len(runs)} | proved
    # With a wrong cost, the program's other numbers cannot be trusted either.
    yield from [found["cost_disagrees"]] if "cost_disagrees" in found else found.values()


def _in_traces(run: Run) -> list[Finding | None]:
    improvable = run.shortfall > NEGLIGIBLE
    if improvable and (stuck := _never_moves(run)):
        return [stuck]
    if wrong := costs.disagreement_in_trace(run):
        return [wrong]
    if not improvable:
        return []
    fault, fact, words = annealing_fault(run), None, run.validator_trace
    if words and population.has_words(words):
        fault = fault or population.fault_in_words(run, words)
        fact = population.no_mixing(run, words)
    else:
        fault = fault or population.fault_in_trace(run)
    return [costs.better_line(run), *([fault] if fault else [_still_improving(run), fact])]


def _never_moves(run: Run) -> Finding | None:
    words = run.validator_trace or Trace({})
    sent, repeats = words.values(population.EVALUATIONS), words.values(population.REPEATS)
    if len(sent) >= FEWEST_LINES and repeats and sent[-1] - repeats[-1] == 1:
        return Finding("never_moves", numbers={"same_words": sent[-1]})
    # A `cost` that never changes may be the best so far, while the search moves above it.
    moves = any(0 < rate < 1 for rate in run.trace.values(ACCEPTED)) or any(
        len(set(values)) > 1
        for values in (
            run.records,
            run.trace.values(MEAN),
            run.trace.values(DIVERSITY),
            [(frame.cost, frame.state) for frame in run.frames],
        )
    )
    seen = run.costs if run.records else [f.cost for f in run.frames if f.cost is not None]
    if moves or len(seen) < FEWEST_LINES or len(set(seen)) > 1:
        return None
    is_comparable = run.is_on_the_judges_scale or not run.records
    gained = run.cost < (seen[0] - NOTICEABLE * run.gap if is_comparable else run.baseline)
    numbers = {"same_cost": seen[0], "lines": len(seen)}
    return None if gained else Finding("never_moves", numbers=numbers)


def _still_improving(run: Run) -> Finding | None:
    words = run.validator_trace
    if words and (unused := words.values(population.UNUSED)):
        records, gap, share = words.values(BEST), run.gap, max(1 - unused[-1], run.time_used)
        used = {"rounds_used": round(100 * (1 - unused[-1]))}
    else:
        records, gap, share = run.records, run.own_gap, run.time_used
        # In quarters, since a program could spell a secret case out in its time.
        used = {"time_used": 25 if share <= 0.25 else 50}
    if len(records) < FEWEST_LINES or share >= 0.5:
        return None
    gain = part(records, 0, 0.8)[-1] - records[-1]
    if gain <= STILL_GAINING * gap:
        return None
    return Finding("still_improving", numbers={"gain": gain, **used})
