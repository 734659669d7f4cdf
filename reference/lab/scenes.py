"""The pictures of the three animations, one for each report of a search."""

from collections.abc import Sequence

import numpy as np

from reference import svg
from reference.draw_keyboard import draw_keyboard
from reference.draw_map import draw_map
from reference.draw_track import track
from reference.keyboard import Keyboard
from reference.lab.animation import FRAMES, Animation
from reference.labels import Labels
from reference.model import Progress, State
from reference.racing import CENTRE, METRES_PER_LETTER, Racing
from reference.search import Schedule
from reference.track import speeds

EXAGGERATION = 3


def settling_labels(labels: Labels, film: Sequence[Progress], schedule: Schedule) -> Animation:
    title = "Labels settle as the map cools"
    frames = [
        draw_map(
            labels,
            p.state,
            title,
            f"{stage} · energy {p.energy} · best {p.best_energy}",
            close_up=False,
        )
        for p, stage in zip(film, _stages(film, schedule), strict=True)
    ]
    return Animation(title, frames, [p.energy for p in film])


def letters_finding_keys(
    keyboard: Keyboard, film: Sequence[Progress], schedule: Schedule
) -> Animation:
    title, letters = "Letters find their keys", int(keyboard.counts.sum())
    frames = [
        draw_keyboard(keyboard, p.state, title, f"{stage} · {p.energy / letters:.3f} a letter")
        for p, stage in zip(film, _stages(film, schedule, letters), strict=True)
    ]
    return Animation(title, frames, [p.energy for p in film])


def smoothing_line(racing: Racing, generations: Sequence[Progress]) -> Animation:
    title = "The racing line smooths out"
    # Most of the change comes early, so early generations get more of the frames.
    picked = np.unique(np.geomspace(1, len(generations), FRAMES).round().astype(int)) - 1
    frames = []
    for number in picked:
        p = generations[number]
        line = racing.lines(p.state)
        shown = racing.centre + EXAGGERATION * (line - racing.centre)
        note = (
            f"Generation {number} · {p.evaluations:,} evaluations · lap {p.energy:.2f} s"
            f" · sideways shifts drawn {EXAGGERATION} times their size"
        )
        parts = [
            svg.text(32, 48, title, 28, font_weight="bold"),
            svg.text(32, 78, note, 17, fill=svg.MUTED),
            track(shown, speeds(line, racing.car), svg.Box(12, 90, 760, 690), racing.centre),
            *_gates(p.state, svg.Box(830, 140, 410, 600)),
        ]
        frames.append(svg.picture(1280, 800, parts))
    return Animation(title, frames, [generations[number].energy for number in picked])


def _stages(film: Sequence[Progress], schedule: Schedule, unit: int = 1) -> list[str]:
    steps = np.array([p.evaluations for p in film], dtype=np.float64)
    heat = schedule(steps - 1, film[-1].evaluations) / unit
    return [
        f"Step {p.evaluations:,} · T = {t:.3g} · {p.uphill_share:.0%} of uphill moves accepted"
        for p, t in zip(film, heat, strict=True)
    ]


def _gates(state: State, box: svg.Box) -> list[str]:
    """The road made straight and driven upwards, with the car's place in each gate."""
    middle, bottom = box.x + box.width / 2, box.y + box.height
    x = middle - (np.array(state) - CENTRE) / CENTRE * (box.width / 2 - 16)
    y = np.linspace(bottom - 8, box.y + 8, len(state))
    reach = f"{CENTRE * METRES_PER_LETTER:g} m"
    return [
        svg.text(box.x, box.y - 14, f"The {len(state)} gates, from the bottom up", 17),
        svg.element("rect", x=box.x, y=box.y, width=box.width, height=box.height, fill=svg.FAINT),
        svg.polyline([(middle, box.y), (middle, bottom)], stroke=svg.PAPER, stroke_width=2),
        svg.polyline(zip(x, y, strict=True), stroke=svg.ACCENT, stroke_width=3),
        svg.text(box.x, bottom + 20, f"{reach} left", 14, fill=svg.MUTED),
        svg.text(
            box.x + box.width, bottom + 20, f"{reach} right", 14, fill=svg.MUTED, text_anchor="end"
        ),
    ]
