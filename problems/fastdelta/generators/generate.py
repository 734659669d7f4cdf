"""Prints one input of fastdelta."""

import argparse
from dataclasses import replace
from pathlib import Path

from reference.labels import HIDDEN, STATES, Map, Place, format_map, parse_map
from reference.maps import MOST_IN_A_CROWD, SHAPES, SIZES, random_map
from reference.splitmix import SplitMix


def with_piles(rng: SplitMix, area: Map, count: int) -> Map:
    """Piles of as many places on one point as are allowed, in a row above the map.

    In each pile 8064 pairs of positions meet. Only the largest label bounds the crowding, so the
    piles stand further apart than twice that.
    """
    places = [
        Place(1000 * pile + 5, area.height + 101, rng.between(1, 9), rng.between(1, 4), f"p{pile}")
        for pile in range(count)
        for _ in range(MOST_IN_A_CROWD)
    ]
    return Map(max(area.width, 1000 * count), area.height + 104, (*area.places, *places))


def postcard(rng: SplitMix, n: int) -> Map:
    """Small enough to draw on squared paper, where sides and points often coincide."""
    places = (
        Place(rng.below(9), rng.below(6), rng.between(1, 5), rng.between(1, 3), f"p{i + 1}")
        for i in range(n)
    )
    return Map(8, 5, tuple(places))


def to_corners(area: Map) -> Map:
    """The map's quarters, moved to the corners of the widest map allowed."""
    side = 10**6

    def moved(at: int, old_side: int) -> int:
        return at + side - old_side if 2 * at > old_side else at

    places = (replace(p, x=moved(p.x, area.width), y=moved(p.y, area.height)) for p in area.places)
    return Map(side, side, tuple(places))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("shape", choices=["almaty", "postcard", *SHAPES])
    parser.add_argument("q", type=int, help="moves")
    parser.add_argument("n", type=int, nargs="?", help="places; the Almaty map has 174")
    parser.add_argument("--cover", type=float, default=0.5, help="labels' area over the map's")
    parser.add_argument("--sizes", choices=SIZES, default="names")
    parser.add_argument("--corners", action="store_true", help="spread over the widest map")
    parser.add_argument("--piles", type=int, help="add so many piles of 64 places")
    parser.add_argument("--start", type=int, help="the state that all labels start in")
    parser.add_argument("--movers", type=int, help="move only the first so many labels")
    parser.add_argument("--hiding", type=float, default=0.2, help="the share of hidden states")
    args = parser.parse_args()

    rng = SplitMix(args.seed)
    if args.shape == "almaty":
        area = parse_map(Path("almaty.map").read_text(encoding="utf-8"))
    elif args.shape in SHAPES:
        area = random_map(rng, args.n, args.shape, args.cover, args.sizes)
    else:
        area = postcard(rng, args.n)
    if args.piles:
        area = with_piles(rng, area, args.piles)
    if args.corners:
        area = to_corners(area)

    def state() -> int:
        return HIDDEN if rng.random() < args.hiding else rng.below(STATES - 1)

    print(format_map(area), end="")
    print(*(state() if args.start is None else args.start for _ in area.places))
    print(args.q)
    for _ in range(args.q):
        print(rng.between(1, args.movers or len(area.places)), state())


main()
