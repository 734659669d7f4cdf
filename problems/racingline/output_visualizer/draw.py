"""Draws the program's best line, and its progress against the reference solution's."""

import sys
from pathlib import Path

from reference import svg
from reference.draw_progress import Records, progress_chart
from reference.draw_track import chart_area, seconds, track, track_area
from reference.racing import CENTRE, Racing, parse_word
from reference.sheet import Sheet
from reference.track import parse_lap, speeds
from sokol_i18n import _, grouped


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""


def records(path: Path) -> Records:
    return [(float(lap), float(time)) for lap, time in map(str.split, read(path).splitlines())]


def best_lap(curve: Records) -> str:
    return seconds(curve[-1][1]) if curve else _("no lap")


def main() -> None:
    case, answer, feedback = map(Path, sys.argv[1:4])
    terms, lap = read(case).split("\n", 1)
    budget = int(terms.split()[0])
    centre, car = parse_lap(lap)
    racing = Racing(centre, car)
    middle = [CENTRE] * racing.genes
    baseline = racing.energy(middle)
    best = min(baseline, racing.energy(parse_word(read(answer).strip()) or middle))
    line = racing.lines(parse_word(read(feedback / "solution.txt").strip()) or middle)
    yours, rival = records(feedback / "progress.txt"), records(feedback / "rival.txt")

    rules = _("gates: {gates} · laps allowed: {laps}")
    marks = _("centre line {baseline} · best known {best}")
    note = [
        rules.format(gates=racing.genes, laps=grouped(budget)),
        marks.format(baseline=seconds(baseline), best=seconds(best)),
    ]
    sheet = Sheet(_("Your racing line"), "\n".join(note))
    sheet.figures(
        (_("Your best lap"), best_lap(yours), svg.ACCENT),
        (_("The reference's best lap"), best_lap(rival), svg.GOOD),
    )
    sheet.add(track(line, speeds(line, car), track_area(sheet, centre), road=centre))
    area = chart_area(sheet)
    sheet.add(progress_chart(yours, rival, budget, baseline, best, _("laps spent"), area))
    (feedback / "teamimage.svg").write_text(sheet.picture(), encoding="utf-8")


main()
