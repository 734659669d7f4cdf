"""A keyboard layout as SVG: a heat map of its letters, and the load on each finger."""

from collections import Counter
from collections.abc import Sequence

from reference import svg
from reference.keyboard import Key, Keyboard

WIDTH = 1280
MARGIN = 32
HEADER = 104
HAND_GAP = 0.5  # in keys
HEAT = ("#fff8e6", "#fdd17a", "#f68a45", "#c2303c", "#6b0f3a")


def draw_keyboard(keyboard: Keyboard, state: Sequence[int], title: str, note: str = "") -> str:
    """The picture of the letters `state` on the keys, under a title and a line of small print."""
    cells, columns = _arrange(keyboard.keys)
    across = max(x for x, _ in cells) + 1
    side = min((WIDTH - 2 * MARGIN) / across, 110)
    left = (WIDTH - side * across) / 2
    shares = (keyboard.counts[list(state)] / max(int(keyboard.counts.sum()), 1)).tolist()
    parts = [
        svg.text(MARGIN, 48, title, 28, font_weight="bold"),
        svg.text(MARGIN, 78, note, 17, fill=svg.MUTED),
    ]
    loads: dict[tuple[int, int], float] = dict.fromkeys(columns, 0.0)
    for key, (x, y), letter, share in zip(keyboard.keys, cells, state, shares, strict=True):
        box = svg.Box(left + x * side + 3, HEADER + y * side, side - 6, side - 6)
        parts.append(_key(box, keyboard.letters[letter], key.price, share / (max(shares) or 1)))
        loads[key.hand, key.finger] += share

    floor = HEADER + side * (max(y for _, y in cells) + 1) + 100
    for finger, (x, span) in columns.items():
        box = svg.Box(left + x * side + 3, floor, span * side - 6, 0)
        parts += _load(box, loads[finger], max(loads.values()) or 1)
    habits = keyboard.habits(state)
    pairs = f"one finger {habits.same_finger:.1%}, alternating hands {habits.alternation:.1%}"
    parts += [
        svg.text(MARGIN, floor + 46, f"Pairs of letters: {pairs}", 17),
        svg.text(
            MARGIN,
            floor + 72,
            "Bars: each finger's share of the presses. In a key's corner: its price.",
            15,
            fill=svg.MUTED,
        ),
        svg.colour_bar(
            svg.Box(WIDTH - MARGIN - 280, floor + 38, 280, 14),
            "0",
            f"{max(shares):.1%} of the presses",
            HEAT,
        ),
    ]
    return svg.picture(WIDTH, round(floor) + 96, parts)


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
    size = side * min(0.46, 1.4 / len(letter))
    middle = box.x + side / 2, box.y + side / 2 + 0.28 * size
    corner = box.x + 0.92 * side, box.y + 0.91 * side
    fill = svg.ramp(heat, HEAT)
    return svg.element(
        "g",
        svg.element(
            "rect", x=box.x, y=box.y, width=side, height=side, rx=9, fill=fill, stroke="#c9c2b4"
        ),
        svg.text(*middle, letter, size, fill=ink, text_anchor="middle"),
        svg.text(*corner, str(price), 0.16 * side, fill=ink, opacity=0.75, text_anchor="end"),
    )


def _load(floor: svg.Box, share: float, most: float) -> list[str]:
    height = max(64 * share / most, 1)
    top = floor.y - height
    return [
        svg.element("rect", x=floor.x, y=top, width=floor.width, height=height, fill="#9db8dc"),
        svg.text(floor.x + floor.width / 2, top - 7, f"{share:.0%}", 16, text_anchor="middle"),
    ]
