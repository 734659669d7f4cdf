"""Looks for good values of the parameters, with Optuna.

A *trial* runs one setting on the cases, one after another. Optuna's TPE sampler proposes settings
near those that did well. Its successive halving stops a trial that is not in the best quarter
after one run, and again after four, so most of the time goes to settings that have a chance.
"""

import math
import random
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, wait
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal

import numpy as np
import optuna
from numpy.typing import NDArray
from optuna.trial import TrialState

from checker.errors import InputError
from checker.judge.result import CaseResult
from checker.package.model import Case
from checker.tuning.named_numbers import NamedNumber, Number
from checker.tuning.parameters import Values, typed_number
from checker.tuning.runs import SharedSlots
from checker.tuning.scoring import FAILED_MERIT
from sokol_i18n import _

WIDE = 10  # a range whose ends are this many times apart gets a log scale
FIRST_CUT, KEEP_ONE_IN = 1, 4
FEWEST_RUNS = 6  # of a complete trial; with fewer cases, each gets several seeds
MOST_REPEATS = 100  # of settings that were tried before, in a row
# Runs a setting on a case with a seed, and gives the result with its merit.
Measure = Callable[[Values, Case, int], tuple[CaseResult, float]]
REACH = 0.3  # of a range: settings this close to each other do alike
NOISE = 0.2  # the variance of one run, as a share of the variance among settings
MIXED_TRIALS, CANDIDATES = 6, 300  # each candidate is a weighted mean of the best few trials
MOST_TRIALS = 500  # the latest, since the fit's time grows as the cube


@dataclass(frozen=True)
class Range:
    name: str
    low: Number
    high: Number
    whole: bool

    @property
    def scale(self) -> Literal["linear", "log", "nines"]:
        """`nines` is for a cooling factor such as 0.99..0.99999, where 1 − x is what matters."""
        if 0.5 <= self.low < self.high < 1 and 1 - self.low >= 0.999 * WIDE * (1 - self.high):
            return "nines"
        return "log" if self.low > 0 and self.high >= 0.999 * WIDE * self.low else "linear"

    def position(self, value: Number) -> float:
        """From 0 at the low end to 1 at the high end, on the range's own scale."""
        low, high = self._ends
        return (self._stretch(value) - low) / (high - low)

    def value_at(self, position: float) -> Number:
        """Rounded to three digits of the range, so that it is short enough to type."""
        low, high = self._ends
        value = size = low + position * (high - low)
        if self.scale == "linear":
            size = self.high - self.low
        else:
            size = math.exp(value if self.scale == "log" else -value)
            value = size if self.scale == "log" else 1 - size
        value = min(max(round(value, 3 - math.ceil(math.log10(size))), self.low), self.high)
        return round(value) if self.whole else float(value)

    @property
    def _ends(self) -> tuple[float, float]:
        margin = 0.5 * self.whole  # the end values are as likely as their neighbours
        return self._stretch(self.low - margin), self._stretch(self.high + margin)

    def _stretch(self, value: float) -> float:
        if self.scale == "linear":
            return value
        return math.log(value) if self.scale == "log" else -math.log1p(-value)


def read_ranges(texts: Sequence[str]) -> list[Range]:
    """From the NAME=LOW..HIGH texts of `--param`."""
    ranges: dict[str, Range] = {}
    for text in texts:
        name, _sign, written = (part.strip() for part in text.partition("="))
        low, high = map(typed_number, written.partition("..")[::2])
        if not name or low is None or high is None or "..." in written:
            words = _(
                "Cannot read --param {text}. Write a name and a range, as in --param T0=0.5..50"
            )
            raise InputError(words.format(text=text))
        if low >= high:
            words = _("The range in --param {text} is empty. Write the lower end first.")
            raise InputError(words.format(text=text))
        if name in ranges:
            raise InputError(_("{name} is given twice.").format(name=name))
        ranges[name] = Range(name, low, high, isinstance(low, int) and isinstance(high, int))
    return list(ranges.values())


def fitted(typed: Range, parameter: NamedNumber, source: bytes) -> Range:
    """Whole if the source declares it so, or if the source and both ends all write it so."""
    if parameter.declared is int:
        low, high = math.ceil(typed.low), math.floor(typed.high)
        if low >= high:
            words = _("{name} is declared as a whole number, and its range holds fewer than two.")
            raise InputError(words.format(name=typed.name))
        return Range(typed.name, low, high, whole=True)
    written = typed_number(source[parameter.start : parameter.end].decode())
    return replace(typed, whole=typed.whole and not parameter.declared and isinstance(written, int))


@dataclass(frozen=True)
class TriedValues:
    values: Values
    merits: tuple[float, ...]  # of the runs that it got
    complete: bool
    seconds: float  # that its runs took, one after another
    outputs: tuple[object, ...]

    @property
    def merit(self) -> float:
        return fmean(self.merits)


class Search:
    def __init__(
        self,
        ranges: Sequence[Range],
        runs: Sequence[tuple[Case, int]],
        measure: Measure,
        start: Values,
    ) -> None:
        """Every trial takes the same `runs`, each a case and a seed. The first one is `start`."""
        self.trials: list[TriedValues] = []
        self._ranges, self._runs, self._measure = ranges, runs, measure
        self._stop, self._lock = threading.Event(), threading.Lock()
        self._tried: set[tuple[float, ...]] = set()
        self._dice = random.Random(0)
        self._random_trials = 4 + 2 * len(ranges)
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        self._study = optuna.create_study(
            direction="maximize",
            sampler=optuna.samplers.TPESampler(n_startup_trials=self._random_trials, seed=0),
            pruner=optuna.pruners.SuccessiveHalvingPruner(FIRST_CUT, KEEP_ONE_IN),
        )
        self._start = {r.name: min(max(start[r.name], r.low), r.high) for r in ranges}
        self._study.enqueue_trial({r.name: r.position(self._start[r.name]) for r in ranges})

    @property
    def leaders(self) -> list[TriedValues]:
        """The complete trials, best first."""
        complete = (trial for trial in self.trials if trial.complete)
        return sorted(complete, key=lambda trial: -trial.merit)

    @property
    def has_explored(self) -> bool:
        """Whether enough settings were tried to show the shape of the ranges."""
        return len(self.trials) >= self._random_trials

    def run(
        self,
        runner: SharedSlots,
        is_over: Callable[[], bool],
        on_tick: Callable[[], None],
    ) -> None:
        """Until `is_over` says so, or a small range has nothing new to try."""
        workers = [runner.threads.submit(self._work) for _job in range(runner.jobs)]
        try:
            while not is_over():
                done, running = wait(workers, 0.1, FIRST_EXCEPTION)
                if not running or any(worker.exception() for worker in done):
                    break
                on_tick()
        finally:
            self._stop.set()
        for worker in workers:
            worker.result()

    def try_whole(self, runner: SharedSlots, values: Values) -> TriedValues:
        """A trial that is not cut short, on all cores. It is added to the others."""
        if known := next((trial for trial in self.leaders if trial.values == values), None):
            return known
        started = time.monotonic()
        done = list(runner.threads.map(lambda run: self._measure(values, *run), self._runs))
        trial = self._tried_values(values, done, (time.monotonic() - started) * runner.jobs)
        self.trials = [*(each for each in self.trials if each.values != values), trial]
        return trial

    def _work(self) -> None:
        while not self._stop.is_set() and (proposal := self._propose()):
            trial, values = proposal
            outcome = self._try(trial, values)
            if outcome.merits:
                self.trials.append(outcome)
            if outcome.complete:
                self._study.tell(trial, outcome.merit)
            else:
                self._study.tell(trial, state=TrialState.PRUNED)

    def _propose(self) -> tuple[optuna.Trial, Values] | None:
        """A setting that has not been tried; None if there seems to be none left."""
        with self._lock:
            for _attempt in range(MOST_REPEATS):
                trial = self._study.ask()
                values = {
                    r.name: r.value_at(trial.suggest_float(r.name, 0, 1)) for r in self._ranges
                }
                if not self._tried:
                    values = self._start  # not rounded
                if (key := tuple(values.values())) not in self._tried:
                    self._tried.add(key)
                    return trial, values
                # The sampler does not know that values are rounded, and would offer it again.
                self._study.tell(trial, state=TrialState.FAIL)
                self._study.enqueue_trial({r.name: self._dice.random() for r in self._ranges})
        return None

    def _try(self, trial: optuna.Trial, values: Values) -> TriedValues:
        done: list[tuple[CaseResult, float]] = []
        started = time.monotonic()
        for case, seed in self._runs:
            if self._stop.is_set() or (done and trial.should_prune()):
                break
            result, merit = self._measure(values, case, seed)
            done.append((result, merit))
            trial.report(fmean(each for _result, each in done), len(done))
            if merit == FAILED_MERIT and any(merit not in t.merits for t in self.leaders[:1]):
                break  # time-outs are dear, and a setting that fails is not one to recommend
        return self._tried_values(values, done, time.monotonic() - started)

    def _tried_values(
        self, values: Values, done: Sequence[tuple[CaseResult, float]], seconds: float
    ) -> TriedValues:
        return TriedValues(
            values,
            tuple(merit for _result, merit in done),
            complete=len(done) == len(self._runs),
            seconds=seconds,
            outputs=tuple((result.objective, result.output_sha256) for result, _merit in done),
        )


def trial_runs(cases: Sequence[Case], first_seed: int) -> list[tuple[Case, int]]:
    """In an order whose every beginning has small and large cases, so that early cuts are fair."""
    by_size = sorted(cases, key=lambda case: len(case.read_input()))
    # Steps of the golden ratio spread any number of points evenly between 0 and 1.
    spots = [(0.3 + 0.382 * turn) % 1 for turn in range(len(cases))]
    turns = sorted(range(len(cases)), key=spots.__getitem__)
    order = [case for _turn, case in sorted(zip(turns, by_size, strict=True), key=lambda t: t[0])]
    seeds = range(first_seed, first_seed + math.ceil(FEWEST_RUNS / len(cases)))
    return [(case, seed) for seed in seeds for case in order]


def smoothed_best(ranges: Sequence[Range], trials: Sequence[TriedValues]) -> Values:
    """The best setting by all trials together, dropped ones too. One must be complete.

    One trial's merit is largely luck, but neighbouring settings do alike. So a smooth surface is
    fitted to the trials, by kernel ridge regression, and its top is sought among the best of them.
    """
    usual = np.mean([trial.merits for trial in trials if trial.complete], axis=0)  # for each run
    trials = trials[-MOST_TRIALS:]
    tried = np.array([[r.position(trial.values[r.name]) for r in ranges] for trial in trials])
    runs = np.array([len(trial.merits) for trial in trials])
    leads = np.array([trial.merit - usual[: len(trial.merits)].mean() for trial in trials])

    def nearness(points: NDArray[np.float64]) -> NDArray[np.float64]:
        distances = np.linalg.norm(points[:, None] - tried, axis=2)
        return np.asarray(np.exp(-((distances / REACH) ** 2) / 2))

    weights = np.linalg.solve(nearness(tried) + np.diag(NOISE / runs), leads - leads.mean())
    best = tried[np.argsort(-nearness(tried) @ weights)[:MIXED_TRIALS]]
    candidates = np.random.default_rng(0).dirichlet([0.4] * len(best), CANDIDATES) @ best
    top = candidates[np.argmax(nearness(candidates) @ weights)]
    return {r.name: r.value_at(float(position)) for r, position in zip(ranges, top, strict=True)}
