"""A closed line coloured by the car's speed, as parts of an SVG picture."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np

from reference import svg
from reference.arrays import Floats, Ints
from reference.circuits import distances
from reference.sheet import MARGIN, ROOM, Sheet
from reference.svg import Box
from sokol_i18n import _

MOST_POINTS = 1000  # more would not show, and would only make the file large
SHADES = 16
LOSS_PRINT = 16
ROAD_METRES = 12
ROAD_PIXELS = 20  # at least; to scale, a line would fill the road
KEY_HEIGHT = 100  # of a track's box, for its margins and the key beneath it


def track_area(sheet: Sheet, line: Floats) -> Box:
    """Room for `track`, no taller than the line's shape needs."""
    wide, high = np.ptp(line, axis=0)
    return sheet.reserve((ROOM - 40) * min(high / (wide or 1), 0.9) + KEY_HEIGHT, gap=0)


def chart_area(sheet: Sheet) -> Box:
    """Room for a chart, with its title and marks around it."""
    band = sheet.reserve(290)
    return Box(band.x + 56, band.y + 32, band.width - 76, band.height - 72)


def seconds(time: float) -> str:
    return _("{time} s").format(time=f"{time:.3f}" if abs(time) < 1e8 else f"{time:.3g}")


def track(
    line: Floats,
    speeds: Floats,
    box: Box,
    road: Floats | None = None,
    others: Sequence[Floats] = (),
    losses: Mapping[int, float] | None = None,
) -> str:
    """The line from above, with its start, direction, scale and the key to its colours.

    `road` is a centre line with as many points. It is drawn wider than life, and so is the line's
    distance from it. `others` are more lines on it, and `losses` seconds to write beside points.
    """
    shown = _thinned(len(line))
    ground = line if road is None else road
    to_pixels = svg.fit(
        ground, Box(box.x + 20, box.y + 20, box.width - 40, box.height - KEY_HEIGHT)
    )
    metre = float(np.diff(to_pixels(np.array([[0.0, 0], [1, 0]]))[:, 0])[0])
    asphalt = max(ROAD_METRES * metre, ROAD_PIXELS)
    widening = asphalt / (ROAD_METRES * metre)
    pixels, *crowd = (
        to_pixels(ground + (each - ground) * widening)[shown] for each in (line, *others)
    )
    width = 6 if road is None and len(line) <= 1000 else 3
    under = to_pixels(ground)
    bottom = box.y + box.height
    return svg.element(
        "g",
        svg.polyline(
            under[shown], stroke=svg.FAINT, stroke_width=2.6 * width if road is None else asphalt
        ),
        _crowd(crowd),
        _coloured(pixels, speeds[shown], speeds, width),
        _start(pixels[0], (line[1] - line[0]) * (1, -1)),
        _losses(losses or {}, under, asphalt, box),
        _scale_bar(box.x + 20, bottom - 26, metre, box.width / 4),
        svg.colour_bar(
            Box(box.x + box.width - 260, bottom - 38, 240, 12),
            _("{speed:.1f} m/s").format(speed=speeds.min()),
            _("{speed:.1f} m/s").format(speed=speeds.max()),
        ),
    )


def speed_chart(line: Floats, speeds: Floats, box: Box) -> str:
    """Speed against distance for one lap. The axes' labels fall outside `box`."""
    shown = _thinned(len(line))
    along = distances(line)
    length, top = float(along[-1]), 1.08 * float(speeds.max())
    bottom = box.y + box.height
    across = {box.x + m / length * box.width: _length(m) for m in svg.ticks(0, length, 5)}
    up = {bottom - speed / top * box.height: f"{speed:g}" for speed in svg.ticks(0, top)}
    xs = box.x + np.append(along[shown[:-1]], length) / length * box.width
    ys = bottom - speeds[shown] / top * box.height
    width = 3 if len(line) <= 1000 else 1.5
    return svg.element(
        "g",
        svg.axes(box, _("Speed along the lap, m/s"), across, up),
        _coloured(np.stack([xs, ys], axis=1), speeds[shown], speeds, width),
    )


def _thinned(n: int) -> Ints:
    """The points to draw, with the first again at the end."""
    return np.append(np.arange(0, n, -(-n // MOST_POINTS)), 0)


def _coloured(pixels: Floats, speeds: Floats, all_speeds: Floats, width: float) -> str:
    """The path, shaded by a speed that changes evenly between its corners."""
    pieces = max(1, 600 // len(pixels))
    at = np.arange((len(pixels) - 1) * pieces + 1) / pieces
    x, y, v = (np.interp(at, np.arange(len(pixels)), values) for values in (*pixels.T, speeds))
    # A spread too small for the key to show is rounding noise, and stays one colour.
    shares = ((v[:-1] + v[1:]) / 2 - all_speeds.min()) / max(np.ptp(all_speeds), 0.1)
    strokes, first = defaultdict[float, list[Floats]](list), 0
    for shade, run in groupby(np.round(shares * SHADES).tolist()):
        last = first + len(list(run))
        # Between its ends, a piece of one shade bends only at the path's own corners.
        kept = [i for i in range(first, last + 1) if i in (first, last) or i % pieces == 0]
        strokes[shade].append(np.stack([x[kept], y[kept]], axis=1))
        first = last
    paths = (svg.lines(each, stroke=svg.ramp(shade / SHADES)) for shade, each in strokes.items())
    return svg.element("g", *paths, stroke_width=width)


def _crowd(lines: Sequence[Floats]) -> str:
    """Each is written as small steps in half pixels, since a replay holds many such pictures."""
    paths = []
    for line in lines:
        halves = np.round(2 * line).astype(int)
        steps = " ".join(map(str, np.diff(halves, axis=0).ravel().tolist()))
        paths.append(f"M{halves[0, 0]} {halves[0, 1]}l{steps}")
    drawn = (svg.element("path", d=path) for path in dict.fromkeys(paths))
    style = {"fill": "none", "stroke": svg.MUTED, "stroke_width": "1.4", "stroke_opacity": "0.4"}
    return svg.element("g", *drawn, transform="scale(0.5)", **style) if paths else ""


def _losses(losses: Mapping[int, float], road: Floats, asphalt: float, box: Box) -> str:
    """Each stands at the nearest place that is clear of the road and of the larger ones."""
    half = np.array([LOSS_PRINT * 1.6, LOSS_PRINT * 0.55])  # of a label's width and height
    turns = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    around = np.stack([np.cos(turns), np.sin(turns)], axis=1)
    low = np.array([box.x - MARGIN, box.y]) + half
    high = np.array([box.x + box.width + MARGIN, box.y + box.height - KEY_HEIGHT / 2]) - half
    parts, taken = [], np.empty((0, 2))
    for point, loss in sorted(losses.items(), key=lambda each: -abs(each[1])):
        places = road[point] + np.concatenate([around * (half + asphalt * k) for k in (1, 2, 3)])
        clear = ((places > low) & (places < high)).all(axis=1)
        for obstacles, reach in ((road, half + asphalt / 2), (taken, 2 * half)):
            clear &= ~(np.abs(places[:, None] - obstacles) < reach).all(axis=2).any(axis=1)
        if clear.any() and round(loss, 2):
            x, y = place = places[clear][0]
            taken = np.vstack([taken, place])
            away = place - road[point]
            edge = place - away / np.abs(away / half).max()
            words = f"{loss:+.2f}".replace("-", "\N{MINUS SIGN}")
            colour = svg.BAD if loss > 0 else svg.GOOD
            parts.append(svg.polyline([road[point], edge], stroke=colour, stroke_width=0.7))
            parts.append(svg.text(x, y + LOSS_PRINT / 3, words, LOSS_PRINT, fill=colour))
    return svg.element("g", *parts, text_anchor="middle") if parts else ""


def _start(at: Floats, heading: Floats) -> str:
    angle = np.degrees(np.arctan2(heading[1], heading[0]))
    return svg.element(
        "g",
        svg.element("title", _("The first point, and the direction of travel")),
        svg.element("circle", r=12, fill=svg.PAPER, stroke=svg.INK, stroke_width=2),
        svg.element("path", d="M8 0L-5 6L-2 0L-5-6Z"),
        transform=f"translate({at[0]:.1f} {at[1]:.1f}) rotate({angle:.0f})",
    )


def _scale_bar(x: float, y: float, metre: float, longest: float) -> str:
    metres = svg.ticks(0, longest / metre, 3)[1]
    end = x + metres * metre
    bar = svg.polyline([(x, y - 6), (x, y), (end, y), (end, y - 6)], stroke=svg.MUTED)
    return bar + svg.text(x, y + 20, _length(metres), fill=svg.MUTED)


def _length(metres: float) -> str:
    if metres >= 1000:
        return _("{length:g} km").format(length=metres / 1000)
    return _("{length:g} m").format(length=metres)
