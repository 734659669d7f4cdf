"""The pictures of the three animations, one for each report of a search."""

from collections.abc import Sequence

import numpy as np

from reference import svg
from reference.draw_keyboard import draw_keyboard
from reference.draw_map import draw_map
from reference.draw_track import track, track_area
from reference.keyboard import Keyboard
from reference.lab.animation import FRAMES, Animation
from reference.labels import Labels
from reference.model import Progress, State
from reference.racing import CENTRE, METRES_PER_LETTER, Racing
from reference.search import Schedule
from reference.sheet import Sheet
from reference.track import speeds
from sokol_i18n import _, grouped


def settling_labels(labels: Labels, film: Sequence[Progress], schedule: Schedule) -> Animation:
    title = _("Labels settle as the map cools")
    frames = [
        draw_map(
            labels,
            p.state,
            title,
            stage
            + "\n"
            + _("energy {energy} · best {best}").format(energy=p.energy, best=p.best_energy),
            close_up=False,
        )
        for p, stage in zip(film, _stages(film, schedule), strict=True)
    ]
    return Animation(title, frames, [p.energy for p in film])


def letters_finding_keys(
    keyboard: Keyboard, film: Sequence[Progress], schedule: Schedule
) -> Animation:
    title, letters = _("Letters find their keys"), int(keyboard.counts.sum())
    frames = [
        draw_keyboard(
            keyboard,
            p.state,
            title,
            stage + "\n" + _("{cost:.3f} a letter").format(cost=p.energy / letters),
        )
        for p, stage in zip(film, _stages(film, schedule, letters), strict=True)
    ]
    return Animation(title, frames, [p.energy for p in film])


def smoothing_line(racing: Racing, generations: Sequence[Progress]) -> Animation:
    title = _("The racing line smooths out")
    # Most of the change comes early, so early generations get more of the frames.
    picked = np.unique(np.geomspace(1, len(generations), FRAMES).round().astype(int)) - 1
    frames = []
    for number in picked:
        p = generations[number]
        line = racing.lines(p.state)
        note = _("Generation {number} · {n} evaluations · lap {lap:.2f} s").format(
            number=number, n=grouped(p.evaluations), lap=p.energy
        )
        sheet = Sheet(title, note + "\n" + _("The road is wider than life."))
        area = track_area(sheet, racing.centre)
        sheet.add(track(line, speeds(line, racing.car), area, racing.centre))
        _draw_gates(sheet, p.state)
        frames.append(sheet.picture())
    return Animation(title, frames, [generations[number].energy for number in picked])


def _stages(film: Sequence[Progress], schedule: Schedule, unit: int = 1) -> list[str]:
    steps = np.array([p.evaluations for p in film], dtype=np.float64)
    heat = schedule(steps - 1, film[-1].evaluations) / unit
    words = _("Step {n} · T = {t:.3g}\n{share:.0%} of uphill moves accepted")
    return [
        words.format(n=grouped(p.evaluations), t=t, share=p.uphill_share)
        for p, t in zip(film, heat, strict=True)
    ]


def _draw_gates(sheet: Sheet, state: State) -> None:
    """The road made straight and driven to the right, with the car's place in each gate."""
    words = _("The place in each gate, from {reach:g} m left (top) to {reach:g} m right")
    sheet.write(words.format(reach=CENTRE * METRES_PER_LETTER))
    box = sheet.reserve(110, gap=6)
    middle, right = box.y + box.height / 2, box.x + box.width
    x = np.linspace(box.x + 8, right - 8, len(state))
    y = middle - (np.array(state) - CENTRE) / CENTRE * (box.height / 2 - 8)
    sheet.add(
        svg.rectangles([box], fill=svg.FAINT),
        svg.polyline([(box.x, middle), (right, middle)], stroke=svg.PAPER, stroke_width=2),
        svg.polyline(zip(x, y, strict=True), stroke=svg.ACCENT, stroke_width=3),
    )
