"""`sokol check --set T0=0.3` tries another value of a named number; `sokol tune` finds one."""

import os
import random
import sys
import time
from collections.abc import Iterator

T0 = 1  # the first temperature, per letter of the text: multiply it by the sum of the counts
T1 = 0.001  # the last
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


def arrange(keys: list[list[int]], counts: list[int], pairs: list[list[int]]) -> list[int]:
    """For each key [row, hand, finger, price], the number of its letter, from 0."""
    return list(range(len(keys)))  # Valid, but earns nothing. Your search goes here.


def main() -> None:
    tokens = iter(sys.stdin.read().split())
    k = int(next(tokens))
    keys = [[int(next(tokens)) for _ in range(4)] for _ in range(k)]
    letters = [next(tokens) for _ in range(k)]
    counts = [int(next(tokens)) for _ in range(k)]
    pairs = [[int(next(tokens)) for _ in range(k)] for _ in range(k)]
    print(*(letters[a] for a in arrange(keys, counts, pairs)))


main()
