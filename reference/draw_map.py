"""A labelled map as SVG, with its clashes marked."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from reference import svg
from reference.arrays import Ints
from reference.labels import CLASH, HIDDEN, STATE_COSTS, STATES, Labels, Place

Edges = Sequence[float]  # left, bottom, right and top, in the map's units

WIDTH = 1280
MARGIN = 32
ROOM = WIDTH - 2 * MARGIN
HEADER = 104
CLOSE_UP = 440  # its height
READABLE = 24  # a label's height in the close-up
FRAME = {"fill": "none", "stroke": svg.INK, "stroke_width": "2", "stroke_dasharray": "7 5"}
LAND = "#f6f4ee"
CLEAR_FILL, CLASH_FILL = "#dce9fa", "#fbdcdc"
# A bad placement can have a hundred thousand overlaps; past this many the red labels suffice.
MOST_OVERLAPS = 3000


def draw_map(
    labels: Labels, states: Sequence[int], title: str, note: str = "", close_up: bool = True
) -> str:
    """The picture of `states`, under a title and a line of small print.

    With `close_up`, a map whose names come out too small gets its worst part enlarged under it.
    """
    area = labels.area
    scale = min(ROOM / area.width, 0.75 * ROOM / area.height)
    sheet = 0, 0, area.width, area.height
    parts = [
        svg.text(MARGIN, 48, title, 28, font_weight="bold"),
        svg.text(MARGIN, 78, note, 17, fill=svg.MUTED),
    ]
    scene = _scene(labels, states, scale, sheet)
    zoom = READABLE / float(np.median([place.h for place in area.places]))
    legend = HEADER + scale * area.height + MARGIN + 8
    end = legend + MARGIN
    if close_up and zoom > 1.5 * scale:
        window = _worst_part(labels, states, ROOM / zoom, CLOSE_UP / zoom)
        scene.append(_rectangle(window, scale, **FRAME))
        enlarged = [*_scene(labels, states, zoom, window), _rectangle(window, zoom, **FRAME)]
        parts.append(_viewport(enlarged, window, zoom, end))
        end += zoom * (window[3] - window[1]) + MARGIN
    parts.append(_viewport(scene, sheet, scale, HEADER, overhang=18))
    clashes = (labels.energy(states) - sum(STATE_COSTS[state] for state in states)) // CLASH
    hidden = sum(state == HIDDEN for state in states)
    parts += _legend(legend, len(states) - hidden, hidden, clashes)
    return svg.picture(WIDTH, round(end), parts)


def _clashes(labels: Labels, states: Sequence[int]) -> tuple[Ints, list[bool]]:
    """The pairs of taken positions that meet, and whether each label is in any clash."""
    taken = STATES * np.arange(len(states)) + np.asarray(states)
    overlaps = labels.conflicts[np.isin(labels.conflicts, taken).all(axis=1)]
    return overlaps, list((labels.own[taken] >= CLASH) | np.isin(taken, overlaps))


def _worst_part(labels: Labels, states: Sequence[int], width: float, height: float) -> Edges:
    """A window of at most this size, about where the most clashing and hidden labels are."""
    area = labels.area
    sheet = np.array([area.width, area.height])
    size = np.minimum((width, height), sheet)
    points = np.array([(place.x, place.y) for place in area.places])
    trouble = 1 + 15 * (np.asarray(states) == HIDDEN) + 100 * np.array(_clashes(labels, states)[1])
    _, cell = np.unique(points // (size / 2) @ (sheet[1] + 1.0, 1), return_inverse=True)
    worst = cell == np.bincount(cell, trouble).argmax()
    middle = np.average(points[worst], axis=0, weights=trouble[worst])
    low = np.clip(middle - size / 2, 0, sheet - size)
    return [*low, *(low + size)]


def _scene(labels: Labels, states: Sequence[int], scale: float, window: Edges) -> list[str]:
    """What can show in `window`, with the map's corner (0, 0) at the origin."""
    places = labels.area.places
    left, bottom, right, top = window
    seen = [left - p.w <= p.x <= right + p.w and bottom - p.h <= p.y <= top + p.h for p in places]
    overlaps, clashing = _clashes(labels, states)
    radius = float(np.clip(scale * np.median([p.h for p in places]) / 5, 1.2, 6))
    boxes, names, dots = [], [], []
    for place, state, bad in compress(zip(places, states, clashing, strict=True), seen):
        dots.append(_dot(scale * place.x, -scale * place.y, radius, state == HIDDEN))
        if state != HIDDEN:
            fill, edge = (CLASH_FILL, svg.BAD) if bad else (CLEAR_FILL, svg.ACCENT)
            box = place.box(state)
            boxes.append(_rectangle(box, scale, fill=fill, stroke=edge, stroke_width=0.6))
            names.append(_name(place, state, scale))
    overlaps = overlaps[np.array(seen)[overlaps // STATES].all(axis=1)]
    if len(overlaps) <= MOST_OVERLAPS:
        shared = (_common(places, pair) for pair in overlaps)
        boxes += [_rectangle(edges, scale, fill=svg.BAD, opacity=0.35) for edges in shared]
    return [_rectangle(window, scale, fill=LAND, stroke=svg.MUTED), *boxes, *names, *dots]


def _viewport(scene: list[str], window: Edges, scale: float, y: float, overhang: float = 0) -> str:
    """The window, centred with its top at y. What sticks out past `overhang` is cut off."""
    left, bottom, right, top = (scale * side for side in window)
    width, height = right - left + 2 * overhang, top - bottom + 2 * overhang
    view = f"{left - overhang:.2f} {-top - overhang:.2f} {width:.2f} {height:.2f}"
    x = (WIDTH - width) / 2
    return svg.element("svg", *scene, x=x, y=y - overhang, width=width, height=height, viewBox=view)


def _rectangle(edges: Edges, scale: float, **style: str | float) -> str:
    left, bottom, right, top = (scale * side for side in edges)
    return svg.element("rect", x=left, y=-top, width=right - left, height=top - bottom, **style)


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
