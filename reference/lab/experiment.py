"""What all experiments share: their options, their processes, and the report of what they find."""

import multiprocessing
import signal
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, fields
from functools import partial
from operator import call
from typing import Any, Literal, TypeAlias, TypeVar

from reference.lab.animation import Animation
from reference.lab.stats import Conclusion, Estimate, Sample
from reference.splitmix import SplitMix
from sokol_i18n import N_, _

Number = TypeVar("Number", int, float)
Case = TypeVar("Case", bound=Hashable)
T = TypeVar("T")
# Opens a progress bar for so many tasks, and gives the function to call after each.
Bar: TypeAlias = Callable[[int], AbstractContextManager[Callable[[str], object]]]


class OptionError(ValueError):
    """A setting that the experiment cannot run with."""


def option(default: Number, low: Number, high: Number, help: str) -> Number:
    return field(default=default, metadata={"low": low, "high": high, "help": help})


@dataclass(frozen=True)
class Options:
    seed: int = option(1, 0, 2**64 - 1, N_("Seed of all randomness."))

    def __post_init__(self) -> None:
        for item in fields(self):
            value, low, high = getattr(self, item.name), item.metadata["low"], item.metadata["high"]
            if not low <= value <= high:
                words = _("--{name} must be from {low} to {high}, not {value}.")
                raise OptionError(words.format(name=item.name, low=low, high=high, value=value))
        self.check()

    def check(self) -> None:
        """Refuse values that are in range but do not go together."""

    def ordered(self, smaller: str, larger: str) -> None:
        low, high = getattr(self, smaller), getattr(self, larger)
        if low > high:
            words = _("--{smaller} ({low}) must not be above --{larger} ({high}).")
            raise OptionError(words.format(smaller=smaller, low=low, larger=larger, high=high))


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


@dataclass(frozen=True)
class Figure:
    name: str
    measured: Estimate | None = None
    exact: float | None = None
    article: str = ""
    """The article's own figure, for its own data and settings."""
    digits: int = 1


@dataclass(frozen=True)
class Claim:
    """Something that the article says, judged on this run."""

    text: str
    verdict: Conclusion


@dataclass(frozen=True)
class Series:
    label: str
    x: Sample
    y: Sample
    style: Literal["line", "dashed", "dots"] = "line"
    colour: int | None = None
    """A place in the palette; None is the grey of theory and reference values."""
    low: Sample = ()
    high: Sample = ()
    faint: bool = False


@dataclass(frozen=True)
class Chart:
    title: str
    x: str
    y: str
    series: Sequence[Series]
    log: Literal["", "x", "y", "xy"] = ""
    words: Sequence[str] = ()
    """What stands at 0, 1, 2 and so on along the horizontal axis, in place of those numbers."""


@dataclass(frozen=True)
class Report:
    figures: Sequence[Figure]
    claims: Sequence[Claim]
    charts: Sequence[Chart]
    animation: Animation | None = None


def with_spread(
    label: str,
    x: Sample,
    estimates: Sequence[Estimate],
    colour: int,
    style: Literal["line", "dots"] = "line",
) -> Series:
    y, low, high = zip(*((e.value, e.low, e.high) for e in estimates), strict=True)
    return Series(label, x, y, style, colour, low, high)
