"""A tour as SVG, with the legs that cross marked."""

from collections.abc import Sequence

import numpy as np

from reference import svg
from reference.arrays import Floats
from reference.sheet import LETTER_WIDTH, MARGIN, ROOM, WIDTH, Sheet
from reference.tours import Towns
from sokol_i18n import _, grouped

NAMED = 16  # the first towns of the input get their names, where there is room


def draw_tour(towns: Towns, tour: Sequence[int], title: str, note: str = "") -> str:
    """An empty `tour` leaves the towns alone on the map."""
    sheet, points = Sheet(title, note), towns.points.astype(np.float64)
    width, height = np.maximum(np.ptp(points, axis=0), 1)
    pixels = svg.fit(points, sheet.reserve(ROOM * min(height / width, 1), gap=30))(points)
    pen = float(np.clip(30 / len(points) ** 0.5, 0.7, 2.5))
    stops, crossed = pixels[list(tour)], towns.crossed(tour)
    legs = np.stack((stops, np.roll(stops, -1, axis=0)), axis=1)
    sheet.add(
        svg.polyline([*stops, *stops[:1]], stroke=svg.ACCENT, stroke_width=pen),
        svg.lines(legs[crossed], stroke=svg.BAD, stroke_width=1.6 * pen),
        svg.dots(pixels, 1.2 * pen, svg.INK),
        *_names(towns.names[:NAMED], pixels),
    )
    if crossed.any():
        sheet.reserve(0)
        words = _("legs that cross another: {count}").format(count=grouped(crossed.sum()))
        sheet.legend([(svg.polyline([(-12, 0), (12, 0)], stroke=svg.BAD, stroke_width=3), words)])
    return sheet.picture()


def _names(names: Sequence[str], pixels: Floats) -> list[str]:
    """Each stands above its town, unless an earlier name is in the way."""
    parts: list[str] = []
    taken: list[tuple[float, float, float]] = []
    for name, (x, y) in zip(names, pixels, strict=False):
        half = len(name) * LETTER_WIDTH * svg.SMALL_PRINT / 2
        middle = float(np.clip(x, half + MARGIN / 4, WIDTH - half - MARGIN / 4))
        if all(abs(middle - x2) > half + half2 or abs(y - y2) > 24 for x2, y2, half2 in taken):
            taken.append((middle, y, half))
            parts.append(svg.dots([(x, y)], 4, svg.INK))
            parts.append(svg.text(middle, y - 8, name.replace("_", " "), text_anchor="middle"))
    halo = {"stroke": svg.PAPER, "stroke_width": "3", "paint_order": "stroke"}
    return [svg.element("g", *parts, **halo)]
