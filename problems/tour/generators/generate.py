"""Prints one input of tour: `generate.py SEED kazakhstan`, or `SEED SHAPE N [SIDE]`."""

import math
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from reference.splitmix import SplitMix

Point = tuple[int, int]


def anywhere(rng: SplitMix, side: int) -> Point:
    return rng.between(0, side), rng.between(0, side)


def around(rng: SplitMix, x: int, y: int, reach: int) -> Point:
    """A point in a bell around (x, y)."""
    dx, dy = (sum(rng.between(-reach, reach) for _ in range(3)) // 3 for _ in range(2))
    return x + dx, y + dy


def scatter(rng: SplitMix, n: int, side: int) -> Iterator[Point]:
    while True:
        yield anywhere(rng, side)


def oases(rng: SplitMix, n: int, side: int) -> Iterator[Point]:
    """Clusters of about 25 towns, and a few towns between them."""
    centres = [anywhere(rng, side) for _ in range(2 + n // 25)]
    reach = side // (2 * math.isqrt(len(centres)))
    while True:
        yield around(rng, *rng.choice(centres), reach) if rng.below(10) else anywhere(rng, side)


def rivers(rng: SplitMix, n: int, side: int) -> Iterator[Point]:
    """Towns along straight rivers that cross."""
    ends = [anywhere(rng, side) + anywhere(rng, side) for _ in range(2 + math.isqrt(n) // 2)]
    while True:
        x, y, x2, y2 = rng.choice(ends)
        along = rng.random()
        yield around(rng, x + int((x2 - x) * along), y + int((y2 - y) * along), side // 15)


def blocks(rng: SplitMix, n: int, side: int) -> Iterator[Point]:
    """About half the crossings of a street grid, so that many legs are equally long."""
    streets = math.isqrt(2 * n) + 1
    step = side // streets
    for crossing in rng.permutation(streets * streets):
        yield crossing % streets * step, crossing // streets * step


def coast(rng: SplitMix, n: int, side: int) -> Iterator[Point]:
    """Crowded in the south, and ever emptier to the north."""
    for x, y in scatter(rng, n, side):
        yield x, y * y // side


SHAPES = {shape.__name__: shape for shape in (scatter, oases, rivers, blocks, coast)}


def main(seed: str, shape: str, size: str = "10", width: str = "1000000") -> None:
    if shape == "kazakhstan":
        sys.stdout.buffer.write(Path("kazakhstan.towns").read_bytes())
        return
    n, side = int(size), int(width)
    points = SHAPES[shape](SplitMix(int(seed)), n, side)
    on_the_map = ((x, y) for x, y in points if 0 <= x <= side and 0 <= y <= side)
    print(n)
    for number, (x, y) in enumerate(islice(on_the_map, n), 1):
        print(x, y, f"T{number}")


main(*sys.argv[1:])
