"""Self-contained SVG pictures as strings, in one palette."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape

import numpy as np

from reference.arrays import Floats

PAPER = "#ffffff"
INK = "#1f2933"
MUTED = "#66727f"
FAINT = "#e1e5ea"
ACCENT = "#1f66c1"
GOOD = "#1a7f4b"
BAD = "#cc2f2f"
# Lightness rises along the ramp, so it survives grey print and colour blindness.
RAMP = ("#2a0f82", "#7e17a6", "#cb4679", "#f68a45", "#f7cf2a")
SMALL_PRINT = 18  # about 11 px when a phone shows a picture 600 wide

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Box:
    """A part of the picture, in pixels from its top left corner."""

    x: float
    y: float
    width: float
    height: float


def element(tag: str, *children: str, **attributes: str | float) -> str:
    """One element around markup. `stroke_width=2` becomes `stroke-width="2"`."""
    written = "".join(
        f' {name.replace("_", "-")}="{_written(value)}"' for name, value in attributes.items()
    )
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def text(x: float, y: float, words: str, size: float = SMALL_PRINT, **style: str | float) -> str:
    """Words on a baseline. They stay text whatever they hold."""
    return element("text", _written(words), x=x, y=y, font_size=size, **style)


def polyline(points: Iterable[Iterable[float]], **attributes: str | float) -> str:
    """A line through pixel positions, unfilled unless `fill` is given."""
    return element("polyline", points=_corners(points), **{"fill": "none", **attributes})


def lines(polylines: Iterable[Floats], **style: str | float) -> str:
    """Many of one style as one path."""
    path = "".join(f"M{_corners(points)}" for points in polylines)
    return element("path", d=path, fill="none", **style)


def rectangles(boxes: Iterable[Box], **style: str | float) -> str:
    """Many of one style as one path, which takes a third of the bytes."""
    outline = "".join(
        "M{0} {1}h{2}v{3}h-{2}z".format(*map(_written, (box.x, box.y, box.width, box.height)))
        for box in boxes
    )
    return outline and element("path", d=outline, **style)


def dots(points: Iterable[Iterable[float]], radius: float, colour: str) -> str:
    """Each is a line of no length with round ends, the shortest way to write a circle."""
    path = "".join(f"M{_written(x)} {_written(y)}h0" for x, y in points)
    return path and element("path", d=path, stroke=colour, stroke_width=2 * radius)


def axes(box: Box, title: str, across: Mapping[float, str], up: Mapping[float, str]) -> str:
    """A chart's title, grid and marks, which are given by pixel. The words fall outside `box`."""
    under = box.y + box.height + SMALL_PRINT + 6
    grid = "".join(f"M{_written(box.x)} {_written(y)}h{_written(box.width)}" for y in up)
    beside = (text(box.x - 8, y + 6, words) for y, words in up.items())
    below = (text(x, under, words) for x, words in across.items())
    return (
        text(box.x, box.y - 14, title, font_weight="bold")
        + element("path", d=grid, stroke=FAINT)
        + element("g", *beside, fill=MUTED, text_anchor="end")
        + element("g", *below, fill=MUTED, text_anchor="middle")
    )


def picture(width: float, height: float, parts: Iterable[str]) -> str:
    """A whole file, on a background of its own so that it also reads on a dark page."""
    root = element(
        "svg",
        "\n".join(["", element("rect", width=width, height=height, fill=PAPER), *parts, ""]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_written(width)} {_written(height)}",
        width=width,
        height=height,
        font_family="Helvetica, Arial, sans-serif",
        fill=INK,
        stroke_linejoin="round",
        stroke_linecap="round",
    )
    return root + "\n"


def ramp(share: float, stops: Sequence[str] = RAMP) -> str:
    """The colour at `share` of the way along `stops`, clamped to its ends."""
    channels = np.array([list(bytes.fromhex(stop[1:])) for stop in stops]).T
    places = np.linspace(0, 1, len(stops))
    return "#" + bytes(round(float(np.interp(share, places, c))) for c in channels).hex()


def colour_bar(box: Box, low: str, high: str, stops: Sequence[str] = RAMP) -> str:
    """The key to `ramp`, with its ends named underneath."""
    name = "ramp" + stops[0][1:] + stops[-1][1:]
    offsets = np.linspace(0, 1, len(stops))
    colours = (element("stop", offset=x, stop_color=c) for x, c in zip(offsets, stops, strict=True))
    under = box.y + box.height + SMALL_PRINT + 2
    return element(
        "g",
        element("linearGradient", *colours, id=name),
        rectangles([box], fill=f"url(#{name})"),
        text(box.x, under, low, fill=MUTED),
        text(box.x + box.width, under, high, fill=MUTED, text_anchor="end"),
    )


def fit(points: Floats, box: Box) -> Callable[[Floats], Floats]:
    """The map to pixels that centres `points` in `box`, undistorted and with y upwards."""
    low, high = points.min(axis=0), points.max(axis=0)
    scale = 1 / (float(((high - low) / (box.width, box.height)).max()) or 1)
    middle = np.array([box.x + box.width / 2, box.y + box.height / 2])
    return lambda p: np.asarray(middle + (p - (low + high) / 2) * (scale, -scale), np.float64)


def ticks(low: float, high: float, most: int = 6) -> list[float]:
    """At most `most` + 1 round numbers from `low` to `high`, for an axis."""
    if high <= low:
        return [low]
    least = (high - low) / most
    power = 10 ** float(np.floor(np.log10(least)))
    step = next(k * power for k in (1, 2, 5, 10) if k * power >= least)
    return [k * step for k in range(int(np.ceil(low / step)), int(np.floor(high / step)) + 1)]


def _corners(points: Iterable[Iterable[float]]) -> str:
    return " ".join(f"{_written(x)},{_written(y)}" for x, y in points)


def _written(value: str | float) -> str:
    if isinstance(value, str):
        return escape(_NOT_XML.sub("\ufffd", value))
    return f"{value:.{2 if abs(value) < 1 else 1}f}".rstrip("0").rstrip(".")
