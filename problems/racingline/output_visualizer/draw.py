"""Draws the program's best line, and its progress against the reference solution's."""

import sys
from pathlib import Path

from reference import svg
from reference.draw_track import track
from reference.racing import CENTRE, Racing, parse_word
from reference.svg import Box
from reference.track import parse_lap, speeds

Records = list[tuple[float, float]]
CHART = Box(800, 330, 440, 320)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""


def records(path: Path) -> Records:
    return [(float(lap), float(time)) for lap, time in map(str.split, read(path).splitlines())]


def progress(yours: Records, rival: Records, budget: int, baseline: float, best: float) -> str:
    """The best time so far against the laps spent. Times far above the baseline leave the top."""
    gain = baseline - best or 0.01 * baseline
    last = yours[-1][1] if yours else baseline
    low, high = min(best, last) - 0.08 * gain, max(baseline, last) + 0.35 * gain
    right, bottom = CHART.x + CHART.width, CHART.y + CHART.height

    def at(lap: float, time: float) -> tuple[float, float]:
        share = (min(time, high) - low) / (high - low)
        return CHART.x + lap / budget * CHART.width, bottom - share * CHART.height

    parts = [svg.text(CHART.x, CHART.y - 14, "Best time so far, s", font_weight="bold")]
    for time in svg.ticks(low, high):
        y = at(0, time)[1]
        parts.append(svg.polyline([(CHART.x, y), (right, y)], stroke=svg.FAINT))
        parts.append(
            svg.text(CHART.x - 8, y + 5, f"{time:g}", 14, fill=svg.MUTED, text_anchor="end")
        )
    for lap in svg.ticks(0, budget, 5):
        x = at(lap, low)[0]
        parts.append(svg.text(x, bottom + 22, f"{lap:g}", 14, fill=svg.MUTED, text_anchor="middle"))
    parts.append(svg.text(right, bottom + 46, "laps spent", 14, fill=svg.MUTED, text_anchor="end"))
    for time, name, shift in ((baseline, "centre line", -7), (best, "best known", 16)):
        ends = [at(0, time), at(budget, time)]
        parts.append(svg.polyline(ends, stroke=svg.MUTED, stroke_dasharray="4 5"))
        parts.append(svg.text(right, ends[1][1] + shift, name, 13, text_anchor="end"))
    for curve, colour in ((rival, svg.GOOD), (yours, svg.ACCENT)):
        if curve:
            laps = [lap for lap, _ in curve]
            spans = zip(curve, [*laps[1:], laps[-1]], strict=True)
            steps = [at(x, time) for (lap, time), end in spans for x in (lap, end)]
            shown = [point for point in steps if point[1] > CHART.y + 0.01]
            start = [(shown[0][0], CHART.y)] * (len(shown) < len(steps))
            parts.append(svg.polyline(start + shown, stroke=colour, stroke_width=2.5))
            parts.append(svg.element("circle", cx=shown[-1][0], cy=shown[-1][1], r=4, fill=colour))
    return svg.element("g", *parts)


def result(x: float, name: str, curve: Records, colour: str) -> str:
    time, laps = (f"{curve[-1][1]:.3f} s", curve[-1][0]) if curve else ("no lap", 0)
    return (
        svg.text(x, 190, name, 17, fill=svg.MUTED)
        + svg.text(x, 226, time, 30, font_weight="bold", fill=colour)
        + svg.text(x, 252, f"laps spent: {laps:.0f}", 15, fill=svg.MUTED)
    )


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

    marks = f"centre line {baseline:.3f} s · best known {best:.3f} s"
    parts = [
        track(line, speeds(line, car), Box(20, 20, 700, 680), road=centre),
        svg.text(CHART.x, 70, "Your racing line", 32, font_weight="bold"),
        svg.text(CHART.x, 102, f"{racing.genes} gates · {budget} laps allowed", 17, fill=svg.MUTED),
        svg.text(CHART.x, 126, marks, 17, fill=svg.MUTED),
        result(CHART.x, "Your best", yours, svg.ACCENT),
        result(CHART.x + 240, "The reference", rival, svg.GOOD),
        progress(yours, rival, budget, baseline, best),
    ]
    (feedback / "teamimage.svg").write_text(svg.picture(1280, 720, parts), encoding="utf-8")


main()
