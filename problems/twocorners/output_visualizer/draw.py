"""Draws the submission's placement with its overlaps, or else what it should have found."""

import sys
from itertools import combinations
from pathlib import Path

import numpy as np

from reference import svg
from reference.draw_map import CLASH_FILL, CLEAR_FILL
from reference.labels import Place

WIDTH, MARGIN, HEADER, TALLEST = 1280, 32, 110, 820

case, answer, feedback = map(Path, sys.argv[1:4])
rows = [line.split() for line in case.read_text(encoding="utf-8").splitlines()[1:]]
places = [Place(int(x), int(y), int(w), int(h), name) for x, y, w, h, _, _, name in rows]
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

options = [place.box(c) for place, pair in zip(places, allowed, strict=True) for c in pair]
points = np.array(options + boxes, dtype=float).reshape(-1, 2)
wide, high = np.ptp(points, axis=0)
scale = min((WIDTH - 2 * MARGIN) / wide, TALLEST / high, 60)
to_pixels = svg.fit(points, svg.Box((WIDTH - scale * wide) / 2, HEADER, scale * wide, scale * high))


def rectangle(box: tuple[int, ...], **style: str | float) -> str:
    (left, bottom), (right, top) = to_pixels(np.array(box, dtype=float).reshape(2, 2))
    return svg.element("rect", x=left, y=top, width=right - left, height=bottom - top, **style)


tint = 0 if boxes else 0.1  # with nothing placed, it shows where the options pile up
parts = [
    rectangle(box, fill=svg.ACCENT, fill_opacity=tint, stroke=svg.MUTED, stroke_dasharray="4 4")
    for box in options
]
for i, (place, box) in enumerate(zip(places, boxes, strict=False)):
    fill, stroke = (CLASH_FILL, svg.BAD) if i in bad else (CLEAR_FILL, svg.ACCENT)
    parts.append(rectangle(box, fill=fill, stroke=stroke, fill_opacity=0.8))
    x, y = to_pixels(np.array(box, dtype=float).reshape(2, 2).mean(axis=0))
    size = min(scale * min(0.75 * place.h, 1.5 * place.w / len(place.name)), 28)
    if size >= 4:
        parts.append(svg.text(x, y + 0.34 * size, place.name, size, text_anchor="middle"))
radius = float(np.clip(scale * min(place.h for place in places) / 5, 1.5, 6))
for x, y in to_pixels(np.array([(place.x, place.y) for place in places], dtype=float)):
    parts.append(svg.element("circle", cx=x, cy=y, r=radius))

title = "Your placement" if own else "One placement that works" if boxes else "No placement exists"
note = "Dashed boxes are the places that a label may take."
if bad:
    note += f" Red labels overlap or stand in a forbidden corner: {len(bad)} of {len(places)}."
parts.append(svg.text(MARGIN, 48, title, 28, font_weight="bold"))
parts.append(svg.text(MARGIN, 78, note, 17, fill=svg.MUTED))
picture = svg.picture(WIDTH, round(HEADER + scale * high + MARGIN), parts)
(feedback / "teamimage.svg").write_text(picture, encoding="utf-8")
