"""Prints one input of laptime.

No shape doubles back sharply, and none joins very long segments to very short ones: there the
radius would depend on which formula is used for it.
"""

import argparse
from pathlib import Path

import numpy as np

from reference.arrays import Floats
from reference.circuits import circuit, directions
from reference.splitmix import SplitMix
from reference.track import ARTICLE_CAR, Car, parse_tsv, speeds

CARS = {
    "racer": ARTICLE_CAR,
    "kart": Car(12, 4, 7, 28),
    "train": Car(1, 0.1, 0.1, 200),
    "snail": Car(0.1, 0.1, 0.1, 1),
    "rocket": Car(100, 100, 100, 200),
    "ice": Car(0.1, 3, 0.25, 60),
    "runaway": Car(9, 8, 0.1, 120),
    "sluggish": Car(9, 0.1, 8, 120),
}
TABLES = {"sokol": "sokol_221.tsv", "smoothed": "sokol_221_smoothed.tsv"}


def ring(rng: SplitMix, n: int, size: float) -> Floats:
    """Points on one circle, unevenly spaced."""
    return size * directions((np.arange(n) + 0.5 * rng.floats(n)) / n)


def star(rng: SplitMix, n: int, size: float) -> Floats:
    return ring(rng, n, size) * (0.4 + 0.6 * rng.floats(n, 1))


def box(rng: SplitMix, n: int, size: float) -> Floats:
    """A rectangle with points along its sides, each a whole number of `size` from the last."""
    across = max(1, n // 8)
    xs = np.cumsum([0, *(1 + rng.integers(4, n // 2 - across))])
    ys = np.cumsum([0, *(1 + rng.integers(4, across))])
    half = np.array([(x, 0) for x in xs[:-1]] + [(xs[-1], y) for y in ys[:-1]], dtype=np.float64)
    return size * np.concatenate([half, (xs[-1], ys[-1]) - half])


def slanted(rng: SplitMix, n: int, size: float) -> Floats:
    """Straights that are exact in decimals but not in binary: cross products are merely tiny."""
    x, y = box(rng, n, size).T
    return np.stack([0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y], axis=1)


def knot(rng: SplitMix, n: int, size: float) -> Floats:
    """A line that crosses itself, with a sharp corner at every point."""
    shares = (np.arange(n) * (n // 3) % n + 0.5 * rng.floats(n)) / n
    return size * directions(shares) * (0.6 + 0.4 * rng.floats(n, 1))


def eight(rng: SplitMix, n: int, size: float) -> Floats:
    x, y = ring(rng, n, 1).T
    return np.stack([size * x, size * (x * y)], axis=1)


def square(_: SplitMix, n: int, size: float) -> Floats:
    return size / 2 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], dtype=np.float64)[:n]


def road(rng: SplitMix, n: int, size: float) -> Floats:
    return circuit(rng, n, size, decimals=6)


SHAPES = {shape.__name__: shape for shape in (ring, star, box, slanted, knot, eight, square, road)}


def written(number: float, decimals: int = 6) -> str:
    return np.format_float_positional(round(number, decimals) + 0.0, trim="-")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("shape", choices=[*TABLES, *SHAPES])
    parser.add_argument("car", choices=[*CARS, "random"])
    parser.add_argument("n", type=int, nargs="?", help="points; the Sokol rings have 221")
    parser.add_argument("size", type=float, nargs="?", help="the shape's radius or step, metres")
    parser.add_argument("--decimals", type=int, default=2)
    parser.add_argument("--shift", type=float, default=0, help="move this far to the south-east")
    # Without one of these, a square or a circle would take the same time under every seed.
    parser.add_argument("--resize", nargs=2, type=float, help="by a random factor in this range")
    parser.add_argument("--stretch", nargs=2, type=float, help="the same, for y alone")
    parser.add_argument("--reverse", action="store_true")
    parser.add_argument("--start", type=int, help="start this many points after the slowest")
    args = parser.parse_args()

    rng = SplitMix(args.seed)
    car = CARS.get(args.car) or Car(
        rng.between(2, 15), rng.between(1, 4), rng.between(1, 6), rng.between(15, 80)
    )
    if args.shape in TABLES:
        line = parse_tsv(Path(TABLES[args.shape]).read_text(encoding="utf-8"))
    else:
        line = SHAPES[args.shape](rng, args.n, args.size)
        line = np.roll(line, rng.below(len(line)), axis=0)
    if args.resize:
        line = line * rng.uniform(*args.resize)
    if args.stretch:
        line = line * (1, rng.uniform(*args.stretch))
    if args.reverse:
        line = line[::-1]
    if args.start is not None:
        line = np.roll(line, -int(speeds(line, car).argmin()) - args.start, axis=0)

    print(len(line))
    print(*map(written, (car.a_lat, car.a_acc, car.a_brake, car.v_max)))
    for x, y in line.tolist():
        print(written(x + args.shift, args.decimals), written(y - args.shift, args.decimals))


main()
