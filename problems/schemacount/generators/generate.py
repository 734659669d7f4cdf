"""Prints one input of schemacount."""

import argparse
from collections.abc import Callable

from reference.splitmix import SplitMix

FLIPPED = {"0": "1", "1": "0"}


def population(rng: SplitMix, n: int, l: int, founders: int, noise: float) -> list[str]:
    """Copies of a few strings with some bits flipped, as after many generations."""
    bits = rng.integers(2, founders, l)[rng.integers(founders, n)] ^ (rng.floats(n, l) < noise)
    return ["".join(map(str, row)) for row in bits.tolist()]


def fitness(rng: SplitMix, strings: list[str], kind: str) -> list[int]:
    draws: dict[str, Callable[[str], int]] = {
        "small": lambda _: rng.below(20),
        "ones": lambda string: string.count("1"),
        "large": lambda _: rng.choice([10**9, rng.between(9 * 10**8, 10**9)]),
        "wide": lambda _: rng.below(10 ** rng.between(1, 9)),
        "sparse": lambda _: rng.below(10**6) * (rng.below(10) == 0),
    }
    values = [draws[kind](string) for string in strings]
    return values if any(values) else [1, *values[1:]]


def schema(rng: SplitMix, strings: list[str], least: int, most: int) -> str:
    """Part of one of the strings, so that it matches, but sometimes with one bit flipped."""
    model = rng.choice(strings)
    order = rng.between(least, most)
    span = rng.choice([len(model), rng.between(order, len(model))])
    first = rng.between(0, len(model) - span)
    fixed = [first + i for i in rng.permutation(span)[:order]]
    symbols = [bit if i in fixed else "*" for i, bit in enumerate(model)]
    if fixed and rng.below(4) == 0:
        symbols[fixed[0]] = FLIPPED[symbols[fixed[0]]]
    return "".join(symbols)


def edge_schemas(string: str) -> list[str]:
    """Nothing fixed, everything fixed, and each way to fix only the ends."""
    inner = "*" * (len(string) - 2)
    return [a + inner + b for a in "*01" for b in "*01"] + [string]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("seed", "n", "l", "q"):
        parser.add_argument(name, type=int)
    parser.add_argument("fitness", choices=["small", "ones", "large", "wide", "sparse"])
    parser.add_argument("--chances", nargs=2, metavar=("P_C", "P_M"))
    parser.add_argument("--orders", nargs=2, type=int, metavar=("LEAST", "MOST"))
    parser.add_argument("--founders", type=int, default=4)
    parser.add_argument("--noise", type=float, default=0.5, help="0.5 makes the strings random")
    parser.add_argument("--edges", action="store_true", help="begin with the edge schemas")
    args = parser.parse_args()

    rng = SplitMix(args.seed)
    strings = population(rng, args.n, args.l, args.founders, args.noise)
    schemas = edge_schemas(strings[0])[: args.q] if args.edges else []
    least, most = args.orders or (0, args.l)
    schemas += [schema(rng, strings, least, most) for _ in range(args.q - len(schemas))]

    print(args.n, args.l, args.q)
    print(*args.chances or (rng.between(50, 95) / 100, rng.between(5, 50) / 1000))
    for string, f in zip(strings, fitness(rng, strings, args.fitness), strict=True):
        print(string, f)
    print(*schemas, sep="\n")


main()
