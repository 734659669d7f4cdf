"""Sums up one program's runs: its score with an interval, its cases and its failures."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from checker.goal import Goal
from checker.judge.points import FULL
from checker.judge.result import CaseResult, Verdict
from checker.tuning.scoring import Round, Scoring
from checker.tuning.significance import case_means, estimate

TRACED_ROUNDS = 3  # whose traces are kept for the charts


@dataclass(frozen=True)
class CaseSummary:
    name: str
    score: float  # the mean; out of 100 where the case has a maximum
    cost: float | None  # the mean of the valid runs
    baseline: float | None
    best: float | None
    failed: int  # runs
    label: str


@dataclass(frozen=True)
class ProgramSummary:
    name: str
    mean: float
    low: float  # the ends of the 95% interval of the mean
    high: float
    scores: tuple[float, ...]  # one for each seed
    repeats: bool  # every seed gave the same run, which is counted once
    slowest_s: float
    failed: int  # runs of a case
    cases: tuple[CaseSummary, ...]
    partial: bool = False  # they are only some of the cases that count
    goal: Goal = Goal.MIN  # of the cases' costs
    first_failure: CaseResult | None = field(default=None, repr=False)
    traced: tuple[CaseResult, ...] = field(default=(), repr=False)


def lean(
    results: Sequence[CaseResult], earlier_rounds: int, traced_rounds: int = TRACED_ROUNDS
) -> list[CaseResult]:
    """A round's results, without traces once enough of them have been kept."""
    return [run if earlier_rounds < traced_rounds else run.without_traces() for run in results]


def summarise(
    name: str,
    scoring: Scoring,
    rounds: Sequence[Round],
    results: Sequence[Sequence[CaseResult]],
    repeats: bool,
) -> ProgramSummary:
    """`results` has a list for each round, in the order of the cases."""
    results = results[: len(rounds)]
    runs = [run for each in results for run in each]
    failures = [run for run in runs if run.verdict is not Verdict.AC]
    scores = tuple(each.score for each in rounds)
    score = estimate(scores)
    low, high = score.interval()
    if scoring.out_of_100:
        low, high = max(low, 0.0), min(high, FULL)
    by_case = zip(case_means(rounds), zip(*results, strict=True), strict=True)
    return ProgramSummary(
        name,
        score.mean,
        low,
        high,
        scores,
        repeats,
        slowest_s=max(run.cpu_s for run in runs),
        failed=len(failures),
        cases=tuple(_case_summary(*each) for each in by_case),
        partial=scoring.partial,
        goal=scoring.problem.goal,
        first_failure=failures[0] if failures else None,
        traced=tuple(run for run in runs if run.trace or run.validator_trace),
    )


def _case_summary(score: float, runs: Sequence[CaseResult]) -> CaseSummary:
    costs = [run.objective for run in runs if run.objective is not None]
    known = next((run for run in runs if run.objective is not None), runs[0])
    failed = sum(run.verdict is not Verdict.AC for run in runs)
    cost = fmean(costs) if costs else None
    return CaseSummary(known.name, score, cost, known.baseline, known.best, failed, known.label)
