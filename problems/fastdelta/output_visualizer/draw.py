"""Draws the map as it stands at the submission's first wrong number, or after the last move."""

import re
import sys
from pathlib import Path

from reference.draw_map import draw_map
from reference.labels import Labels, parse_map

MOST_PLACES = 1000  # past this no label can be told from its neighbours
STATE_NAMES = ("top right", "top left", "bottom right", "bottom left", "hidden")

case, answer, feedback = map(Path, sys.argv[1:4])
text = case.read_text(encoding="utf-8")
area = parse_map(text)
n = len(area.places)
if n > MOST_PLACES:
    sys.exit()

numbers = list(map(int, text.split()[3 + 5 * n :]))
states, moves = numbers[:n], list(zip(numbers[n + 1 :: 2], numbers[n + 2 :: 2], strict=True))
right, printed = answer.read_bytes().split(), sys.stdin.buffer.read().split()
wrong = next((k for k, number in enumerate(right) if printed[k : k + 1] != [number]), None)

title, story = "At the start", "The energy is"
for k, (i, s) in enumerate(moves[:wrong], start=1):
    title = f"After move {k} of {len(moves)}"
    story = (
        f"Label {i} ({area.places[i - 1].name}) went from {STATE_NAMES[states[i - 1]]} "
        f"to {STATE_NAMES[s]}, which changes the energy by"
    )
    states[i - 1] = s

if wrong is None:
    extra = len(printed) > len(right)
    note = f"The energy is {sum(map(int, right))}. " + (
        "Your output goes on past the last move." if extra else "All your numbers are right."
    )
else:
    got = b"".join(printed[wrong : wrong + 1])
    shown = got.decode() if re.fullmatch(rb"[!-~]{1,20}", got) else "no such number"
    note = f"{story} {int(right[wrong])}. You printed {shown}."
picture = draw_map(Labels(area), states, title, note)
(feedback / "teamimage.svg").write_text(picture, encoding="utf-8")
