"""Says why a search scores poorly: from its traces, or else from its costs alone."""

from collections.abc import Iterator
from functools import partial

from checker.hints.evidence import quoted
from checker.judge.result import CaseResult, Result, Verdict
from checker.message import Message
from checker.package.model import Problem
from checker.search.diagnosis import Fault, TracedRun, faults
from sokol_i18n import N_, _, grouped, ngettext

LONGEST_REMARK = 200

_ADVICE = {
    Fault.COST_DISAGREES: N_(
        "The program's own cost disagrees with the judge's. On {case} its trace ends at {last}, "
        "and the judge finds {cost}. That is how a wrong Δ shows: every few steps, compute the "
        "whole cost afresh and compare. If they agree, the state printed is not the best one."
    ),
    Fault.BEST_NOT_KEPT: N_(
        "The best state is not kept. On {case} the search reached a cost of {lowest}, but printed "
        "a state that costs {cost}. Save a copy of the best state, not a reference to the current "
        "one, and print that."
    ),
    Fault.ACCEPTS_EVERYTHING: N_(
        "The search is still hot at the end: on {case} it accepts nearly every uphill move, so it "
        "is a random walk. Check the sign in exp(-Δ / T), and that T ends well below a usual Δ."
    ),
    Fault.HOT_END: N_(
        "The search is still hot at the end: on {case} it never settles, and goes on climbing "
        "until it stops. Lower the final temperature until hardly any uphill move is accepted."
    ),
    Fault.COLD_START: N_(
        "The search is too cold at the start: on {case} it hardly ever moves uphill, so it is a "
        "plain descent. Raise the first temperature until about a third of uphill moves are "
        "accepted."
    ),
    Fault.FROZEN: N_(
        "The search is frozen for most of the run: on {case} nothing changes in the last "
        "{frozen}% of it. Cool more slowly, or end at a higher temperature."
    ),
}


def diagnose(problem: Problem, result: Result, use_secret_cases: bool) -> list[str]:
    """Costs are open to every audience; traces and validators' remarks are not."""
    cases = {case.name: case for case in problem.cases}
    costed = [own for own in result.cases if own.objective is not None and own.name in cases]
    shown = [own for own in costed if use_secret_cases or cases[own.name].visible]
    shown.sort(key=lambda own: not cases[own.name].visible)
    # Samples are so small that any search solves them, so they count only if there is nothing else.
    costed = [own for own in costed if not cases[own.name].is_sample] or costed
    shown = [own for own in shown if not cases[own.name].is_sample] or shown
    advice = list(_from_traces(shown))
    poor = [own for own in costed if _is_no_better_than_baseline(own)]
    if 2 * len(poor) > len(costed):
        remark = next((own for own in shown if own in poor and own.message), None)
        ask_for_trace = not any(own.trace for own in shown)
        advice.append(Message.of(partial(_from_costs, poor, len(costed), remark, ask_for_trace)))
    if any(own.starved for own in result.cases):
        text = N_(
            "The machine was too busy to give the program all the time that it measured by its "
            "clock, so the score may be lower than on a quiet one."
        )
        advice.append(Message.of(partial(_, text)))
    return advice


def _from_traces(results: list[CaseResult]) -> Iterator[str]:
    """Advice on the faults that most of the traced cases show."""
    runs = {
        own.name: TracedRun(own.trace, own.objective, own.baseline, own.best)
        for own in results
        if own.trace and own.verdict is Verdict.AC
        if own.objective is not None and own.baseline is not None and own.best is not None
    }
    found = {name: faults(run) for name, run in runs.items()}
    for fault in Fault:
        names = [name for name in runs if fault in found[name]]
        if 2 * len(names) > len(runs):
            yield Message.of(partial(_describe, fault, names[0], runs[names[0]]))


def _describe(fault: Fault, name: str, run: TracedRun) -> str:
    return _(_ADVICE[fault]).format(
        case=name,
        last=_cost(run.costs[-1] if run.costs else run.lowest),
        lowest=_cost(run.lowest),
        cost=_cost(run.cost),
        frozen=round(100 * run.frozen_part),
    )


def _from_costs(
    poor: list[CaseResult], count: int, remark: CaseResult | None, ask_for_trace: bool
) -> str:
    if count == 1:
        text = _("The result is no better than the baseline.")
    elif all(own.objective != own.baseline for own in poor):
        text = ngettext(
            "The result is worse than the baseline on {k} of {n} case.",
            "The result is worse than the baseline on {k} of {n} cases.",
            count,
        )
    else:
        text = ngettext(
            "The result is no better than the baseline on {k} of {n} case.",
            "The result is no better than the baseline on {k} of {n} cases.",
            count,
        )
    parts = [text.format(k=len(poor), n=count)]
    if remark:
        words = quoted(str(remark.message), LONGEST_REMARK).rstrip(".")
        parts.append(_("On {case}: {remark}.").format(case=remark.name, remark=words))
    if ask_for_trace:
        parts.append(
            _(
                "To learn why, print a line such as `trace step=1000 cost=410 T=3.2 "
                "accepted=0.21` to the error stream every so many steps."
            )
        )
    return " ".join(parts)


def _is_no_better_than_baseline(own: CaseResult) -> bool:
    if own.objective is None or own.baseline is None or own.best is None:
        return False
    return own.objective >= own.baseline and own.objective > own.best


def _cost(value: float) -> str:
    return grouped(value, 0 if value == int(value) else 3)
