"""What the charts of a search show. The replay's player draws them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING, Literal

from checker.judge.result import CaseResult
from checker.report.escape import visible
from checker.search.trace import ACCEPTED, BEST, COST, DIVERSITY, MEAN, STEP, TEMPERATURE, Trace
from sokol_i18n import _

if TYPE_CHECKING:
    from reference.lab.experiment import Chart

MOST_PANELS = 12
MOST_LENGTH_RATIO = 4
LARGEST = 1e100  # arithmetic on an axis overflows near the ends of the floating-point range

Curve = Sequence[tuple[float, float]]
Runs = Mapping[str, Sequence[CaseResult]]  # by the program's name, which may be empty
Style = Literal["line", "faint", "dashed", "dots", "level"]


@dataclass(frozen=True)
class Line:
    label: str
    points: Curve  # each is a share of the horizontal axis, and a value
    colour: int | None = None  # None is grey
    style: Style = "line"


@dataclass(frozen=True)
class Axis:
    """The horizontal axis that some traces share."""

    title: str
    start: float
    end: float
    in_percent: bool = False

    def curve(self, trace: Trace, curve: Curve) -> Curve:
        """With each step as a share of the axis."""
        start, end = _ends(trace) if self.in_percent else (self.start, self.end)
        return [
            (round((min(max(x, start), end) - start) / (end - start or 1), 5), y)
            for x, y in curve
            if abs(y) < LARGEST
        ]

    def frame_places(self, run: CaseResult) -> list[float]:
        """Without steps that only rise, the frames are spread evenly over their run."""
        if not (trace := search_trace(run)):
            return []
        (start, end), last = _ends(trace), max(len(run.frames) - 1, 1)
        steps = [
            frame.step if trace.has_steps else start + (end - start) * number / last
            for number, frame in enumerate(run.frames)
        ]
        return sorted(x for x, _y in self.curve(trace, [(step, 0) for step in steps]))


@dataclass(frozen=True)
class Panel:
    title: str
    axis: Axis
    lines: Sequence[Line]
    log: bool


def chart_png(panels: Sequence["Chart"], title: str = "") -> bytes:
    """For charts of many runs' scores. Only these load matplotlib."""
    from reference.lab.draw import draw

    draw(panels, file := BytesIO(), visible(title))
    return file.getvalue()


def search_trace(run: CaseResult) -> Trace | None:
    """The one that the run's frames belong to."""
    return run.validator_trace or run.trace


def shared_axis(runs: Runs) -> Axis:
    return _axis([trace for own in runs.values() for run in own if (trace := search_trace(run))])


def panels(runs: Runs) -> list[Panel]:
    """Of one case, with all of the runs on it overlaid."""
    axis, every = shared_axis(runs), [run for own in runs.values() for run in own]
    found = []
    if lines := list(_cost_lines(runs, axis)):
        lines += _landmarks(every)
        title = _("{cost} and best so far").format(cost=every[0].goal.heading)
        found.append(Panel(title, axis, lines, _spans(lines, 4)))
    scores = [
        Line(visible(label), _judged(run, axis), colour, "dots")
        for colour, (label, own) in enumerate(runs.items())
        for run in own
        if _has_only_scores(run)
    ]
    if scores:
        found.append(Panel(_("Score"), axis, scores, log=False))
    titles = {
        TEMPERATURE: _("Temperature"),
        ACCEPTED: _("Share of worsening moves accepted"),
        DIVERSITY: _("Diversity of the population"),
    }
    # A validator's other keys are for the diagnosis, and mean nothing to the program's author.
    printed = [key for run in every if run.trace for key in run.trace.columns]
    for key in dict.fromkeys([*titles, *printed]):
        traces = [
            (colour, label if run is own[0] else "", trace)
            for colour, (label, own) in enumerate(runs.items())
            for run in own
            if (trace := _trace_with(key, run))
        ]
        if traces and key not in (STEP, COST, BEST, MEAN):
            # Beside a validator's trace, the program's own counts its steps in its own way.
            has_two = any(run.validator_trace for run in every)
            own_axis = _axis([trace for *_rest, trace in traces]) if has_two else axis
            lines = [
                Line(visible(label), own_axis.curve(trace, trace.curve(key)), colour)
                for colour, label, trace in traces
            ]
            log = key == TEMPERATURE and _spans(lines, 10)
            found.append(Panel(titles.get(key, visible(key)), own_axis, lines, log))
    return found[:MOST_PANELS]


def _trace_with(key: str, run: CaseResult) -> Trace | None:
    traces = (run.trace, run.validator_trace)
    return next((trace for trace in traces if trace and key in trace.columns), None)


def _ends(trace: Trace) -> tuple[float, float]:
    if trace.has_steps:
        first, *_rest, last = (min(max(x, -LARGEST), LARGEST) for x in trace.values(STEP))
        return first, last
    return 1, len(next(iter(trace.columns.values())))


def _axis(traces: Sequence[Trace]) -> Axis:
    """In percent, if a short run would be squeezed into a corner by a long one."""
    starts, ends = zip(*map(_ends, traces), strict=True)
    if min(ends) > 0 and max(ends) > MOST_LENGTH_RATIO * min(ends):
        return Axis(_("percent of the run"), 0, 100, in_percent=True)
    title = _("step") if all(trace.has_steps for trace in traces) else _("line of the trace")
    return Axis(title, min(starts), max(ends))


def _cost_lines(runs: Runs, axis: Axis) -> Iterator[Line]:
    alone = len(runs) == 1
    for colour, (label, own) in enumerate(runs.items()):
        for run in own:
            if not (trace := search_trace(run)):
                continue
            mean = _("mean of the population")
            # A package that gives only scores does not say which way the program's cost improves.
            best = trace.curve(BEST) if _has_only_scores(run) else trace.best_so_far()
            curves: list[tuple[str, Curve, int, Style]] = [
                (run.goal.noun if alone else "", trace.curve(COST), colour, "faint"),
                (
                    mean if alone else f"{label}: {mean}",
                    trace.curve(MEAN),
                    colour + alone,
                    "dashed",
                ),
                (label or _("best so far"), best, colour, "line"),
            ]
            for name, curve, shade, style in curves:
                if points := axis.curve(trace, curve):
                    yield Line(visible(name) if run is own[0] else "", points, shade, style)
            judged = [] if _has_only_scores(run) else _judged(run, axis)
            differs = any(frame.cost not in (None, frame.claimed) for frame in run.frames)
            if judged and differs and not run.validator_trace:
                yield Line(_("by the judge") if alone else "", judged, colour + 2 * alone, "dots")


def _has_only_scores(run: CaseResult) -> bool:
    return any(frame.is_score for frame in run.frames)


def _judged(run: CaseResult, axis: Axis) -> Curve:
    places = zip(axis.frame_places(run), run.frames, strict=True)
    return [(x, f.cost) for x, f in places if f.cost is not None and abs(f.cost) < LARGEST]


def _landmarks(runs: Sequence[CaseResult]) -> list[Line]:
    known = next((run for run in runs if run.baseline is not None), runs[0])
    levels: list[tuple[str, float | None, Style]] = [
        (_("baseline"), known.baseline, "level"),
        (_("best known"), known.best, "faint"),
    ]
    return [
        Line(name, [(0, cost), (1, cost)], style=style)
        for name, cost, style in levels
        if cost is not None
    ]


def _spans(lines: Sequence[Line], ratio: float) -> bool:
    """Whether the values are positive, and so far apart that a log scale shows them better."""
    values = [y for line in lines for _x, y in line.points]
    return bool(values) and min(values) > 1 / LARGEST and max(values) > ratio * min(values)
