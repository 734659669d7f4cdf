"""`sokol check --set CROSSOVER=0` tries another value of a named number; `sokol tune` finds one."""

import random
import sys

CROSSOVER = 0.9  # the chance that a child has two parents
MUTATIONS = 2  # in a child


def trace(step: int, cost: float) -> None:
    """Call it after a round with its best time, and `sokol check --report` draws your search.

    An annealer can add its temperature and its share of uphill moves: `T=0.01 accepted=0.2`.
    """
    print(f"trace step={step} cost={cost}", file=sys.stderr)


def lap_times(words: list[str]) -> list[float]:
    """Spends one round. Rounds are what is short here, not the processor's time."""
    print(*words, flush=True)  # without the flush, the judge never sees the words
    return [float(time) for time in input().split()]


def main() -> None:
    gates, _rounds, _cars, seed = map(int, input().split())
    random.seed(seed)  # like SOKOL_SEED, it changes with `--seed`
    lap_times(["k" * gates])  # Valid, but earns nothing. Your search goes here.


main()
