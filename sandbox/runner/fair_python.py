"""Gives a Python program the fair clock and the run's seed.

This module and the four that it imports need only the standard library, on any system, and also
run under PyPy. In a fresh interpreter, call `install` and then `start_run` before the program.
"""

import os

from sandbox.runner import clock, seeds, timers

_seeds: list[seeds.Seeds] = []


def install(watched: bool = True) -> None:
    """`watched` says that a runner will tell the program how long it has waited."""
    timers.install(clock.FairClock() if watched else clock.UnwatchedClock())
    _seeds.append(seeds.Seeds())


def start_run() -> None:
    seed = os.environ.get("SOKOL_SEED")
    _seeds[0].start(int(seed) if seed else int.from_bytes(os.urandom(4), "big"))
