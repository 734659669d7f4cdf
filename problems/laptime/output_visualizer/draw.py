"""Draws the line coloured by speed, with the submission's lap time beside the right one."""

import re
import sys
from pathlib import Path

from reference import svg
from reference.circuits import distances
from reference.draw_track import speed_chart, track
from reference.svg import Box
from reference.track import parse_lap, speeds

FLOAT = re.compile(rb"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


def judged(output: bytes, right: float) -> tuple[str, str, str]:
    """The submission's time as shown, a remark on it and their colour."""
    tokens = output.split(maxsplit=1)
    if len(tokens) != 1 or len(tokens[0]) > 400 or not FLOAT.fullmatch(tokens[0]):
        return "?", "the output is not one number", svg.BAD
    time = float(tokens[0])
    shown = f"{time:.3f} s" if abs(time) < 1e8 else f"{time:.3g} s"
    if abs(time - right) <= 1e-6 * max(1, right):
        return shown, "correct", svg.GOOD
    return shown, f"{abs(time - right):.4g} s too {'slow' if time > right else 'fast'}", svg.BAD


case, answer, feedback = map(Path, sys.argv[1:4])
line, car = parse_lap(case.read_text(encoding="utf-8"))
right = float(answer.read_bytes())
shown, remark, colour = judged(sys.stdin.buffer.read(), right)
v = speeds(line, car)
facts = f"{len(line):,} points, {distances(line)[-1]:,.1f} m, top speed {car.v_max:g} m/s"
limits = f"grip {car.a_lat:g}, engine {car.a_acc:g}, brakes {car.a_brake:g} m/s²"
parts = [
    track(line, v, Box(20, 20, 700, 680)),
    svg.text(790, 70, "One flying lap", 32, font_weight="bold"),
    svg.text(790, 102, facts, 17, fill=svg.MUTED),
    svg.text(790, 126, limits, 17, fill=svg.MUTED),
    svg.text(790, 190, "Right time", 17, fill=svg.MUTED),
    svg.text(790, 226, f"{right:.3f} s", 30, font_weight="bold"),
    svg.text(1030, 190, "Your time", 17, fill=svg.MUTED),
    svg.text(1030, 226, shown, 30, font_weight="bold", fill=colour),
    svg.text(1030, 252, remark, 17, fill=colour),
    speed_chart(line, v, Box(790, 340, 450, 330)),
]
(feedback / "teamimage.svg").write_text(svg.picture(1280, 720, parts), encoding="utf-8")
