"""Independent runs spread over processes. Results do not depend on how many there are."""

import multiprocessing
import signal
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from operator import call
from typing import Any, TypeAlias, TypeVar

from reference.splitmix import SplitMix

Case = TypeVar("Case", bound=Hashable)
T = TypeVar("T")
Bar: TypeAlias = Callable[[int], AbstractContextManager[Callable[[str], object]]]
"""Opens a progress bar for so many tasks, and gives the function to call after each."""


@dataclass(frozen=True)
class Cores:
    """`Cores()` runs everything in this process."""

    bar: Bar = lambda total: nullcontext(lambda words: None)
    mapper: Callable[..., Iterator[Any]] = map

    def gather(self, tasks: Sequence[Callable[[], T]]) -> list[T]:
        results: list[T] = []
        with self.bar(len(tasks)) as advance:
            for result in self.mapper(call, tasks):
                results.append(result)
                advance("")
        return results

    def repeat(
        self, trial: Callable[[Case, SplitMix], T], cases: Sequence[Case], runs: int, seed: int
    ) -> dict[Case, list[T]]:
        """The results of `runs` trials of each case, each on a random stream of its own."""
        rng = SplitMix(seed)
        # Run by run, so that long and short cases mix and more runs keep the earlier ones.
        tasks = [partial(trial, case, SplitMix(rng.next())) for _ in range(runs) for case in cases]
        results = self.gather(tasks)
        return {case: results[i :: len(cases)] for i, case in enumerate(cases)}


@contextmanager
def open_cores(jobs: int, bar: Bar) -> Iterator[Cores]:
    if jobs == 1:
        yield Cores(bar)
        return
    # Ctrl-C is for the parent, which ends the workers as it leaves this block.
    ignore_interrupt = (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.get_context("spawn").Pool(jobs, signal.signal, ignore_interrupt) as pool:
        yield Cores(bar, pool.imap)
