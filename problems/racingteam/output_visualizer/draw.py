"""Draws the team's best line, and its progress round by round."""

import sys
from pathlib import Path

from reference.draw_race import draw_race
from reference.race import parse_race
from sokol_i18n import _

case, answer, feedback = map(Path, sys.argv[1:4])
(rounds, cars, _seed), racing = parse_race(case.read_text(encoding="utf-8"))
rules = _("gates: {gates} · cars: {cars} · rounds: {rounds}").format(
    gates=racing.genes, cars=cars, rounds=rounds
)
picture = draw_race(racing, answer, feedback, rules, rounds, _("rounds spent"), sys.stdin.read())
(feedback / "teamimage.svg").write_text(picture, encoding="utf-8")
