"""A comparison of programs as writeup, JSON and charts."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from typing import Any

from checker.judge.pictures import Picture
from checker.judge.points import format_points
from checker.report.charts import chart_png
from checker.report.escape import visible
from checker.report.experiment import (
    Writeup,
    cases_table,
    failure_notes,
    hidden_failure_note,
    names_text,
    repeats_note,
    scores_table,
    summary_data,
)
from checker.report.replay import Studio, side_by_side
from checker.report.sweep import sweep_panels, sweep_table, values_of_programs
from checker.report.words import unprotected_note
from checker.tuning.compare import MOST_OVERLAID, Difference, ProgramComparison
from checker.tuning.sweep import Sweep
from reference.lab.experiment import Chart, Series
from sokol_i18n import _, ngettext

CASES_NAMED, MOST_FAILURES_NAMED = 3, 10
LARGE_LEAD, FEW_RUNS = 5, 6
NO_SWEEP = Sweep()


def comparison_writeup(comparison: ProgramComparison, sweep: Sweep = NO_SWEEP) -> Writeup:
    programs, count = comparison.programs, len(comparison.programs[0].cases)
    cases = ngettext("{n} case", "{n} cases", count).format(n=count)
    if sweep.swept:
        tables, explanations = [sweep_table(comparison, sweep)], _leaders(comparison)
    else:
        tables, explanations = [cases_table(programs), scores_table(programs)], _pairs(comparison)
    return Writeup(
        " · ".join([comparison.problem, cases, comparison.sandbox]),
        tables,
        _conclusion(comparison),
        clear=comparison.winner is not None,
        notes=[*explanations, *_effort(comparison), *_warnings(comparison)],
    )


def comparison_data(comparison: ProgramComparison, sweep: Sweep) -> dict[str, Any]:
    programs = zip(comparison.programs, values_of_programs(comparison, sweep), strict=True)
    return {
        "problem": comparison.problem,
        "sandbox": comparison.sandbox,
        "programs": [summary_data(each) | {"values": values} for each, values in programs],
        "winner": comparison.winner,
        "differences": [asdict(each) for each in comparison.differences],
        "runs": comparison.runs,
        "interrupted": comparison.interrupted,
        "hints": list(_hints(comparison)),
        "notes": list(_warnings(comparison)),
    }


def comparison_charts(comparison: ProgramComparison, sweep: Sweep, studio: Studio) -> list[Picture]:
    panels = list(sweep_panels(comparison, sweep)) or _score_panels(comparison)
    overlaid = list(comparison.programs)
    if len(overlaid) > MOST_OVERLAID:
        first, leader = overlaid[0].name, comparison.winner or comparison.differences[0].ahead
        overlaid = [each for each in overlaid if each.name in (first, leader)]
    replays = side_by_side({each.name: each.traced for each in overlaid}, studio)
    return [Picture("", "scores.png", chart_png(panels)), *replays]


def _score_panels(comparison: ProgramComparison) -> list[Chart]:
    by_seed, by_case = [], []
    for colour, each in enumerate(comparison.programs):
        name, seeds = visible(each.name), range(1, len(each.scores) + 1)
        by_seed.append(Series(name, seeds, each.scores, "dots", colour))
        by_seed.append(Series("", [1, max(comparison.runs, 2)], [each.mean] * 2, "dashed", colour))
        scores = [case.score for case in each.cases]
        by_case.append(Series(name, range(1, len(scores) + 1), scores, "dots", colour))
    return [
        Chart(_("Score of each run, and the mean"), _("seed"), "", by_seed),
        Chart(_("Mean score on each case"), _("case, in the table's order"), "", by_case),
    ]


def _conclusion(comparison: ProgramComparison) -> str:
    first, *others = comparison.programs
    if not others and len(first.scores) == 1:
        return _("{name} scores {score}.").format(name=first.name, score=format_points(first.mean))
    if not others:
        mean, low, high = map(format_points, (first.mean, first.low, first.high))
        words = _(
            "{name} scores {score} on average: between {low} and {high}, with 95% confidence."
        )
        return words.format(name=first.name, score=mean, low=low, high=high)
    if comparison.winner is None:
        unclear = max(each.lead for each in comparison.differences if not each.clear)
        if (
            unclear > LARGE_LEAD
            and min(len(each.scores) for each in comparison.programs) < FEW_RUNS
        ):
            return _("Too few runs to tell.")
        return _("Too close to call.")
    words = _("{name} is better.") if len(others) == 1 else _("{name} is the best.")
    return words.format(name=comparison.winner)


def _leaders(comparison: ProgramComparison) -> Iterator[str]:
    """A sweep has too many pairs to speak of each."""
    if close := [each for each in comparison.differences if not each.clear]:
        yield _("{ahead} leads, but these are not clearly worse: {names}.").format(
            ahead=close[0].ahead, names=names_text([each.behind for each in close])
        )


def _pairs(comparison: ProgramComparison) -> Iterator[str]:
    for each in comparison.differences:
        names = {"ahead": each.ahead, "behind": each.behind, "lead": format_points(each.lead, None)}
        if each.clear and each.by_cost:
            yield _("{behind} is worse than {ahead} in raw results.").format_map(names)
        elif each.clear:
            yield _("{behind} is worse than {ahead} by {lead} points.").format_map(names)
        elif each.lead:
            yield _("{ahead} leads {behind} by {lead} points, which may be luck.").format_map(names)
        else:
            yield _("{ahead} and {behind} have the same score.").format_map(names)
        if each.clear and len(each.cases) > 1:
            labels = {case.name: case.label for case in comparison.programs[0].cases}
            yield from (f"  {sentence}" for sentence in _sources(each, labels))


def _effort(comparison: ProgramComparison) -> Iterator[str]:
    varies = not all(each.repeats for each in comparison.programs)
    if comparison.interrupted:
        words = _("Interrupted after seed {seed} of {most}.")
        yield words.format(seed=comparison.runs, most=comparison.most_runs)
    elif comparison.differences and varies and comparison.runs < comparison.most_runs:
        words = _("Stopped at seed {seed} of {most}, since the answer was clear.")
        yield words.format(seed=comparison.runs, most=comparison.most_runs)
    elif comparison.differences and varies and comparison.winner is None:
        words = _("A smaller difference takes more runs to see: try --runs {n}.")
        yield words.format(n=min(max(4 * comparison.most_runs, 10), 1000))


def _sources(difference: Difference, labels: dict[str, str]) -> Iterator[str]:
    shares = {labels[name]: share for name, share in difference.cases.items()}
    largest = islice(shares.items(), CASES_NAMED)
    parts = ", ".join(f"{name} ({share:.0f}%)" for name, share in largest if share > 0)
    yield _("The largest parts of the difference: {cases}.").format(cases=parts)
    if lost := [name for name, share in reversed(shares.items()) if share <= -5]:
        words = _("{name} did better on {cases}.")
        yield words.format(name=difference.behind, cases=", ".join(lost[:CASES_NAMED]))


def _hints(comparison: ProgramComparison) -> Iterator[str]:
    # A program that always fails repeats itself too, but its seed is not what it should mend.
    working = (each for each in comparison.programs if each.failed < len(each.cases))
    if repeating := [each.name for each in working if each.repeats]:
        yield repeats_note(repeating)


def _warnings(comparison: ProgramComparison) -> Iterator[str]:
    yield from islice(failure_notes(comparison.programs), MOST_FAILURES_NAMED)
    if winner := next((p for p in comparison.programs if p.name == comparison.winner), None):
        others = (each for each in comparison.programs if each is not winner)
        if note := hidden_failure_note(winner, max(others, key=lambda each: each.mean)):
            yield note
    yield from _hints(comparison)
    if comparison.sandbox == "none":
        yield unprotected_note()
