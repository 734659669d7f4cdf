"""`sokol check --set T0=10` tries another value of a named number; `sokol tune` finds one."""

import os
import random
import sys
import time
from collections.abc import Iterator

T0 = 20  # the first temperature
T1 = 0.5  # the last
SECONDS = 4  # of the 6 allowed. The judge's clock is processor time, whatever its load

TOP_RIGHT, TOP_LEFT, BOTTOM_RIGHT, BOTTOM_LEFT, HIDDEN = range(5)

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


def place_labels(places: list[tuple[int, ...]], width: int, height: int) -> list[int]:
    """A state for each place (x, y, w, h)."""
    return [HIDDEN] * len(places)  # Valid, but earns nothing. Your search goes here.


def main() -> None:
    tokens = sys.stdin.buffer.read().split()
    n, width, height = map(int, tokens[:3])
    places = [tuple(map(int, tokens[3 + 5 * i : 7 + 5 * i])) for i in range(n)]
    print(*place_labels(places, width, height))


main()
