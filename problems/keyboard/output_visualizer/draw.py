"""Draws the submission's layout as a heat map, or the starting one if its output is no layout."""

import sys
from pathlib import Path

from reference.draw_keyboard import draw_keyboard
from reference.keyboard import parse_keyboard
from sokol_i18n import _, grouped

case, answer, feedback = map(Path, sys.argv[1:4])
keyboard = parse_keyboard(case.read_text(encoding="utf-8"))
numbers = {letter.encode(): i for i, letter in enumerate(keyboard.letters)}
start = list(numbers.values())
tokens = sys.stdin.buffer.read().split(None, len(start))
if sorted(tokens) == sorted(numbers):
    state = [numbers[token] for token in tokens]
    title = _("Layout: cost {cost}").format(cost=grouped(keyboard.energy(state)))
else:
    state = start
    title = _("The output does not have each letter once; this is the starting layout")
best = keyboard.energy([numbers[token] for token in answer.read_bytes().split()])
note = _("starting layout {baseline} · best known {best}").format(
    baseline=grouped(keyboard.energy(start)), best=grouped(best)
)
picture = draw_keyboard(keyboard, state, title, note)
(feedback / "teamimage.svg").write_text(picture, encoding="utf-8")
