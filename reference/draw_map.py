"""A labelled map as SVG, with its clashes marked."""

from collections.abc import Sequence

import numpy as np

from reference import svg
from reference.arrays import Ints
from reference.labels import CLASH, HIDDEN, STATE_COSTS, STATES, Labels, Place

WIDTH = 1280
MARGIN = 32
HEADER = 104
LAND = "#f6f4ee"
CLEAR_FILL, CLASH_FILL = "#dce9fa", "#fbdcdc"
# A bad placement can have a hundred thousand overlaps; past this many the red labels suffice.
MOST_OVERLAPS = 3000


def draw_map(labels: Labels, states: Sequence[int], title: str, note: str = "") -> str:
    """The picture of `states`, under a title and a line of small print."""
    area = labels.area
    room = WIDTH - 2 * MARGIN
    scale = min(room / area.width, 0.75 * room / area.height)
    taken = STATES * np.arange(len(states)) + np.asarray(states)
    overlaps = labels.conflicts[np.isin(labels.conflicts, taken).all(axis=1)]
    clashing = (labels.own[taken] >= CLASH) | np.isin(taken, overlaps)

    def rectangle(box: Sequence[int], **style: str | float) -> str:
        left, bottom, right, top = (scale * side for side in box)
        return svg.element("rect", x=left, y=-top, width=right - left, height=top - bottom, **style)

    parts = [rectangle((0, 0, area.width, area.height), fill=LAND, stroke=svg.MUTED)]
    names = []
    for place, state, bad in zip(area.places, states, clashing, strict=True):
        if state != HIDDEN:
            fill, stroke = (CLASH_FILL, svg.BAD) if bad else (CLEAR_FILL, svg.ACCENT)
            parts.append(rectangle(place.box(state), fill=fill, stroke=stroke, stroke_width=0.6))
            names.append(_name(place, state, scale))
    parts += [
        rectangle(_common(area.places, pair), fill=svg.BAD, opacity=0.45)
        for pair in overlaps[:MOST_OVERLAPS]
    ]
    radius = float(np.clip(scale * np.median([p.h for p in area.places]) / 5, 1.2, 6))
    parts += names + [
        _dot(scale * place.x, -scale * place.y, radius, state == HIDDEN)
        for place, state in zip(area.places, states, strict=True)
    ]

    left, bottom = (WIDTH - scale * area.width) / 2, HEADER + scale * area.height
    clashes = (labels.energy(states) - sum(STATE_COSTS[state] for state in states)) // CLASH
    hidden = sum(state == HIDDEN for state in states)
    return svg.picture(
        WIDTH,
        round(bottom) + 2 * MARGIN + 8,
        [
            svg.text(MARGIN, 48, title, 28, font_weight="bold"),
            svg.text(MARGIN, 78, note, 17, fill=svg.MUTED),
            svg.element("g", *parts, transform=f"translate({left:.2f} {bottom:.2f})"),
            *_legend(bottom + MARGIN + 8, len(states) - hidden, hidden, clashes),
        ],
    )


def _common(places: Sequence[Place], positions: Ints) -> list[int]:
    a, b = (places[p // STATES].box(p % STATES) for p in positions.tolist())
    return [max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])]


def _name(place: Place, state: int, scale: float) -> str:
    """The name in the largest type that fits its label, unless that is too small to read."""
    size = scale * min(0.8 * place.h, 1.55 * place.w / len(place.name))
    if size < 3:
        return ""
    left, bottom, right, top = place.box(state)
    x, y = scale * (left + right) / 2, -scale * (bottom + top) / 2
    return svg.text(x, y + 0.34 * size, place.name, size, text_anchor="middle")


def _dot(x: float, y: float, radius: float, hidden: bool) -> str:
    fill, stroke = (svg.PAPER, "#c76a00") if hidden else (svg.INK, "none")
    return svg.element(
        "circle", cx=x, cy=y, r=radius, fill=fill, stroke=stroke, stroke_width=0.6 * radius
    )


def _legend(y: float, shown: int, hidden: int, clashes: int) -> list[str]:
    def swatch(x: float, fill: str, stroke: str) -> str:
        return svg.element("rect", x=x, y=y - 14, width=34, height=16, fill=fill, stroke=stroke)

    return [
        swatch(MARGIN, CLEAR_FILL, svg.ACCENT),
        svg.text(MARGIN + 44, y, f"shown: {shown}", 17),
        _dot(MARGIN + 200, y - 6, 5, hidden=True),
        svg.text(MARGIN + 216, y, f"hidden: {hidden}", 17),
        swatch(MARGIN + 366, CLASH_FILL, svg.BAD),
        svg.text(MARGIN + 410, y, f"clashes with a label, a point or the edge: {clashes}", 17),
    ]
