"""Draws the submission's labeling, or the bare points if its output is not one."""

import sys
from pathlib import Path

from reference.draw_map import draw_map
from reference.labels import HIDDEN, STATES, Labels, parse_map
from sokol_i18n import _, grouped

case, answer, feedback = map(Path, sys.argv[1:4])
labels = Labels(parse_map(case.read_text(encoding="utf-8")))
n = len(labels.area.places)
tokens = sys.stdin.buffer.read().split(None, n)
if len(tokens) == n and set(tokens) <= {b"%d" % state for state in range(STATES)}:
    states = [int(token) for token in tokens]
    title = _("Labels: energy {energy}").format(energy=grouped(labels.energy(states)))
else:
    states = [HIDDEN] * n
    title = _("The output is not one state from 0 to 4 for each place")
best = labels.energy([int(token) for token in answer.read_bytes().split()])
note = _("places: {n} · greedy baseline {baseline} · best known {best}").format(
    n=grouped(n), baseline=grouped(labels.energy(labels.greedy())), best=grouped(best)
)
(feedback / "teamimage.svg").write_text(draw_map(labels, states, title, note), encoding="utf-8")
