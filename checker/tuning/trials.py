"""Runs a program with other values for `tune`, keeps the time, and remembers every run."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_EXCEPTION, wait
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import TypeVar

from checker.judge.result import CaseResult, Verdict
from checker.package.model import Case, input_size
from checker.tuning.named_values import Value
from checker.tuning.parameters import Parameters, Values, values_text
from checker.tuning.ranges import Domain, Range
from checker.tuning.runs import SharedSlots
from checker.tuning.scoring import FAILED_MERIT, Scoring

T = TypeVar("T")
Item = TypeVar("Item")
Turn = tuple[Case, int]  # with a seed

SAFE_SHARE_OF_LIMIT = 0.85  # a slower run could time out on another day
START_S, SLOWEST_PACE = 0.05, 4  # what a run costs beyond its own time: added, and as a factor
NEAR_ENOUGH = 1.5  # times the time that is aimed at
LARGEST_STEP = 30  # times a length, at once


@dataclass(frozen=True)
class Run:
    verdict: Verdict
    merit: float
    score: float
    cpu_s: float
    output: str  # equal if the program did the very same
    gap: float = 0  # between the costs of the baseline and of the best known solution

    @property
    def is_broken(self) -> bool:
        """Whether it failed, and not just for being slow."""
        return self.verdict not in (Verdict.AC, Verdict.TLE)


@dataclass(frozen=True)
class Trial:
    """One setting, which is a value for each parameter, and the runs that it got."""

    values: dict[str, Value]
    runs: tuple[Run, ...]
    complete: bool  # it was not dropped early

    @property
    def merit(self) -> float:
        return fmean(run.merit for run in self.runs)


@dataclass
class Progress:
    """All that an interrupted `tune` needs to go on. Its other steps follow from the runs."""

    seconds: float = 0
    runs: dict[str, Run] = field(default_factory=dict)
    trials: list[Trial] = field(default_factory=list)
    domains: list[Domain] = field(default_factory=list)  # as the search has moved them


class Bench:
    def __init__(
        self,
        scoring: Scoring,
        runner: SharedSlots,
        parameters: Parameters,
        progress: Progress,
        on_tick: Callable[[], None],
    ) -> None:
        self.scoring, self.parameters, self.progress = scoring, parameters, progress
        self.jobs, self.limit_s = runner.jobs, runner.problem.limits.time_s or 0
        self.safe_s = SAFE_SHARE_OF_LIMIT * self.limit_s
        self._runner, self._on_tick = runner, on_tick
        self._started = time.monotonic() - progress.seconds

    @property
    def elapsed(self) -> float:
        """With the time that was spent before an interruption."""
        return time.monotonic() - self._started

    def wall_s(self, cpu_s: float, runs: int) -> float:
        """How long so many runs of this length would take, at the pace so far."""
        done = list(self.progress.runs.values())
        pace = self.elapsed * self.jobs / sum(run.cpu_s + START_S for run in done)
        return runs * (cpu_s + START_S) * min(max(pace, 1), SLOWEST_PACE) / self.jobs

    def judge(self, values: Values, turn: Turn, limit_s: float = 0) -> CaseResult:
        limit_s = min(limit_s, self.limit_s)
        return self._runner.run(self.parameters.with_values(values), *turn, limit_s)

    def run(self, values: Values, turn: Turn, limit_s: float = 0) -> Run:
        """`limit_s` cuts short a run that is slower than is of any use."""
        case, seed = turn
        changed = {n: v for n, v in values.items() if v != self.parameters.find(n, v).value}
        key = f"{case.name} {seed} {values_text(dict(sorted(changed.items())))}"
        known = self.progress.runs.get(key)
        if known and (known.verdict is not Verdict.TLE or known.cpu_s >= (limit_s or self.limit_s)):
            return known
        result = self.judge(values, turn, limit_s)
        self.progress.runs[key] = run = Run(
            result.verdict,
            self.merit(case, result),
            self.scoring.case_score(case, result) if result.verdict is Verdict.AC else 0,
            result.cpu_s,
            f"{result.objective} {result.score} {result.output_sha256[:16]}",
            abs((result.baseline or 0) - (result.best or 0)),
        )
        return run

    def merit(self, case: Case, result: CaseResult) -> float:
        return FAILED_MERIT if result.cpu_s > self.safe_s else self.scoring.merit(case, result)

    def runs(self, values: Values, turns: Iterable[Turn]) -> list[Run]:
        return self.side_by_side(lambda turn: self.run(values, turn), turns)

    def side_by_side(self, work: Callable[[Item], T], items: Iterable[Item]) -> list[T]:
        """On all of the jobs. Only the main thread may call it."""
        futures = [self._runner.threads.submit(copy_context().run, work, each) for each in items]
        while True:
            done, running = wait(futures, 0.1, FIRST_EXCEPTION)
            self.progress.seconds = self.elapsed
            for future in done:
                future.result()
            self._on_tick()
            if not running:
                return [future.result() for future in futures]


@dataclass(frozen=True)
class Length:
    """The parameter that makes a run longer or shorter: steps, seconds or the rate of cooling."""

    range: Range
    cooling: tuple[
        Range, ...
    ] = ()  # factors that must follow it, for the schedule to keep its shape
    overhead_s: float = 0  # that even the shortest run takes

    def stretched(self, values: Values, factor: float) -> dict[str, Value]:
        """The setting that runs so many times as long."""
        changed = dict(values)
        for each in (self.range, *self.cooling):
            value = float(values[each.name])
            # Cooling by 0.999 and cooling by 0.001 are both slow.
            smaller_is_longer = each.scale == "odds" and value < 0.5
            changed[each.name] = each.times(value, 1 / factor if smaller_is_longer else factor)
        return changed

    def factor_for(self, run: Run, seconds: float) -> float:
        """By which to stretch the run's setting for it to take so long."""
        if run.verdict is Verdict.TLE:
            return 0.1
        factor = (seconds - self.overhead_s) / max(run.cpu_s - self.overhead_s, 0.005)
        return min(max(factor, 1 / LARGEST_STEP), LARGEST_STEP)

    def lasting(self, bench: Bench, values: Values, turn: Turn, seconds: float) -> dict[str, Value]:
        """The setting with the length at which it takes about so long, if there is one."""
        best, least_miss, limit_s = dict(values), math.inf, 2 * NEAR_ENOUGH * seconds
        for _attempt in range(4):
            run = bench.run(values, turn, limit_s)
            factor = self.factor_for(run, seconds)
            miss = max(factor, 1 / factor)
            if run.verdict is Verdict.AC and miss < least_miss:
                best, least_miss = dict(values), miss
            if run.is_broken or miss <= NEAR_ENOUGH:
                break
            values = self.stretched(values, factor)
        return best

    def filling(
        self, bench: Bench, values: Values, taken: Sequence[Turn], seconds: float
    ) -> Values:
        """The setting with which the slowest of these turns takes so long, and still works."""

        def slowest(setting: Values) -> Run:
            return max(bench.runs(setting, taken), key=lambda run: (run.is_broken, run.cpu_s))

        length, run, most = self, slowest(values), math.inf
        for _attempt in range(4):
            factor = length.factor_for(run, seconds)
            if 0.9 < factor < 1.3:  # near enough to be trusted
                return self.stretched(values, factor)
            factor = min(factor / 2 if factor > 6 else factor, most)  # a long guess may overshoot
            latest = slowest(longer := self.stretched(values, factor))
            if latest.verdict is not Verdict.AC and run.verdict is Verdict.AC:
                most = math.sqrt(factor)
                continue
            if factor > 1.5:  # two runs show how much of this case's time does not grow
                fixed_s = run.cpu_s - (latest.cpu_s - run.cpu_s) / (factor - 1)
                fixed_s = min(max(fixed_s, 0), 0.7 * min(latest.cpu_s, seconds))
                length = replace(self, overhead_s=fixed_s)
            values, run = longer, latest
        return values


def turns(cases: Sequence[Case], first_seed: int, count: int) -> list[Turn]:
    """In an order whose every beginning has small and large cases, so that any part is fair."""
    by_size = sorted(cases, key=input_size)
    # Steps of the golden ratio spread any number of points evenly between 0 and 1.
    spots = [(0.3 + 0.382 * turn) % 1 for turn in range(len(cases))]
    by_turn = dict(zip(sorted(range(len(cases)), key=spots.__getitem__), by_size, strict=True))
    order = [by_turn[turn] for turn in range(len(cases))]
    return [(order[n % len(order)], first_seed + n // len(order)) for n in range(count)]
