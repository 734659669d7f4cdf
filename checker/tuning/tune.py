"""Tunes a program's parameters within a time budget, and measures what was gained.

The time goes, in order, to the program as it is ("before"), to the search, to a final between the
best few settings, and to the winner ("after"). The first and the last use seeds of their own,
since a setting that was chosen for doing well on a seed looks better on that seed than it is.
"""

from collections.abc import Callable, Sequence
from contextlib import closing
from statistics import fmean

from checker.errors import InputError
from checker.judge.result import CaseResult, Verdict
from checker.package.model import Case, Problem, Program
from checker.tuning.budget import Budget
from checker.tuning.outcome import Tuning, outcome
from checker.tuning.parameters import (
    Values,
    find_parameters,
    parameter_names,
    values_text,
    with_values,
)
from checker.tuning.ranges import Range, fitted
from checker.tuning.runs import CompileFailure, SharedSlots, open_runner
from checker.tuning.scoring import FAILED_MERIT, Scoring, require_scored
from checker.tuning.search import Search, TriedValues, trial_runs
from checker.tuning.significance import estimate
from checker.tuning.smoothing import smoothed_best
from checker.tuning.summary import lean
from sandbox.pool import Sandbox, default_jobs
from sokol_i18n import _

# `compare` uses the seeds from 1 to at most 1000, so it too is a fair check of the result.
SEEDS_APART = 10_000
SEARCH_SEED, FINAL_SEED, CHECK_SEED = SEEDS_APART, 2 * SEEDS_APART, 3 * SEEDS_APART
SAFE_SHARE_OF_LIMIT = 0.85  # a slower run could time out on another day

Rounds = list[list[CaseResult]]
Progress = Callable[[float, Sequence[TriedValues], Values], None]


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
