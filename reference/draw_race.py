"""A racing program's best line and its progress, from the files that its validator left."""

from pathlib import Path

from reference import svg
from reference.draw_progress import Records, progress_chart
from reference.draw_track import chart_area, seconds, track, track_area
from reference.racing import CENTRE, Racing, parse_word
from reference.sheet import Sheet
from reference.track import speeds
from sokol_i18n import _


def draw_race(
    racing: Racing, answer: Path, feedback: Path, rules: str, budget: int, spent: str
) -> str:
    """`rules` goes under the title. `spent` names what the program has a `budget` of."""
    middle = [CENTRE] * racing.genes
    baseline = racing.energy(middle)
    best = min(baseline, racing.energy(parse_word(_read(answer)) or middle))
    line = racing.lines(parse_word(_read(feedback / "solution.txt")) or middle)
    yours, rival = _records(feedback / "progress.txt"), _records(feedback / "rival.txt")

    marks = _("centre line {baseline} · best known {best}").format(
        baseline=seconds(baseline), best=seconds(best)
    )
    sheet = Sheet(_("Your racing line"), f"{rules}\n{marks}")
    figures = [(_("Your best lap"), seconds(yours[-1][1]) if yours else _("no lap"), svg.ACCENT)]
    if rival:
        figures.append((_("The reference's best lap"), seconds(rival[-1][1]), svg.GOOD))
    sheet.figures(*figures)
    road = racing.centre
    sheet.add(track(line, speeds(line, racing.car), track_area(sheet, road), road=road))
    sheet.add(progress_chart(yours, rival, budget, baseline, best, spent, chart_area(sheet)))
    return sheet.picture()


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8").strip() if path.exists() else ""


def _records(path: Path) -> Records:
    return [(float(spent), float(time)) for spent, time in map(str.split, _read(path).splitlines())]
