"""What `compare` and `tune` have to say, in one form for the terminal and for the page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import indent

from click import style

from checker.goal import Goal
from checker.judge.pictures import Picture
from checker.judge.points import format_points
from checker.package.model import Problem
from checker.report.escape import visible
from checker.report.table import filled, table_lines
from checker.report.words import cost_text, seconds_text, verdict_words
from checker.tuning.significance import failure_that_could_hide
from checker.tuning.summary import CaseSummary, ProgramSummary
from sokol_i18n import _, grouped, ngettext

MOST_CASES_LISTED, MOST_NAMES_LISTED = 40, 8


@dataclass(frozen=True)
class Table:
    titles: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Writeup:
    heading: str
    tables: Sequence[Table]
    conclusion: str
    clear: bool  # whether the conclusion is good news that can be relied on
    notes: Sequence[str]


def writeup_text(writeup: Writeup) -> str:
    lines = [style(visible(writeup.heading), bold=True), ""]
    for table in writeup.tables:
        rows = [[visible(cell) for cell in row] for row in table.rows]
        lines += [indent("\n".join(table_lines([*map(visible, table.titles)], rows)), "  "), ""]
    colour = "green" if writeup.clear else None
    lines += [style(visible(writeup.conclusion), fg=colour, bold=True)]
    return "\n".join([*lines, *map(visible, writeup.notes)])


def writeup_page(writeup: Writeup, charts: Sequence[Picture], problem: Problem) -> str:
    from checker.report.html import data_url, render

    return render(
        "experiment.html",
        writeup=writeup,
        charts=charts,
        problem=problem,
        data_url=data_url,
        filled=filled,
    )


def scores_table(summaries: Sequence[ProgramSummary]) -> Table:
    titles = ["", _("score"), _("95% interval"), _("lowest"), _("highest"), _("runs"), _("time")]
    rows = []
    for each in summaries:
        interval = f"{format_points(each.low)} – {format_points(each.high)}"
        spread = [interval, format_points(min(each.scores)), format_points(max(each.scores))]
        spread = spread if len(each.scores) > 1 else [""] * 3
        slowest = seconds_text(each.slowest_s)
        rows.append([each.name, format_points(each.mean), *spread, str(len(each.scores)), slowest])
    return Table(titles, rows)


def cases_table(summaries: Sequence[ProgramSummary]) -> Table:
    """Each program's mean cost on each case; its mean score if the package gives no costs."""
    has_costs = any(case.cost is not None for each in summaries for case in each.cases)
    rows = []
    for cases in zip(*(each.cases for each in summaries), strict=True):
        known = next((case for case in cases if case.cost is not None), cases[0])
        means = [_mean_cost(c) if has_costs else format_points(c.score) for c in cases]
        marks = ("" if cost is None else cost_text(cost) for cost in (known.baseline, known.best))
        rows.append([known.label, *means, *marks])
    if len(rows) > MOST_CASES_LISTED:
        rows[MOST_CASES_LISTED:] = [["…"] + [""] * (len(rows[0]) - 1)]
    title = mean_cost_title(summaries[0].goal) if has_costs else _("mean score")
    return Table([title, *(each.name for each in summaries), _("baseline"), _("best known")], rows)


def mean_cost_title(goal: Goal) -> str:
    return _("mean value") if goal is Goal.MAX else _("mean cost")


def _mean_cost(case: CaseSummary) -> str:
    if case.cost is None:
        return _("failed")
    return grouped(case.cost, 1 if case.baseline == int(case.baseline or 0) else 3)


def failure_notes(summaries: Sequence[ProgramSummary]) -> Iterator[str]:
    for each in summaries:
        if first := each.first_failure:
            words = ngettext(
                "{name} failed {n} time, first on {case} with --seed {seed}: {verdict}.",
                "{name} failed {n} times, first on {case} with --seed {seed}: {verdict}.",
                each.failed,
            )
            verdict = verdict_words(first.verdict)
            yield words.format(
                name=each.name, n=each.failed, case=first.label, seed=first.seed, verdict=verdict
            )


def hidden_failure_note(ahead: ProgramSummary, behind: ProgramSummary) -> str:
    """How rare a failure could undo a small lead, if the runs were too few to rule it out."""
    runs = len(ahead.scores) * len(ahead.cases)
    one_in = failure_that_could_hide(ahead.mean - behind.mean, ahead.mean, runs)
    if not one_in or ahead.repeats:
        return ""
    return _(
        "Runs of a case: {runs}. They could miss a failure on one run in {n}, which would undo "
        "this gain."
    ).format(runs=runs, n=one_in)


def repeats_note(names: Sequence[str]) -> str:
    return _(
        "Every seed gave the same run of {names}, so it counts once. If the program uses random "
        "numbers, do not seed it with a constant: leave the seeding out, or take the seed from "
        'the variable SOKOL_SEED, as in int(os.environ["SOKOL_SEED"]).'
    ).format(names=names_text(names))


def names_text(names: Sequence[str]) -> str:
    return ", ".join([*names[:MOST_NAMES_LISTED], *["…"] * (len(names) > MOST_NAMES_LISTED)])


def summary_data(summary: ProgramSummary) -> dict[str, object]:
    return {
        "name": summary.name,
        "mean": summary.mean,
        "low": summary.low,
        "high": summary.high,
        "runs": len(summary.scores),
        "scores": summary.scores,
        "repeats": summary.repeats,
        "failed": summary.failed,
        "slowest_s": round(summary.slowest_s, 4),
        "cases": [vars(case) for case in summary.cases],
    }
