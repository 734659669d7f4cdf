"""`sokol check --set T0=0.03` tries another value of a named number; `sokol tune` finds one."""

import random
import sys

T0 = 0.1  # the first temperature, in seconds of lap time
T1 = 0.001  # the last


def temperature(step: int, budget: int) -> float:
    """Cool by the laps spent. They are what is short here, not the processor's time."""
    return T0 * (T1 / T0) ** (step / budget)


def trace(step: int, cost: float, T: float, accepted: float) -> None:
    """Call it now and then, and `sokol check --report` draws your search.

    `accepted` is the share of uphill moves that were accepted since the last call.
    """
    print(f"trace step={step} cost={cost} T={T:.4g} accepted={accepted:.3f}", file=sys.stderr)


def lap_time(word: str) -> float:
    """Spends one lap of the budget. Without the flush, the judge never sees the word."""
    print(word, flush=True)
    return float(input())


def main() -> None:
    gates, _budget, seed = map(int, input().split())
    random.seed(seed)  # like SOKOL_SEED, it changes with `--seed`
    lap_time("k" * gates)  # Valid, but earns nothing. Your search goes here.


main()
