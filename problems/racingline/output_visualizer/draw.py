"""Draws the program's best line, and its progress against the reference solution's."""

import sys
from pathlib import Path

from reference.draw_race import draw_race
from reference.race import parse_race
from sokol_i18n import _, grouped

case, answer, feedback = map(Path, sys.argv[1:4])
(budget, _seed), racing = parse_race(case.read_text(encoding="utf-8"))
rules = _("gates: {gates} · laps allowed: {laps}").format(gates=racing.genes, laps=grouped(budget))
picture = draw_race(racing, answer, feedback, rules, budget, _("laps spent"), sys.stdin.read())
(feedback / "teamimage.svg").write_text(picture, encoding="utf-8")
