"""The programs of a comparison with their values: as a table, as charts and as a spreadsheet."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from statistics import fmean
from typing import NamedTuple

from checker.goal import Goal
from checker.report.escape import visible
from checker.report.experiment import Table, mean_cost_title, scores_table
from checker.tuning.compare import ProgramComparison
from checker.tuning.named_values import Value
from checker.tuning.parameters import Values, values_text
from checker.tuning.summary import ProgramSummary
from checker.tuning.sweep import Sweep
from reference.lab.experiment import Chart, Series
from sokol_i18n import _, grouped

MOST_LINES = 6  # in a chart, which has so many colours
LOG_SCALE_FROM = 20  # the ratio of the largest value to the smallest
DOT_GAP = 0.06  # between the dots at one word, so that their intervals do not hide each other


class _Point(NamedTuple):
    y: float
    low: float
    high: float


def values_of_programs(
    comparison: ProgramComparison, sweep: Sweep
) -> list[Mapping[str, Value | None]]:
    """The first program as it is, any other programs, and then the copies of the first."""
    copies = sweep.combinations
    others: list[Values] = [{}] * (len(comparison.programs) - len(copies) - 1)
    return [sweep.own, *others, *copies]


def sweep_table(comparison: ProgramComparison, sweep: Sweep) -> Table:
    scores, rows = scores_table(comparison.programs), []
    first_copy = len(comparison.programs) - len(sweep.combinations)
    parts = zip(comparison.programs, values_of_programs(comparison, sweep), strict=True)
    for place, (each, values) in enumerate(parts):
        label = _("{name} as it is").format(name=each.name) if place < first_copy else ""
        shown = [str(values.get(name, "")) for name in sweep.given]
        cost = "" if (mean := _mean_cost(each)) is None else grouped(mean, 1 if mean > 99 else 3)
        rows.append([label, *shown, *scores.rows[place][1:], cost, str(each.failed or "")])
    cost = mean_cost_title(comparison.programs[0].goal)
    return Table(["", *sweep.given, *scores.titles[1:], cost, _("failed")], rows)


def spreadsheet_rows(
    comparison: ProgramComparison, sweep: Sweep
) -> tuple[list[str], list[list[str | float | Decimal | None]]]:
    """The header, which is the same in every language, and a row for each program."""
    figures = ["mean", "low", "high", "runs", "failed", "slowest_s", "mean_cost"]
    cases = [f"cost {case.name}" for case in comparison.programs[0].cases]
    rows: list[list[str | float | Decimal | None]] = []
    for each, values in zip(
        comparison.programs, values_of_programs(comparison, sweep), strict=True
    ):
        own = [_exactly(values.get(name)) for name in sweep.given]
        scores = [each.mean, each.low, each.high, len(each.scores), each.failed, each.slowest_s]
        costs = [_mean_cost(each), *(case.cost for case in each.cases)]
        rows.append([each.name, *own, *scores, *costs])
    return ["program", *sweep.given, *figures, *cases], rows


def _exactly(value: Value | None) -> str | Decimal | None:
    """A cooling factor of 0.99999 must not be rounded as a score is."""
    if value is None:
        return None
    return str(value) if isinstance(value, str | bool) else Decimal(repr(value))


def _mean_cost(summary: ProgramSummary) -> float | None:
    costs = [case.cost for case in summary.cases if case.cost is not None]
    return fmean(costs) if len(costs) == len(summary.cases) else None


def sweep_panels(comparison: ProgramComparison, sweep: Sweep) -> Iterator[Chart]:
    """The score against each swept name."""
    title, goal, points = _measure(comparison)
    for name in sweep.swept:
        values = sweep.given[name]
        lines = _lines(name, sweep, points[-len(sweep.combinations) :], goal)
        numeric = all(type(each) in (int, float) for each in values)
        if numeric:
            places = {each: float(each) for each in sorted(values, key=float)}
        else:
            places = {each: float(place) for place, each in enumerate(values)}
        series = []
        for colour, (label, line) in enumerate(lines.items()):
            shift = 0 if numeric else DOT_GAP * (colour - (len(lines) - 1) / 2)
            x, own = [place + shift for place in places.values()], [line[v] for v in places]
            y, low, high = zip(*own, strict=True)
            if numeric:
                series.append(Series("", x, y, "line", colour))
            series.append(Series(visible(label), x, y, "dots", colour, low, high))
        first, last = min(places.values()), max(places.values())
        ends = [first, last] if numeric else [first - 0.5, last + 0.5]
        as_it_is = _("{name} as it is").format(name=visible(comparison.programs[0].name))
        yield Chart(
            _("The effect of {name}").format(name=name),
            name,
            title,
            [*series, Series(as_it_is, ends, [points[0].y] * 2, "dashed")],
            "x" if 0 < first <= last / LOG_SCALE_FROM else "",
            words=() if numeric else [visible(str(each)) for each in values],
        )


def _measure(comparison: ProgramComparison) -> tuple[str, Goal, list[_Point]]:
    """The scores; or the costs where those are flat, as they are below the baseline."""
    programs, goal = comparison.programs, comparison.programs[0].goal
    costs = [cost for each in programs if (cost := _mean_cost(each)) is not None]
    if len({each.mean for each in programs}) == 1 and len(costs) == len(programs):
        return mean_cost_title(goal), goal, [_Point(cost, cost, cost) for cost in costs]
    points = [_Point(each.mean, each.low, each.high) for each in programs]
    goal = Goal.MIN if comparison.minimise else Goal.MAX
    return _("mean score, with its 95% interval"), goal, points


def _lines(
    name: str, sweep: Sweep, points: Sequence[_Point], goal: Goal
) -> dict[str, dict[Value, _Point]]:
    """One for each combination of the other swept names, or only the best if those are many."""
    lines: dict[str, dict[Value, _Point]] = {}
    for values, point in zip(sweep.combinations, points, strict=True):
        others = {other: values[other] for other in sweep.swept if other != name}
        lines.setdefault(values_text(others), {})[values[name]] = point
    if len(lines) <= MOST_LINES:
        return lines
    top = {
        value: min((line[value] for line in lines.values()), key=lambda each: goal.cost(each.y))
        for value in sweep.given[name]
    }
    return {_("with the best of the other values"): top}
