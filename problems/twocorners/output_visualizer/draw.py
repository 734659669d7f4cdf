"""Draws the submission's placement with its overlaps, or else what it should have found."""

import sys
from itertools import combinations
from pathlib import Path

import numpy as np

from reference import svg
from reference.draw_map import CLASH_FILL, CLEAR_FILL, readable_name
from reference.labels import Place
from reference.sheet import ROOM, Sheet
from sokol_i18n import _

case, answer, feedback = map(Path, sys.argv[1:4])
rows = [line.split() for line in case.read_text(encoding="utf-8").splitlines()[1:]]
places = [Place(*map(int, row[:4]), row[6]) for row in rows]
allowed = [(int(row[4]), int(row[5])) for row in rows]


def placement(output: bytes) -> list[int]:
    """Empty unless it gives every label a corner."""
    word, *corners = output.upper().split() or [b""]
    whole = word == b"YES" and len(corners) == len(rows) and set(corners) <= set(b"0 1 2 3".split())
    return list(map(int, corners)) if whole else []


def meet(a: tuple[int, ...], b: tuple[int, ...]) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


own = placement(sys.stdin.buffer.read())
corners = own or placement(answer.read_bytes())
boxes = [place.box(corner) for place, corner in zip(places, corners, strict=False)]
bad = {i for i, corner in enumerate(corners) if corner not in allowed[i]}
for i, j in combinations(range(len(boxes)), 2):
    if meet(boxes[i], boxes[j]):
        bad |= {i, j}

if own:
    title = _("Your placement")
else:
    title = _("One placement that works") if boxes else _("No placement exists")
sheet = Sheet(title, _("Dashed boxes are the places that a label may take."))
if bad:
    remark = _("Red labels overlap or stand in a forbidden corner: {bad} of {n}.")
    sheet.write(remark.format(bad=len(bad), n=len(places)), fill=svg.BAD)

options = [place.box(c) for place, pair in zip(places, allowed, strict=True) for c in pair]
points = np.array(options + boxes, dtype=float).reshape(-1, 2)
wide, high = np.ptp(points, axis=0)
scale = min(ROOM / max(wide, high), 60)
to_pixels = svg.fit(points, sheet.reserve(scale * high))


def rectangles(edges: list[tuple[int, ...]], **style: str | float) -> str:
    corners = to_pixels(np.array(edges, dtype=float).reshape(-1, 2)).reshape(-1, 4)
    drawn = (svg.Box(left, top, right - left, bottom - top) for left, bottom, right, top in corners)
    return svg.rectangles(drawn, **style)


clear = [box for i, box in enumerate(boxes) if i not in bad]
tint = 0 if boxes else 0.1
sheet.add(
    rectangles(
        options, fill=svg.ACCENT, fill_opacity=tint, stroke=svg.MUTED, stroke_dasharray="3 4"
    ),
    rectangles(clear, fill=CLEAR_FILL, stroke=svg.ACCENT, fill_opacity=0.8),
    rectangles([boxes[i] for i in sorted(bad)], fill=CLASH_FILL, stroke=svg.BAD, fill_opacity=0.8),
)
for place, box in zip(places, boxes, strict=False):
    x, y = to_pixels(np.array(box, dtype=float).reshape(2, 2).mean(axis=0))
    size = min(scale * min(0.75 * place.h, 1.5 * place.w / len(place.name)), 28)
    if size >= 4:
        sheet.add(svg.text(x, y + 0.34 * size, readable_name(place), size, text_anchor="middle"))
radius = float(np.clip(scale * min(place.h for place in places) / 5, 1.5, 6))
sheet.add(svg.dots(to_pixels(np.array([(p.x, p.y) for p in places], dtype=float)), radius, svg.INK))
(feedback / "teamimage.svg").write_text(sheet.picture(), encoding="utf-8")
