"""Tunes a program's parameters within a time budget, and measures what was gained.

The time goes, in order, to the program as it is ("before"), to the search, to a final between the
best few settings, and to the winner ("after"). The first and the last use seeds of their own,
since a setting that was chosen for doing well on a seed looks better on that seed than it is.
"""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from statistics import fmean

from checker.errors import InputError
from checker.judge.result import CaseResult, Verdict
from checker.package.model import Case, Problem, Program
from checker.tuning.parameters import (
    Values,
    find_parameters,
    parameter_names,
    values_text,
    with_values,
)
from checker.tuning.runs import CompileFailure, SharedSlots, open_runner
from checker.tuning.scoring import FAILED_MERIT, Round, Scoring, require_scored
from checker.tuning.search import Range, Search, TriedValues, fitted, smoothed_best, trial_runs
from checker.tuning.significance import Contest, estimate, repeats_itself
from checker.tuning.summary import ProgramSummary, lean, summarise
from sandbox.pool import Sandbox, default_jobs
from sokol_i18n import _

# Shares of the time. "Before" gets the first, or up to the second in order to reach three rounds.
BEFORE_SHARE, LARGEST_BEFORE_SHARE = 0.06, 0.15
FINAL_SHARE, LARGEST_AFTER_SHARE = 0.1, 0.3
MOST_BEFORE_ROUNDS, MOST_FINAL_ROUNDS, FINALISTS = 10, 5, 4
NEAR_AN_END = 0.03  # of a range
# `compare` uses the seeds from 1 to at most 1000, so it too is a fair check of the result.
SEEDS_APART = 10_000
SEARCH_SEED, FINAL_SEED, CHECK_SEED = SEEDS_APART, 2 * SEEDS_APART, 3 * SEEDS_APART
SAFE_SHARE_OF_LIMIT = 0.85  # a slower run could time out on another day
Rounds = list[list[CaseResult]]
Progress = Callable[[float, Sequence[TriedValues], Values], None]


class Budget:
    """A *round* is one seed on all of the cases. The clock starts when this is made."""

    def __init__(self, seconds: float, rounds_in_a_trial: int, jobs: int) -> None:
        """A round has all of the jobs, and a trial only one."""
        self._started, self._seconds = time.monotonic(), seconds
        self._rounds_in_a_trial, self._jobs = rounds_in_a_trial, jobs
        self.before_rounds = 1

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def share_spent(self) -> float:
        return self.elapsed / self._seconds

    def plan_before(self, first_round_s: float) -> None:
        affordable = self._seconds / first_round_s
        count = max(BEFORE_SHARE * affordable, min(3, LARGEST_BEFORE_SHARE * affordable), 1)
        self.before_rounds = min(int(count), MOST_BEFORE_ROUNDS)

    def search_is_over(self, leaders: Sequence[TriedValues], smoothing: bool) -> bool:
        """Whether what is left is needed for the smoothed setting, the final and "after"."""
        if not leaders:
            return False
        finalists, rounds = self.plan_final(leaders)
        reserve = rounds * sum(map(self._round_s, finalists))
        reserve += self.after_rounds(leaders[0]) * self._round_s(leaders[0])
        reserve += smoothing * leaders[0].seconds / self._jobs
        return self.elapsed + reserve > self._seconds

    def plan_final(self, leaders: Sequence[TriedValues]) -> tuple[Sequence[TriedValues], int]:
        """As many finalists, and then as many rounds, as fit in the final's share."""
        for size in range(min(FINALISTS, len(leaders)), 1, -1):
            if rounds := int(FINAL_SHARE * self._seconds / sum(map(self._round_s, leaders[:size]))):
                return leaders[:size], min(rounds, MOST_FINAL_ROUNDS)
        return leaders[:1], 0

    def after_rounds(self, winner: TriedValues) -> int:
        affordable = int(LARGEST_AFTER_SHARE * self._seconds / self._round_s(winner))
        return max(1, min(self.before_rounds, affordable))

    def _round_s(self, trial: TriedValues) -> float:
        return max(trial.seconds / self._rounds_in_a_trial / self._jobs, 0.001)


@dataclass(frozen=True)
class Tuning:
    problem: str
    program: str
    sandbox: str
    ranges: tuple[Range, ...]
    original: Values
    best: Values
    trials: tuple[TriedValues, ...]
    seconds: float
    interrupted: bool
    before: ProgramSummary | None = None  # None if Ctrl-C came before it was measured
    after: ProgramSummary | None = None
    improved: bool = False  # on the fresh seeds; after Ctrl-C, in the search
    clear: bool = False  # the gain is more than chance

    @property
    def at_an_end(self) -> list[str]:
        """The parameters whose best value may lie outside their range."""
        return [
            each.name
            for each in self.ranges
            if self.improved and abs(each.position(self.best[each.name]) - 0.5) > 0.5 - NEAR_AN_END
        ]

    @property
    def exhausted(self) -> bool:
        """Whether the ranges are of so few whole numbers that every setting was tried."""
        sizes = (r.high - r.low + 1 if r.whole else math.inf for r in self.ranges)
        return len(self.trials) >= math.prod(sizes)

    @property
    def had_no_effect(self) -> bool:
        """Whether every setting gave the same outputs, as when the parameters are not used."""
        complete = [trial.outputs for trial in self.trials if trial.complete]
        return len(self.trials) > 2 and all(
            complete and trial.outputs == complete[0][: len(trial.outputs)] for trial in self.trials
        )


def outcome(
    tuning: Tuning,
    scoring: Scoring,
    before: Sequence[Sequence[CaseResult]],
    after: Sequence[Sequence[CaseResult]],
) -> Tuning:
    """Adds the scores of the old and new values. Both ran on the same seeds, a list for each."""
    old, new = (list(map(scoring.round, results)) for results in (before, after))
    changed = tuning.best != tuning.original
    if old:
        tuning = replace(tuning, before=_summary(_("before"), scoring, old, before))
    if not new:
        return replace(tuning, improved=changed)
    contest = Contest(2, len(new), by_merit_only=scoring.problem.minimise)
    for pair in zip(old, new, strict=False):
        if not contest.finished:
            contest.add({n: each for n, each in enumerate(pair) if contest.wanted(n)})
    by_merit = contest.by_merit(0, 1)
    was, became = (fmean(r.merit if by_merit else r.score for r in side) for side in (old, new))
    return replace(
        tuning,
        after=_summary(_("after"), scoring, new, after),
        improved=changed and became > was,
        clear=contest.winner == 1,
    )


def _summary(
    name: str, scoring: Scoring, rounds: Sequence[Round], results: Sequence[Sequence[CaseResult]]
) -> ProgramSummary:
    repeats = repeats_itself(rounds)
    return summarise(name, scoring, rounds[:1] if repeats else rounds, results, repeats)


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
        tuner.budget.elapsed,
        interrupted,
    )
    return outcome(facts, scoring, *measured)


class _Tuner:
    def __init__(
        self,
        scoring: Scoring,
        runner: SharedSlots,
        program: Program,
        ranges: Sequence[Range],
        seconds: float,
        on_progress: Progress,
    ) -> None:
        self._scoring, self._runner, self._program = scoring, runner, program
        self._on_progress = on_progress
        self._parameters = found = find_parameters(program, (each.name for each in ranges))
        self.ranges = tuple(
            fitted(each, found[each.name], program.files[found[each.name].file]) for each in ranges
        )
        self.original: Values = {name: each.value or 0 for name, each in found.items()}
        runs = trial_runs(scoring.cases, SEARCH_SEED)
        self.budget = Budget(seconds, len(runs) // len(scoring.cases), runner.jobs)
        self.search = Search(self.ranges, runs, self._measure, self.original)
        self.before: Rounds = []
        self.after: Rounds = []
        self._winner: Values | None = None
        self._merit_before = FAILED_MERIT
        self._slowest_safe_s = SAFE_SHARE_OF_LIMIT * (runner.problem.limits.time_s or 0)

    @property
    def best(self) -> Values:
        """Until the end, the leader if it is ahead of the original, which may be out of range."""
        ahead = (t.values for t in self.search.leaders[:1] if t.merit > self._merit_before)
        return self._winner or next(ahead, self.original)

    def run(self) -> None:
        self._runner.build(self._program)
        middle = self._build_another_setting()
        self._measure_before(middle)
        self.search.run(self._runner, self._search_is_over, self._report)
        winner = self._final()
        self._winner = winner.values
        if winner.values == self.original:
            self.after = self.before
        else:
            [self.after] = self._rounds(
                [winner.values], CHECK_SEED, self.budget.after_rounds(winner)
            )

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
        started = self.budget.elapsed
        [self.before] = self._rounds([self.original], CHECK_SEED, 1)
        first, round_s = self.before[0], self.budget.elapsed - started
        if all(run.verdict in (Verdict.WA, Verdict.RTE) for run in first):
            other = self._runner.run(self._variant(middle), self._scoring.cases[0], SEARCH_SEED)
            if other.verdict in (Verdict.WA, Verdict.RTE):
                words = _("{program} fails every case, so there is nothing to tune yet. On {case}:")
                lead = words.format(program=self._program.name, case=first[0].name)
                raise InputError(f"{lead}\n{first[0].message or first[0].judge_message}")
        if all(run.verdict is not Verdict.TLE for run in first):  # it may budget by the clock
            self._slowest_safe_s = max(self._slowest_safe_s, *(1.03 * r.cpu_s for r in first))
        self.budget.plan_before(round_s)
        more = self.budget.before_rounds - 1
        self.before += self._rounds([self.original], CHECK_SEED + 1, more)[0]
        self._merit_before = fmean(self._scoring.round(runs).merit for runs in self.before)

    def _search_is_over(self) -> bool:
        return self.budget.search_is_over(self.search.leaders, self.search.has_explored)

    def _final(self) -> TriedValues:
        """The search's leader owes part of its lead to luck, so the best few get fresh seeds.

        The smoothed setting rests on all the trials, so it wins unless another is clearly ahead.
        """
        finalists, count = self.budget.plan_final(self.search.leaders)
        favourite = self._smoothed() or finalists[0]
        if favourite not in finalists:
            finalists = [*finalists[: max(1, len(finalists) - 1)], favourite]
        played = self._rounds([each.values for each in finalists], FINAL_SEED, count)
        merits = [list(trial.merits) for trial in finalists]
        for own, rounds in zip(merits, played, strict=True):
            for runs in rounds:
                own += map(self._merit, self._scoring.cases, runs)
        best, own = max(merits, key=fmean), merits[finalists.index(favourite)]
        lead = estimate([a - b for a, b in zip(best, own, strict=True)])
        fails_more = own.count(FAILED_MERIT) > best.count(FAILED_MERIT)
        return finalists[merits.index(best)] if fails_more or lead.mean >= lead.error else favourite

    def _smoothed(self) -> TriedValues | None:
        if not self.search.has_explored:
            return None
        return self.search.try_whole(self._runner, smoothed_best(self.ranges, self.search.trials))

    def _rounds(self, settings: Sequence[Values], first_seed: int, count: int) -> list[Rounds]:
        programs, seeds = list(map(self._variant, settings)), range(first_seed, first_seed + count)
        played = self._runner.rounds(programs, self._scoring.cases, seeds, on_run=self._report)
        results: list[Rounds] = [[] for _setting in settings]
        with closing(played):
            for seed, latest in zip(seeds, played, strict=True):
                for number, runs in latest.items():
                    results[number].append(lean(runs, seed % SEEDS_APART))
                if self.budget.share_spent >= 1:  # the machine has become slower than planned for
                    break
        return results

    def _measure(self, values: Values, case: Case, seed: int) -> tuple[CaseResult, float]:
        result = self._runner.run(self._variant(values), case, seed)
        return result, self._merit(case, result)

    def _merit(self, case: Case, run: CaseResult) -> float:
        return FAILED_MERIT if run.cpu_s > self._slowest_safe_s else self._scoring.merit(case, run)

    def _variant(self, values: Values) -> Program:
        return with_values(self._program, values, self._parameters)

    def _report(self) -> None:
        self._on_progress(self.budget.share_spent, self.search.trials, self.best)
