"""Charts of a search's trace. matplotlib is loaded only when one is drawn."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from typing import TYPE_CHECKING

from checker.judge.pictures import Picture
from checker.judge.result import CaseResult
from checker.report.escape import visible
from checker.search.trace import ACCEPTED, BEST, COST, STEP, TEMPERATURE, Trace
from sokol_i18n import _

if TYPE_CHECKING:
    from reference.lab.experiment import Chart, Series

CHART_NAME = "trace.png"
MOST_CASES, MOST_PANELS = 3, 12
MOST_LENGTH_RATIO = 4
LARGEST = 1e100  # matplotlib overflows near the ends of the floating-point range

Curve = Sequence[tuple[float, float]]


def trace_charts(
    runs: Mapping[str, Sequence[CaseResult]], most: int = MOST_CASES
) -> tuple[Picture, ...]:
    """A chart for each of a few cases, with all of the runs on it overlaid.

    `runs` are by the program's name, which may be empty if there is only one. A chart is as secret
    as its case, so give only the cases that the reader may see.
    """
    pictures = []
    for name in _cases_to_draw([run for own in runs.values() for run in own if run.trace], most):
        own = {label: [run for run in each if run.name == name] for label, each in runs.items()}
        if panels := list(_panels(own))[:MOST_PANELS]:
            pictures.append(Picture(name, CHART_NAME, chart_png(panels, name)))
    return tuple(pictures)


def chart_png(panels: Sequence["Chart"], title: str = "") -> bytes:
    from reference.lab.draw import draw

    draw(panels, file := BytesIO(), visible(title))
    return file.getvalue()


def _cases_to_draw(traced: Sequence[CaseResult], most: int) -> list[str]:
    """An open case, which advice speaks of, and then cases from the hardest towards the easiest."""
    real = [run for run in traced if not run.name.startswith("sample/")] or traced
    opened = [run.name for run in real if run.score is None][:1]
    room = {run.name: abs((run.baseline or 0) - (run.best or 0)) for run in real}
    others = sorted(room.keys() - opened, key=lambda name: (-room[name], name))
    count = min(most - len(opened), len(others))
    return opened + [others[place * len(others) // count] for place in range(count)]


def _panels(runs: Mapping[str, Sequence[CaseResult]]) -> Iterator["Chart"]:
    from reference.lab.experiment import Chart

    traces = {label: [run.trace for run in own if run.trace] for label, own in runs.items()}
    every = [trace for own in traces.values() for trace in own]
    x = _("step") if all(trace.has_steps for trace in every) else _("line of the trace")
    if not _share_an_axis(every):
        x = _("percent of the run")
        traces = {label: [*map(_in_percent, own)] for label, own in traces.items()}
    keys = dict.fromkeys(key for trace in every for key in trace.columns)
    if costs := list(_cost_series(traces)):
        series = [*costs, *_landmarks(costs, [run for own in runs.values() for run in own])]
        yield Chart(_("Cost and best so far"), x, "", series, "y" if _spans(series, 4) else "")
    titles = {TEMPERATURE: _("Temperature"), ACCEPTED: _("Share of uphill moves accepted")}
    others = [key for key in keys if key not in (STEP, COST, BEST, *titles)]
    for key in [*(key for key in titles if key in keys), *others]:
        series = [
            _series(trace.curve(key), label if trace is own[0] else "", colour)
            for colour, (label, own) in enumerate(traces.items())
            for trace in own
        ]
        wide = key == TEMPERATURE and _spans(series, 10)
        yield Chart(titles.get(key, visible(key)), x, "", series, "y" if wide else "")


def _places(trace: Trace) -> list[float]:
    """Where each line goes on the horizontal axis."""
    count = len(next(iter(trace.columns.values())))
    return trace.values(STEP) if trace.has_steps else [*map(float, range(1, count + 1))]


def _share_an_axis(traces: Sequence[Trace]) -> bool:
    """Not if a short run would be squeezed into a corner by a long one."""
    ends = [_places(trace)[-1] for trace in traces]
    return min(ends) <= 0 or max(ends) <= MOST_LENGTH_RATIO * min(ends)


def _in_percent(trace: Trace) -> Trace:
    places = _places(trace)
    return Trace({**trace.columns, STEP: tuple(100 * place / places[-1] for place in places)})


def _cost_series(traces: Mapping[str, Sequence[Trace]]) -> Iterator["Series"]:
    for colour, (label, own) in enumerate(traces.items()):
        for trace in own:
            first = trace is own[0]
            if costs := trace.curve(COST):
                yield _series(costs, "" if label or not first else _("cost"), colour, faint=True)
            if best := trace.best_so_far():
                yield _series(best, (label or _("best so far")) if first else "", colour)


def _landmarks(costs: Sequence["Series"], runs: Sequence[CaseResult]) -> Iterator["Series"]:
    from reference.lab.experiment import Series

    places = [x for series in costs for x in series.x]
    for run in [run for run in runs if run.baseline is not None and places][:1]:
        ends = [min(places), max(places)]
        yield Series(_("baseline"), ends, [run.baseline or 0] * 2, "dashed")
        if run.best is not None:
            yield Series(_("best known"), ends, [run.best] * 2, "line")


def _series(curve: Curve, label: str, colour: int, faint: bool = False) -> "Series":
    from reference.lab.experiment import Series

    points = [(x, y) for x, y in curve if abs(x) < LARGEST and abs(y) < LARGEST]
    xs, ys = [x for x, _y in points], [y for _x, y in points]
    return Series(visible(label), xs, ys, colour=colour, faint=faint)


def _spans(series: Sequence["Series"], ratio: float) -> bool:
    """Whether the values are positive, and so far apart that a log scale shows them better."""
    values = [y for each in series for y in each.y]
    return bool(values) and min(values) > 1 / LARGEST and max(values) > ratio * min(values)
