"""Draws the line coloured by speed, with the submission's lap time beside the right one."""

import re
import sys
from pathlib import Path

from reference import svg
from reference.circuits import distances
from reference.draw_track import chart_area, seconds, speed_chart, track, track_area
from reference.sheet import Sheet
from reference.track import parse_lap, speeds
from sokol_i18n import _, grouped, ngettext

FLOAT = re.compile(rb"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


def judged(output: bytes, right: float) -> tuple[str, str, str]:
    """The submission's time as shown, a remark on it and their colour."""
    tokens = output.split(maxsplit=1)
    if len(tokens) != 1 or len(tokens[0]) > 400 or not FLOAT.fullmatch(tokens[0]):
        return "?", _("The output is not one number."), svg.BAD
    time = float(tokens[0])
    if abs(time - right) <= 1e-6 * max(1, right):
        return seconds(time), _("Your time is correct."), svg.GOOD
    remark = _("{gap:.4g} s too slow.") if time > right else _("{gap:.4g} s too fast.")
    return seconds(time), remark.format(gap=abs(time - right)), svg.BAD


case, answer, feedback = map(Path, sys.argv[1:4])
line, car = parse_lap(case.read_text(encoding="utf-8"))
right = float(answer.read_bytes())
shown, remark, colour = judged(sys.stdin.buffer.read(), right)
v = speeds(line, car)
facts = ngettext(
    "{n} point, {length} m, top speed {speed:g} m/s",
    "{n} points, {length} m, top speed {speed:g} m/s",
    len(line),
).format(n=grouped(len(line)), length=grouped(distances(line)[-1], 1), speed=car.v_max)
limits = _("grip {grip:g}, engine {engine:g}, brakes {brakes:g} m/s²").format(
    grip=car.a_lat, engine=car.a_acc, brakes=car.a_brake
)
sheet = Sheet(_("One flying lap"), f"{facts}\n{limits}")
sheet.figures((_("Right time"), seconds(right), svg.INK), (_("Your time"), shown, colour))
sheet.write(remark, fill=colour)
sheet.add(track(line, v, track_area(sheet, line)))
sheet.add(speed_chart(line, v, chart_area(sheet)))
(feedback / "teamimage.svg").write_text(sheet.picture(), encoding="utf-8")
