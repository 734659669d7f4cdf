"""Random maps for `labeling` and `fastdelta`, the same on every machine."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product

from reference.labels import Map, Place
from reference.splitmix import SplitMix

Size = tuple[int, int]
Points = Iterator[tuple[int, int]]

MOST_IN_A_CROWD = 64
_HEADS = "Ак Кара Кок Сары Кызыл Жана Бес Уш Тас Мын Жети Узын Кос Талды Орта Алтын"
_TAILS = "су тау бай кум коль сай тас жар тобе булак озек арык кайнар терек агаш кудук"


def random_map(
    rng: SplitMix, n: int, shape: str = "scatter", cover: float = 0.5, sizes: str = "names"
) -> Map:
    """n places laid out as `SHAPES[shape]`, with labels from `SIZES[sizes]`.

    `cover` is the labels' total area over the map's; Almaty's is 0.1, most of it in a few
    towns. No rectangle of twice the largest label holds more than 64 points. The pairs of
    positions that meet grow with `cover`, by about 32·cover·n on a scatter, and are the
    caller's to keep in bounds.
    """
    names = [village_name(rng) for _ in range(n)]
    labels = [SIZES[sizes](rng, name) for name in names]
    largest = max(w for w, _ in labels), max(h for _, h in labels)
    area = sum(w * h for w, h in labels) / cover
    height = 3 * largest[1] if shape == "strip" else max(math.isqrt(int(area * 0.6)), largest[1])
    width = min(max(int(area / height), largest[0]), 10**6)
    points = _uncrowded(SHAPES[shape](rng, n, (width, height), largest), n, largest)
    places = zip(points, labels, names, strict=True)
    return Map(width, height, tuple(Place(*point, *size, name) for point, size, name in places))


def village_name(rng: SplitMix) -> str:
    """Sounds like a village near Almaty."""
    parts = [rng.choice(_HEADS.split()), rng.choice(_TAILS.split())]
    return "".join(parts + [rng.choice(_TAILS.split())] * (rng.below(5) == 0))


def _uncrowded(points: Points, n: int, largest: Size) -> list[tuple[int, int]]:
    """The first n points that break no bound on crowding.

    A rectangle of twice the largest label lies within 3 × 3 cells of that label's size.
    """
    blocks: Counter[tuple[int, int]] = Counter()
    kept = []
    for _, (x, y) in zip(range(100 * n), points, strict=False):
        column, row = x // largest[0], y // largest[1]
        around = list(product(range(column - 2, column + 1), range(row - 2, row + 1)))
        if all(blocks[block] < MOST_IN_A_CROWD for block in around):
            blocks.update(around)
            kept.append((x, y))
            if len(kept) == n:
                return kept
    raise ValueError(f"{n} places do not fit on this map: lower its cover")


def _anywhere(rng: SplitMix, sheet: Size) -> tuple[int, int]:
    return rng.between(0, sheet[0]), rng.between(0, sheet[1])


def _around(rng: SplitMix, x: int, y: int, reach: int, sheet: Size) -> Points:
    """One point in a bell around (x, y), or none if it falls off the map."""
    x, y = (at + sum(rng.between(-reach, reach) for _ in range(3)) // 3 for at in (x, y))
    if 0 <= x <= sheet[0] and 0 <= y <= sheet[1]:
        yield x, y


def _scatter(rng: SplitMix, n: int, sheet: Size, largest: Size) -> Points:
    while True:
        yield _anywhere(rng, sheet)


def _towns(rng: SplitMix, n: int, sheet: Size, largest: Size) -> Points:
    """Suburbs around a few centres, and some villages between."""
    centres = [_anywhere(rng, sheet) for _ in range(1 + n // 50)]
    reach = math.isqrt(sheet[0] * sheet[1] // len(centres)) // 2
    while True:
        if rng.below(5) == 0:
            yield _anywhere(rng, sheet)
        yield from _around(rng, *rng.choice(centres), reach, sheet)


def _roads(rng: SplitMix, n: int, sheet: Size, largest: Size) -> Points:
    """Chains of villages along straight roads."""
    roads = [_anywhere(rng, sheet) + _anywhere(rng, sheet) for _ in range(1 + math.isqrt(n) // 2)]
    while True:
        x, y, x2, y2 = rng.choice(roads)
        along = rng.random()
        yield from _around(
            rng, x + int((x2 - x) * along), y + int((y2 - y) * along), 2 * largest[1], sheet
        )


def _lattice(rng: SplitMix, n: int, sheet: Size, largest: Size) -> Points:
    """Steps of half the largest label, so that labels often touch each other and points."""
    step_x, step_y = (max(side // 2, 1) for side in largest)
    for x, y in _scatter(rng, n, sheet, largest):
        yield x - x % step_x, y - y % step_y


def _stacks(rng: SplitMix, n: int, sheet: Size, largest: Size) -> Points:
    """Up to six places on one point."""
    for point in _scatter(rng, n, sheet, largest):
        yield from [point] * rng.between(1, 6)


SHAPES: dict[str, Callable[[SplitMix, int, Size, Size], Points]] = {
    "scatter": _scatter,
    "towns": _towns,
    "roads": _roads,
    "lattice": _lattice,
    "stacks": _stacks,
    "strip": _scatter,  # on a map only three labels high, where the edges matter
}

SIZES: dict[str, Callable[[SplitMix, str], Size]] = {
    "names": lambda rng, name: (7 * len(name) + 6, 14),  # as on the Almaty map
    "equal": lambda rng, name: (60, 14),
    "mixed": lambda rng, name: (rng.between(1, 400), rng.between(1, 50)),
    "tiny": lambda rng, name: (rng.between(1, 6), rng.between(1, 3)),
}
