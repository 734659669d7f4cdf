"""A racing program's best line and its progress, or one state of its search."""

from itertools import pairwise
from pathlib import Path

import numpy as np

from reference import svg
from reference.arrays import Floats
from reference.draw_progress import Records, progress_chart
from reference.draw_track import chart_area, seconds, track, track_area
from reference.racing import CENTRE, Racing, parse_word
from reference.sheet import Sheet
from reference.track import Car, speeds
from sokol_i18n import _

MOST_CARS = 40  # on one picture
BRAKING = 0.03  # a corner slows the best known line by at least this share of its speed


def draw_race(
    racing: Racing,
    answer: Path,
    feedback: Path,
    rules: str,
    budget: int,
    spent: str,
    state: str = "",
) -> str:
    """`rules` goes under the title. `spent` names what the program has a `budget` of.

    Where the validator left no files, `state` is drawn: words, with the fastest first.
    """
    middle = [CENTRE] * racing.genes
    baseline = racing.energy(middle)
    best_word = min(middle, parse_word(_read(answer)) or middle, key=racing.energy)
    best = racing.energy(best_word)
    is_state = bool(state) and not (feedback / "progress.txt").exists()
    words = (state if is_state else _read(feedback / "solution.txt")).split()[:MOST_CARS]
    word, *others = [*map(parse_word, words)] or [middle]
    line = racing.lines(word)
    yours, rival = _records(feedback / "progress.txt"), _records(feedback / "rival.txt")

    marks = _("centre line {baseline} · best known {best}").format(
        baseline=seconds(baseline), best=seconds(best)
    )
    sheet = Sheet(_("The racing line"), f"{rules}\n{marks}")
    figures = [(_("Best lap found"), seconds(yours[-1][1]) if yours else _("no lap"), svg.ACCENT)]
    if is_state:
        figures = [(_("The fastest lap at this step"), seconds(racing.energy(word)), svg.ACCENT)]
    elif rival:
        figures.append((_("The reference's best lap"), seconds(rival[-1][1]), svg.GOOD))
    sheet.figures(*figures)
    road, crowd = racing.centre, [racing.lines(other) for other in others]
    losses = corner_losses(line, racing.lines(best_word), racing.car) if words else {}
    sheet.add(track(line, speeds(line, racing.car), track_area(sheet, road), road, crowd, losses))
    key = [_("The road is wider than life.")]
    if losses:
        key.append(_("Numbers: seconds lost (+) or gained (−) against the best known line."))
    if crowd:
        key.append(_("Grey lines: the other cars."))
    sheet.write(" ".join(key), fill=svg.MUTED)
    if not is_state:
        sheet.add(progress_chart(yours, rival, budget, baseline, best, spent, chart_area(sheet)))
    return sheet.picture()


def corner_losses(line: Floats, best: Floats, car: Car) -> dict[int, float]:
    """The seconds that `line` loses to `best` in each corner, by the corner's slowest point.

    A corner lasts from where `best` brakes for it to where it brakes for the next, so the losses
    add up to the lap's.
    """
    speed, lost = speeds(best, car), _segment_times(line, car) - _segment_times(best, car)
    lap = np.roll(np.arange(len(best)), -int(speed.argmax()))
    ahead = speed[lap]
    peaks = np.flatnonzero((ahead[1:-1] >= ahead[:-2]) & (ahead[1:-1] > ahead[2:])) + 1
    starts = [0]
    for peak, end in pairwise([*peaks.tolist(), len(lap)]):
        if max(ahead[starts[-1] : peak].min(), ahead[peak:end].min()) < (1 - BRAKING) * ahead[peak]:
            starts.append(peak)
    parts = np.split(lap, starts[1:])
    return {int(part[speed[part].argmin()]): float(lost[part].sum()) for part in parts}


def _segment_times(line: Floats, car: Car) -> Floats:
    speed, length = speeds(line, car), np.hypot(*(np.roll(line, -1, axis=0) - line).T)
    times: Floats = 2 * length / (speed + np.roll(speed, -1))
    return times


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8").strip() if path.exists() else ""


def _records(path: Path) -> Records:
    return [(float(spent), float(time)) for spent, time in map(str.split, _read(path).splitlines())]
