"""Prints one input of stationary.

Wherever several states share the walk's time, the cases keep |E| / T under about 10⁵. A solution
that divides by T before it subtracts, as log-sum-exp does, then still has eleven good digits.
"""

import argparse
from itertools import combinations, pairwise
from math import isqrt

from reference.splitmix import SplitMix

Edges = list[tuple[int, int]]


def path(_: SplitMix, n: int) -> Edges:
    return list(pairwise(range(n)))


def tree(rng: SplitMix, n: int) -> Edges:
    return [(rng.below(v), v) for v in range(1, n)]


def star(_: SplitMix, n: int) -> Edges:
    return [(0, v) for v in range(1, n)]


def lollipop(_: SplitMix, n: int) -> Edges:
    """A clique on a long stick."""
    head = max(n // 5, 1)
    return [*combinations(range(head), 2), *pairwise(range(head - 1, n))]


def grid(_: SplitMix, n: int) -> Edges:
    side = isqrt(n)
    across = [(v - 1, v) for v in range(n) if v % side]
    return across + [(v - side, v) for v in range(side, n)]


def cube(_: SplitMix, n: int) -> Edges:
    """Bit strings that differ in one place."""
    return [(v ^ 1 << bit, v) for v in range(n) for bit in range(n.bit_length()) if v >> bit & 1]


def dust(_: SplitMix, n: int) -> Edges:
    return []


SHAPES = {shape.__name__: shape for shape in (path, tree, star, lollipop, grid, cube, dust)}


def with_chords(rng: SplitMix, edges: Edges, n: int, count: int, reach: int) -> Edges:
    """`count` more edges, each between states whose numbers are at most `reach` apart."""
    kept = dict.fromkeys(edges)
    while len(kept) < len(edges) + count:
        u = rng.below(n - 1)
        kept[u, rng.between(u + 1, min(u + reach, n - 1))] = None
    return list(kept)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("shape", choices=SHAPES)
    parser.add_argument("n", type=int, help="states in the shape")
    parser.add_argument("temperature")
    parser.add_argument("low", type=int, help="the lowest energy that may be drawn")
    parser.add_argument("high", type=int)
    parser.add_argument("--chords", type=int, default=0, help="random extra edges")
    parser.add_argument("--reach", type=int, default=10**9, help="how far a chord may span")
    parser.add_argument("--wells", type=int, help="lower both ends, to 0 and to at most this")
    parser.add_argument("--island", nargs=2, type=int, default=(0, 0), metavar=("SIZE", "ENERGY"))
    parser.add_argument("--lone", type=int, default=0, help="extra states with no neighbours")
    parser.add_argument("--start-lone", action="store_true")
    args = parser.parse_args()

    rng, n = SplitMix(args.seed), args.n
    edges = with_chords(rng, SHAPES[args.shape](rng, n), n, args.chords, args.reach)
    energies = [rng.between(args.low, args.high) for _ in range(n)]
    if args.wells:
        energies[0], energies[-1] = rng.between(args.wells // 4, args.wells), 0
    size, level = args.island
    edges += [(n + u, n + v) for u, v in tree(rng, size)]
    energies += [level + rng.below(3) for _ in range(size)]
    energies += [rng.between(args.low, args.high) for _ in range(args.lone)]
    start = len(energies) - 1 if args.start_lone else 0

    # The numbering and the order of the edges must give nothing away.
    number = [k + 1 for k in rng.permutation(len(energies))]
    rng.shuffle(edges)
    print(len(energies), len(edges), args.temperature, number[start])
    print(*(energy for _, energy in sorted(zip(number, energies, strict=True))))
    for u, v in edges:
        print(*rng.choice([(number[u], number[v]), (number[v], number[u])]))


main()
