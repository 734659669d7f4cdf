"""generate.py SEED SHAPE N SIDE [--scale K] prints one input; README.md describes the shapes."""

import argparse
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from reference.labels import Place, parse_map
from reference.splitmix import SplitMix

SHAPES = ["planted", "random", "either", "dominoes", "almaty", "almaty-all"]

Label = tuple[Place, int, int]


def scattered(rng: SplitMix, side: int) -> Iterator[Place]:
    """Small whole numbers, so that labels often touch."""
    for _ in range(100_000):
        x, y = rng.between(0, side), rng.between(0, side)
        yield Place(x, y, rng.between(2, 8), rng.between(1, 3), "")


def almaty() -> Iterable[Place]:
    return parse_map(Path("almaty.map").read_text(encoding="utf-8")).places


def anyhow(rng: SplitMix, places: Iterable[Place]) -> Iterator[Label]:
    for place in places:
        a, b = rng.permutation(4)[:2]
        yield place, a, b


def planted(rng: SplitMix, places: Iterable[Place]) -> Iterator[Label]:
    """Only those that fit a hidden placement, so the answer is YES."""
    hidden: list[tuple[int, int, int, int]] = []
    for place, a, b in anyhow(rng, places):
        for corner in (a, b):
            left, bottom, right, top = box = place.box(corner)
            if not any(left < r and l < right and bottom < t and s < top for l, s, r, t in hidden):
                hidden.append(box)
                yield place, a, b
                break


def dominoes(rng: SplitMix, n: int) -> Iterator[Label]:
    """Each label that leans right pushes the next one right, and the last two leave no room."""
    w, h, y = rng.between(6, 19), rng.between(2, 5), rng.between(0, 9)
    for i in range(n - 2):
        hangs = rng.below(2)  # from a point on its top edge: the same boxes, by other corners
        yield Place(i * w, y + hangs * h, w, h, ""), 2 * hangs, 2 * hangs + 1
    yield from [(Place((n - 2) * w, y, w, h, ""), 1, 3)] * 2


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("seed", type=int)
    parser.add_argument("shape", choices=SHAPES)
    parser.add_argument("n", type=int)
    parser.add_argument("side", type=int)
    parser.add_argument("--scale", type=int, default=1)
    args = parser.parse_args()
    rng, k = SplitMix(args.seed), args.scale
    if args.shape == "either":  # so that not even YES or NO is known beforehand
        args.shape = rng.choice(["planted", "random"])

    places = almaty() if args.shape.startswith("almaty") else scattered(rng, args.side)
    choose = planted if args.shape in ("planted", "almaty") else anyhow
    made = dominoes(rng, args.n) if args.shape == "dominoes" else choose(rng, places)
    labels = list(islice(made, args.n))
    if args.shape == "planted":
        rng.shuffle(labels)
    print(len(labels))
    for i, (place, a, b) in enumerate(labels, start=1):
        p = replace(place, name=place.name or f"P{i}")
        print(k * p.x, k * p.y, k * p.w, k * p.h, min(a, b), max(a, b), p.name)


main()
