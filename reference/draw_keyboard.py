"""A keyboard layout as SVG: a heat map of its letters, and the load on each finger."""

from collections import Counter
from collections.abc import Sequence

from reference import svg
from reference.keyboard import Key, Keyboard
from reference.sheet import ROOM, WIDTH, Sheet
from sokol_i18n import _

HAND_GAP = 0.5  # in keys
HEAT = ("#fff8e6", "#fdd17a", "#f68a45", "#c2303c", "#6b0f3a")


def draw_keyboard(keyboard: Keyboard, state: Sequence[int], title: str, note: str = "") -> str:
    """The picture of the letters `state` on the keys, under a title and a line of small print."""
    cells, columns = _arrange(keyboard.keys)
    across, down = (max(values) + 1 for values in zip(*cells, strict=True))
    side = min(ROOM / across, 90)
    left = (WIDTH - side * across) / 2
    shares = (keyboard.counts[list(state)] / max(int(keyboard.counts.sum()), 1)).tolist()
    sheet = Sheet(title, note)
    top = sheet.reserve(side * down).y
    loads: dict[tuple[int, int], float] = dict.fromkeys(columns, 0.0)
    for key, (x, y), letter, share in zip(keyboard.keys, cells, state, shares, strict=True):
        box = svg.Box(left + x * side + 2, top + y * side, side - 4, side - 4)
        sheet.add(_key(box, keyboard.letters[letter], key.price, share / (max(shares) or 1)))
        loads[key.hand, key.finger] += share

    bars = sheet.reserve(88, gap=4)
    for finger, (x, span) in columns.items():
        floor = svg.Box(left + x * side + 2, bars.y + bars.height, span * side - 4, 0)
        sheet.add(*_load(floor, loads[finger], max(loads.values()) or 1))
    legend = sheet.reserve(46)
    busiest = _("{share:.1%} of the presses").format(share=max(shares))
    sheet.add(svg.colour_bar(svg.Box(legend.x, legend.y, legend.width, 12), "0", busiest, HEAT))
    habits = keyboard.habits(state)
    pairs = _("Pairs of letters: one finger {same:.1%}, alternating hands {alternating:.1%}.")
    sheet.write(pairs.format(same=habits.same_finger, alternating=habits.alternation))
    sheet.write(
        _("Bars: each finger's share of the presses. In a key's corner: its price."), fill=svg.MUTED
    )
    return sheet.picture()


def _arrange(
    keys: Sequence[Key],
) -> tuple[list[tuple[float, int]], dict[tuple[int, int], tuple[float, int]]]:
    """Each key's column and row, and each finger's first column and number of columns.

    The input has no coordinates. Fingers stand as on two hands, finger 0 nearest the middle,
    and a finger's keys in one row stand side by side in input order.
    """
    abreast = Counter((key.hand, key.finger, key.row) for key in keys)
    fingers = {(key.hand, key.finger) for key in keys}
    columns: dict[tuple[int, int], tuple[float, int]] = {}
    x = 0
    for hand, finger in sorted(fingers, key=lambda f: (f[0], f[1] if f[0] else -f[1])):
        span = max(count for (*who, _), count in abreast.items() if who == [hand, finger])
        columns[hand, finger] = x + HAND_GAP * (hand > min(fingers)[0]), span
        x += span

    top = min(key.row for key in keys)
    placed: Counter[tuple[int, int, int]] = Counter()
    cells = []
    for key in keys:
        slot = key.hand, key.finger, key.row
        cells.append((columns[key.hand, key.finger][0] + placed[slot], key.row - top))
        placed[slot] += 1
    return cells, columns


def _key(box: svg.Box, letter: str, price: int, heat: float) -> str:
    side = box.width
    ink = svg.PAPER if heat > 0.6 else svg.INK
    size = side * min(0.54, 1.4 / len(letter))
    middle = box.x + side / 2, box.y + 0.42 * side + 0.28 * size
    corner = box.x + 0.92 * side, box.y + 0.91 * side
    fill = svg.ramp(heat, HEAT)
    return svg.element(
        "g",
        svg.element(
            "rect", x=box.x, y=box.y, width=side, height=side, rx=6, fill=fill, stroke="#c9c2b4"
        ),
        svg.text(*middle, letter, size, fill=ink, text_anchor="middle"),
        svg.text(*corner, str(price), 0.3 * side, fill=ink, opacity=0.75, text_anchor="end"),
    )


def _load(floor: svg.Box, share: float, most: float) -> list[str]:
    height = max(64 * share / most, 1)
    top = floor.y - height
    return [
        svg.element("rect", x=floor.x, y=top, width=floor.width, height=height, fill="#9db8dc"),
        svg.text(floor.x + floor.width / 2, top - 7, f"{share:.0%}", text_anchor="middle"),
    ]
