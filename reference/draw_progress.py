"""A racing program's best lap so far against what it has spent, beside a rival's."""

from collections.abc import Sequence

from reference import svg
from reference.svg import Box
from sokol_i18n import _

Records = Sequence[tuple[float, float]]  # what had been spent, and the best time by then


def progress_chart(
    yours: Records, rival: Records, budget: int, baseline: float, best: float, spent: str, box: Box
) -> str:
    """`spent` names the horizontal axis. Times far above the baseline leave by the top."""
    gain = baseline - best or 0.01 * baseline
    last = yours[-1][1] if yours else baseline
    low, high = min(best, last) - 0.2 * gain, max(baseline, last) + 0.35 * gain
    right, bottom = box.x + box.width, box.y + box.height

    def at(x: float, time: float) -> tuple[float, float]:
        share = (min(time, high) - low) / (high - low)
        return box.x + x / budget * box.width, bottom - share * box.height

    across = {at(x, low)[0]: f"{x:g}" for x in svg.ticks(0, budget, 5)}
    up = {at(0, time)[1]: f"{time:g}" for time in svg.ticks(low, high)}
    parts = [
        svg.axes(box, _("Best time so far, s"), across, up),
        svg.text(right, bottom + 46, spent, fill=svg.MUTED, text_anchor="end"),
    ]
    for time, name, shift in ((baseline, _("centre line"), -7), (best, _("best known lap"), 20)):
        ends = [at(0, time), at(budget, time)]
        parts.append(svg.polyline(ends, stroke=svg.MUTED, stroke_dasharray="4 5"))
        parts.append(svg.text(right, ends[1][1] + shift, name, text_anchor="end"))
    for curve, colour in ((rival, svg.GOOD), (yours, svg.ACCENT)):
        if curve:
            xs = [record[0] for record in curve]
            spans = zip(curve, [*xs[1:], xs[-1]], strict=True)
            steps = [at(x, time) for (start, time), end in spans for x in (start, end)]
            shown = [point for point in steps if point[1] > box.y + 0.01]
            entry = [(shown[0][0], box.y)] if shown and len(shown) < len(steps) else []
            # Records closer than a pixel would only make the file larger.
            corners = dict.fromkeys((round(x), round(y)) for x, y in entry + shown)
            parts.append(svg.polyline(corners, stroke=colour, stroke_width=2.5))
            parts.append(svg.dots(shown[-1:], 4, colour))
    return svg.element("g", *parts)
