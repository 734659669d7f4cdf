"""A labelled map as SVG, with its clashes marked."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from reference import svg
from reference.arrays import Ints
from reference.labels import CLASH, HIDDEN, STATE_COSTS, STATES, Labels, Place
from reference.sheet import ROOM, WIDTH, Sheet
from sokol_i18n import _, grouped

Edges = Sequence[float]  # left, bottom, right and top, in the map's units

CLOSE_UP = 360  # its height
READABLE = 22  # a label's thickness in the close-up
FRAME = {"fill": "none", "stroke": svg.INK, "stroke_width": "2", "stroke_dasharray": "7 5"}
LAND = "#f6f4ee"
CLEAR_FILL, CLASH_FILL = "#dce9fa", "#fbdcdc"
CLEAR = {"fill": CLEAR_FILL, "stroke": svg.ACCENT, "stroke_width": "0.6"}
CLASHING = {"fill": CLASH_FILL, "stroke": svg.BAD, "stroke_width": "0.6"}
# A bad placement can have a hundred thousand overlaps; past this many the red labels suffice.
MOST_OVERLAPS = 3000
CITY = "Алматы"  # gets a star, by which a reader finds their way on the real map


def draw_map(
    labels: Labels, states: Sequence[int], title: str, note: str = "", close_up: bool = True
) -> str:
    """The picture of `states`, under a title and a line of small print.

    With `close_up`, a map whose names come out too small gets its worst part enlarged under it.
    """
    area, sheet = labels.area, Sheet(title, note)
    scale = ROOM / max(area.width, area.height)
    whole = 0, 0, area.width, area.height
    scene, top = _scene(labels, states, scale, whole), sheet.reserve(scale * area.height).y
    zoom = READABLE / _usual_thickness(area.places)
    if close_up and zoom > 1.5 * scale:
        window = _worst_part(labels, states, ROOM / zoom, CLOSE_UP / zoom)
        scene.append(_rectangles([window], scale, **FRAME))
        enlarged = [*_scene(labels, states, zoom, window), _rectangles([window], zoom, **FRAME)]
        band = sheet.reserve(zoom * (window[3] - window[1]))
        sheet.add(_viewport(enlarged, window, zoom, band.y))
    sheet.add(_viewport(scene, whole, scale, top, overhang=16))
    sheet.reserve(0, gap=12)
    sheet.legend(_legend(labels, states))
    return sheet.picture()


def _usual_thickness(places: Sequence[Place]) -> float:
    return float(np.median([min(place.w, place.h) for place in places]))


def _clashes(labels: Labels, states: Sequence[int]) -> tuple[Ints, list[bool]]:
    """The pairs of taken positions that meet, and whether each label is in any clash."""
    taken = STATES * np.arange(len(states)) + np.asarray(states)
    overlaps = labels.conflicts[np.isin(labels.conflicts, taken).all(axis=1)]
    return overlaps, list((labels.own[taken] >= CLASH) | np.isin(taken, overlaps))


def _worst_part(labels: Labels, states: Sequence[int], width: float, height: float) -> Edges:
    """A window of at most this size, about where the most clashing and hidden labels are."""
    area = labels.area
    whole = np.array([area.width, area.height])
    size = np.minimum((width, height), whole)
    points = np.array([(place.x, place.y) for place in area.places])
    trouble = 1 + 15 * (np.asarray(states) == HIDDEN) + 100 * np.array(_clashes(labels, states)[1])
    _, cell = np.unique(points // (size / 2) @ (whole[1] + 1.0, 1), return_inverse=True)
    worst = cell == np.bincount(cell, trouble).argmax()
    middle = np.average(points[worst], axis=0, weights=trouble[worst])
    low = np.clip(middle - size / 2, 0, whole - size)
    return [*low, *(low + size)]


def _scene(labels: Labels, states: Sequence[int], scale: float, window: Edges) -> list[str]:
    """What can show in `window`, with the map's corner (0, 0) at the origin."""
    places = labels.area.places
    left, bottom, right, top = window
    seen = [left - p.w <= p.x <= right + p.w and bottom - p.h <= p.y <= top + p.h for p in places]
    overlaps, clashing = _clashes(labels, states)
    overlaps = overlaps[np.array(seen)[overlaps // STATES].all(axis=1)]
    shared = [_common(places, pair) for pair in overlaps] if len(overlaps) <= MOST_OVERLAPS else []
    inside = list(compress(zip(places, states, clashing, strict=True), seen))
    shown = [(place, state, bad) for place, state, bad in inside if state != HIDDEN]
    hidden = [(scale * p.x, -scale * p.y) for p, state, _ in inside if state == HIDDEN]
    radius = float(np.clip(scale * _usual_thickness(places) / 5, 0.8, 6))
    return [
        _rectangles([window], scale, fill=LAND, stroke=svg.MUTED),
        _rectangles([p.box(state) for p, state, bad in shown if not bad], scale, **CLEAR),
        _rectangles([p.box(state) for p, state, bad in shown if bad], scale, **CLASHING),
        _rectangles(shared, scale, fill=svg.BAD, opacity=0.35),
        svg.element("g", *(_name(p, state, scale) for p, state, _ in shown), text_anchor="middle"),
        svg.dots([(scale * p.x, -scale * p.y) for p, _, _ in shown], radius, svg.INK),
        _rings(hidden, 1.3 * radius),
        *(_star(scale * p.x, -scale * p.y) for p, _, _ in inside if p.name == CITY),
    ]


def _viewport(scene: list[str], window: Edges, scale: float, y: float, overhang: float = 0) -> str:
    """The window, centred with its top at y. What sticks out past `overhang` is cut off."""
    left, bottom, right, top = (scale * side for side in window)
    width, height = right - left + 2 * overhang, top - bottom + 2 * overhang
    view = f"{left - overhang:.2f} {-top - overhang:.2f} {width:.2f} {height:.2f}"
    x = (WIDTH - width) / 2
    return svg.element("svg", *scene, x=x, y=y - overhang, width=width, height=height, viewBox=view)


def _rectangles(edges: Sequence[Edges], scale: float, **style: str | float) -> str:
    boxes = (
        svg.Box(scale * left, -scale * top, scale * (right - left), scale * (top - bottom))
        for left, bottom, right, top in edges
    )
    return svg.rectangles(boxes, **style)


def _common(places: Sequence[Place], positions: Ints) -> list[int]:
    a, b = (places[p // STATES].box(p % STATES) for p in positions.tolist())
    return [max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])]


def readable_name(place: Place) -> str:
    """An input's names hold no spaces, so underscores stand for them."""
    return place.name.replace("_", " ")


def _name(place: Place, state: int, scale: float) -> str:
    """The name in the largest type that fits its label, unless that is too small to read."""
    across, along = sorted((place.w, place.h))
    size = scale * min(0.8 * across, 1.55 * along / len(place.name))
    if size < 3:
        return ""
    left, bottom, right, top = place.box(state)
    x, y = scale * (left + right) / 2, -scale * (bottom + top) / 2
    upright = {"transform": f"rotate(-90 {x:.2f} {y:.2f})"} if place.h > place.w else {}
    return svg.text(x, y + 0.34 * size, readable_name(place), size, **upright)


def _rings(points: Sequence[tuple[float, float]], radius: float) -> str:
    return svg.dots(points, radius, "#c76a00") + svg.dots(points, 0.5 * radius, svg.PAPER)


def _star(x: float, y: float) -> str:
    tips = (x + y * 1j) - 1j * np.tile([10, 4.2], 5) * np.exp(2j * np.pi * np.arange(10) / 10)
    return svg.polyline(
        [(z.real, z.imag) for z in [*tips, tips[0]]], fill="#f7cf2a", stroke=svg.INK
    )


def _legend(labels: Labels, states: Sequence[int]) -> list[tuple[str, str]]:
    clashes = (labels.energy(states) - sum(STATE_COSTS[state] for state in states)) // CLASH
    hidden = sum(state == HIDDEN for state in states)
    swatch = [svg.Box(-14, -7, 28, 14)]
    entries = [
        (svg.rectangles(swatch, **CLEAR), _("shown: {n}").format(n=grouped(len(states) - hidden))),
        (_rings([(0, 0)], 6), _("hidden: {n}").format(n=grouped(hidden))),
        (
            svg.rectangles(swatch, **CLASHING),
            _("clashes with a label, a point or the edge: {n}").format(n=grouped(clashes)),
        ),
    ]
    if any(place.name == CITY for place in labels.area.places):
        entries.append((_star(0, 0), _("Almaty")))
    return entries
