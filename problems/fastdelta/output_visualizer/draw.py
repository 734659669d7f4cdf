"""Draws the map as it stands at the submission's first wrong number, or after the last move."""

import re
import sys
from pathlib import Path

from reference.draw_map import draw_map, readable_name
from reference.labels import Labels, parse_map
from sokol_i18n import _, pgettext

MOST_PLACES = 1000  # past this no label can be told from its neighbours
STATE_NAMES = (
    _("top right"),
    _("top left"),
    _("bottom right"),
    _("bottom left"),
    pgettext("one label", "hidden"),
)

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

title = _("At the start")
story = _("The energy is {number}.").format(number=int(right[0]))
for k, (i, s) in enumerate(moves[:wrong], start=1):
    title = _("After move {k} of {n}").format(k=k, n=len(moves))
    story = _(
        "Label {i} ({name}) went from {old} to {new}, which changes the energy by {number}."
    ).format(
        i=i,
        name=readable_name(area.places[i - 1]),
        old=STATE_NAMES[states[i - 1]],
        new=STATE_NAMES[s],
        number=int(right[k]),
    )
    states[i - 1] = s

if wrong is None:
    story = _("The energy is {number}.").format(number=sum(map(int, right)))
    extra = len(printed) > len(right)
    remark = (
        _("Your output goes on past the last move.") if extra else _("All your numbers are right.")
    )
elif re.fullmatch(rb"[!-~]{1,20}", got := b"".join(printed[wrong : wrong + 1])):
    remark = _("You printed {number}.").format(number=got.decode())
else:
    remark = _("You printed no such number.")
note = f"{story}\n{remark}"
picture = draw_map(Labels(area), states, title, note)
(feedback / "teamimage.svg").write_text(picture, encoding="utf-8")
