"""`sokol check --set T0=0.1` tries another value of a named number; `sokol tune` finds one."""

import os
import random
import sys
import time
from collections.abc import Iterator

T0 = 0.3  # the first temperature, as a share of the mean leg of a good tour
T1 = 0.02  # the last
SECONDS = 4  # of the 6 allowed. The judge's clock is processor time, whatever its load

rng = random.Random(int(os.environ.get("SOKOL_SEED", "0")))


def cooling() -> Iterator[float]:
    """Falling temperatures until the time is spent. Make a thousand or so steps at each.

    Count steps instead of seconds, and the same file will always get the same score.
    """
    while (spent := time.process_time() / SECONDS) < 1:
        yield T0 * (T1 / T0) ** spent


def trace(step: int, cost: float, T: float, accepted: float) -> None:
    """Call it now and then, and `sokol check --report` draws your search.

    `accepted` is the share of uphill moves that were accepted since the last call.
    """
    print(f"trace step={step} cost={cost} T={T:.4g} accepted={accepted:.3f}", file=sys.stderr)


def plan(towns: list[tuple[int, int]]) -> list[int]:
    """The towns' numbers, from 0, in the order of the tour. A leg is `round(math.dist(a, b))`."""
    return list(range(len(towns)))  # Valid, but earns nothing. Your search goes here.


def main() -> None:
    tokens = sys.stdin.buffer.read().split()
    towns = [(int(tokens[1 + 3 * i]), int(tokens[2 + 3 * i])) for i in range(int(tokens[0]))]
    print(*(town + 1 for town in plan(towns)))


main()
