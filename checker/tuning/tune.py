"""Tunes a program's parameters within a time budget, and measures what was gained.

The time goes, in order, to the program as it is ("before"), to the search, to a final between the
best few settings, and to the winner ("after"). The first and the last use seeds of their own,
since a setting that was chosen for doing well on a seed looks better on that seed than it is.
"""

import time
from collections.abc import Callable, Sequence
from statistics import fmean

from checker.errors import InputError
from checker.judge.result import CaseResult, Verdict
from checker.package.model import Case, Problem, Program
from checker.tuning.outcome import Tuning, outcome
from checker.tuning.parameters import (
    Values,
    find_parameters,
    parameter_names,
    values_text,
    with_values,
)
from checker.tuning.ranges import Range, fitted
from checker.tuning.runs import CompileFailure, Runner, open_runner
from checker.tuning.scoring import FAILED_MERIT, Scoring, require_scored
from checker.tuning.search import Search, Trial, trial_runs
from checker.tuning.summary import lean
from sandbox.pool import Sandbox, default_jobs
from sokol_i18n import _

# `compare` uses the seeds from 1 to at most 1000, so it too is a fair check of the result.
SEEDS_APART = 10_000
SEARCH_SEED, FINAL_SEED, CHECK_SEED = SEEDS_APART, 2 * SEEDS_APART, 3 * SEEDS_APART
# Shares of the time. "Before" and "after" each get the first, or the second to reach three rounds.
CHECK_SHARE, LARGEST_CHECK_SHARE, FINAL_SHARE = 0.06, 0.15, 0.15
MOST_CHECK_ROUNDS, MOST_FINAL_ROUNDS, FINALISTS = 10, 5, 4
SAFE_SHARE_OF_LIMIT = 0.85  # a slower run could time out on another day

Rounds = list[list[CaseResult]]
Progress = Callable[[float, Sequence[Trial], Values], None]


def tune(
    problem: Problem,
    program: Program,
    ranges: Sequence[Range],
    box: Sandbox,
    *,
    seconds: float,
    cases: Sequence[Case] = (),
    jobs: int | None = None,
    on_progress: Progress = lambda share, trials, best: None,
) -> Tuning:
    """Ctrl-C gives the best so far. Raises InputError, CompileFailure and JudgeError.

    `on_progress` is told the share of the time that has gone, the trials and the best values.
    """
    require_scored(problem)
    if not ranges:
        words = _(
            "Name what to tune, as in --param T0=0.5..50. The named numbers of {program}: {names}"
        )
        raise InputError(words.format(program=program.name, names=parameter_names(program) or "—"))
    scoring, interrupted = Scoring(problem, box, cases), False
    with open_runner(problem, box, jobs or default_jobs()) as runner:
        tuner = _Tuner(scoring, runner, program, ranges, seconds, on_progress)
        try:
            tuner.run()
        except KeyboardInterrupt:
            interrupted = True
    measured = tuner.before, [] if interrupted else tuner.after
    facts = Tuning(
        problem.name,
        program.name,
        box.name,
        tuner.ranges,
        tuner.original,
        tuner.best,
        tuple(tuner.search.trials),
        tuner.elapsed,
        interrupted,
    )
    return outcome(facts, scoring, *measured)


class _Tuner:
    def __init__(
        self,
        scoring: Scoring,
        runner: Runner,
        program: Program,
        ranges: Sequence[Range],
        seconds: float,
        on_progress: Progress,
    ) -> None:
        self._scoring, self._runner, self._program = scoring, runner, program
        self._started, self._seconds, self._on_progress = time.monotonic(), seconds, on_progress
        self._parameters = found = find_parameters(program, (each.name for each in ranges))
        self.ranges = tuple(
            fitted(each, found[each.name], program.files[found[each.name].file]) for each in ranges
        )
        self.original: Values = {name: each.value or 0 for name, each in found.items()}
        self._runs = trial_runs(scoring.cases, SEARCH_SEED)
        self.search = Search(self.ranges, self._runs, self._measure, self.original)
        self.before: Rounds = []
        self.after: Rounds = []
        self._winner: Values | None = None
        self._slowest_safe_s = SAFE_SHARE_OF_LIMIT * (runner.problem.limits.time_s or 0)

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def best(self) -> Values:
        return self._winner or next((t.values for t in self.search.leaders), self.original)

    def run(self) -> None:
        self._runner.build(self._program)
        middle = self._build_another_setting()
        self._measure_before(middle)
        self.search.run(self._runner, self._time_is_up, self._report)
        self._winner = self._final()
        if self._winner == self.original:
            self.after = self.before
        else:
            count = self._after_rounds(self.search.leaders[0])
            [self.after] = self._rounds([self._winner], CHECK_SEED, count)

    def _build_another_setting(self) -> Values:
        """Finds out at once if other values break the build, as real numbers can in Go."""
        middle = {each.name: each.value_at(0.45) for each in self.ranges}
        try:
            self._runner.build(self._variant(middle))
        except CompileFailure as failure:
            words = _(
                "With {values} the program does not compile. For a whole number, give a range "
                "with whole ends; for a real one, write it with a point in the source, as in 20.0"
            )
            raise InputError(
                f"{words.format(values=values_text(middle))}\n{failure.message}"
            ) from None
        return middle

    def _measure_before(self, middle: Values) -> None:
        started = self.elapsed
        [self.before] = self._rounds([self.original], CHECK_SEED, 1)
        first, round_s = self.before[0], self.elapsed - started
        if all(run.verdict in (Verdict.WA, Verdict.RTE) for run in first):
            other = self._runner.run(self._variant(middle), self._scoring.cases[0], SEARCH_SEED)
            if other.verdict in (Verdict.WA, Verdict.RTE):
                words = _("{program} fails every case, so there is nothing to tune yet. On {case}:")
                lead = words.format(program=self._program.name, case=first[0].name)
                raise InputError(f"{lead}\n{first[0].message or first[0].judge_message}")
        if all(run.verdict is not Verdict.TLE for run in first):  # it may budget by the clock
            self._slowest_safe_s = max(self._slowest_safe_s, *(1.03 * r.cpu_s for r in first))
        affordable = self._seconds / round_s
        count = max(CHECK_SHARE * affordable, min(3, LARGEST_CHECK_SHARE * affordable))
        more = min(int(count), MOST_CHECK_ROUNDS) - 1
        self.before += self._rounds([self.original], CHECK_SEED + 1, more)[0]

    def _time_is_up(self) -> bool:
        if not (leaders := self.search.leaders):
            return False
        finalists, rounds = self._plan_final(leaders)
        reserve = rounds * sum(map(self._round_s, finalists))
        reserve += self._after_rounds(leaders[0]) * self._round_s(leaders[0])
        return self.elapsed + reserve > self._seconds

    def _final(self) -> Values:
        """The search's leader owes part of its lead to luck, so the best few get fresh seeds."""
        finalists, count = self._plan_final(self.search.leaders)
        played = self._rounds([each.values for each in finalists], FINAL_SEED, count)
        merits = [
            fmean(
                [
                    *trial.merits,
                    *(m for runs in own for m in map(self._merit, self._scoring.cases, runs)),
                ]
            )
            for trial, own in zip(finalists, played, strict=True)
        ]
        return finalists[merits.index(max(merits))].values

    def _plan_final(self, leaders: Sequence[Trial]) -> tuple[Sequence[Trial], int]:
        """As many finalists, and then as many rounds, as fit in the final's share of the time."""
        for size in range(min(FINALISTS, len(leaders)), 1, -1):
            rounds = int(FINAL_SHARE * self._seconds / sum(map(self._round_s, leaders[:size])))
            if rounds:
                return leaders[:size], min(rounds, MOST_FINAL_ROUNDS)
        return leaders[:1], 0

    def _after_rounds(self, trial: Trial) -> int:
        affordable = int(2 * LARGEST_CHECK_SHARE * self._seconds / self._round_s(trial))
        return max(1, min(len(self.before), affordable))

    def _round_s(self, trial: Trial) -> float:
        return trial.seconds / len(self._runs) * len(self._scoring.cases) / self._runner.jobs

    def _rounds(self, settings: Sequence[Values], first_seed: int, count: int) -> list[Rounds]:
        programs, seeds = list(map(self._variant, settings)), range(first_seed, first_seed + count)
        played = self._runner.rounds(programs, self._scoring.cases, seeds, on_run=self._report)
        results: list[Rounds] = [[] for _setting in settings]
        for seed, latest in zip(seeds, played, strict=True):
            for number, runs in latest.items():
                results[number].append(lean(runs, seed % SEEDS_APART))
        return results

    def _measure(self, values: Values, case: Case, seed: int) -> tuple[CaseResult, float]:
        result = self._runner.run(self._variant(values), case, seed)
        return result, self._merit(case, result)

    def _merit(self, case: Case, run: CaseResult) -> float:
        return FAILED_MERIT if run.cpu_s > self._slowest_safe_s else self._scoring.merit(case, run)

    def _variant(self, values: Values) -> Program:
        return with_values(self._program, values, self._parameters)

    def _report(self) -> None:
        self._on_progress(self.elapsed / self._seconds, self.search.trials, self.best)
