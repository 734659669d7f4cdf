"""Turns the runs of a scored problem into numbers that can be averaged and compared.

The *score* is what `check` shows. The *merit* equals it between the baseline and the best known
cost, and goes on falling and rising with the raw cost beyond them, where the score is flat.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from checker.errors import InputError
from checker.judge.package_program import run_grader
from checker.judge.points import FULL
from checker.judge.result import CaseResult, JudgeError, Result, Verdict
from checker.judge.score import total
from checker.package.model import Case, Problem
from checker.package.settings import ScoreRule
from sandbox.pool import Sandbox
from sokol_i18n import _

LOWEST_MERIT = -50.0  # which ever worse costs approach
FAILED_MERIT = -60.0  # below any valid answer


@dataclass(frozen=True)
class Round:
    """One program on all of the chosen cases, with one seed."""

    score: float
    case_scores: tuple[float, ...]
    case_merits: tuple[float, ...]
    outputs: tuple[object, ...]  # equal in two rounds if the program did the very same in both

    @property
    def merit(self) -> float:
        return fmean(self.case_merits)


class Scoring:
    def __init__(self, problem: Problem, box: Sandbox, cases: Sequence[Case] = ()) -> None:
        """Without `cases`, those that carry the score; a handout has only the visible ones."""
        self.problem, self._box = problem, box
        graded = [case for case in problem.cases if case.graded or case.grader]
        usual = graded or problem.open_cases or problem.cases
        self.cases = tuple(cases or usual)
        self.partial = {case.name for case in self.cases} != {case.name for case in usual}
        self._whole = bool(graded) and not self.partial

    def round(self, results: Sequence[CaseResult]) -> Round:
        """`results` are in the order of `cases`."""
        scores = tuple(map(self.case_score, self.cases, results))
        score: float | None = None
        if self._whole:
            summary = total(self.problem, results, partial(run_grader, self.problem, self._box))
            if summary.verdict is Verdict.JE:
                raise JudgeError(summary.message)
            score = summary.score
        return Round(
            fmean(scores) if score is None else score,
            scores,
            tuple(map(self.merit, self.cases, results)),
            tuple((run.verdict, run.objective, run.score, run.output_sha256) for run in results),
        )

    def score_of(self, result: Result) -> float | None:
        """The score of a `check` on these cases."""
        if not self.problem.scoring or result.verdict is Verdict.JE:
            return None
        if result.verdict is Verdict.CE:
            return 0.0
        by_name = {run.name: run for run in result.cases}
        return self.round([by_name[case.name] for case in self.cases]).score

    @property
    def out_of_100(self) -> bool:
        """Whether the score of a round is known to run from 0 to 100."""
        graded = [case.max_score for case in self.cases if case.graded]
        if self._whole:
            return all(graded) and math.isclose(sum(filter(None, graded)), FULL)
        return all(graded) and not self.problem.legacy

    def case_score(self, case: Case, run: CaseResult) -> float:
        """Out of 100 if the case has a maximum or a baseline; otherwise the package's own."""
        if run.score is not None:
            return FULL * run.score / case.max_score if case.max_score else run.score
        if run.objective is not None and run.baseline is not None and run.best is not None:
            rule = self.problem.settings.score or ScoreRule()
            return FULL * rule.share(run.objective, run.baseline, run.best)
        return FULL * (run.verdict is Verdict.AC)

    def merit(self, case: Case, run: CaseResult) -> float:
        if run.verdict is not Verdict.AC:
            return FAILED_MERIT
        score = self.case_score(case, run)
        if self.problem.minimise:
            return -math.asinh(score)  # like a logarithm, which keeps any cost above a failure
        if run.objective is None or run.baseline is None or run.best is None:
            return score
        # 0 at the best known cost, and 1 at the baseline's.
        room = run.goal.cost(run.baseline - run.best) or abs(run.best) or 1
        gap = run.goal.cost(run.objective - run.best) / room
        if gap > 1:
            return score + LOWEST_MERIT * math.log(gap) / (1 + math.log(gap))
        return score - FULL * min(gap, 0)


def require_scored(problem: Problem) -> None:
    if not problem.scoring:
        words = _(
            "{problem} is an exact problem: an answer is right or wrong, so there is no score to "
            "compare or tune. Use `sokol check`; `sokol list` shows which problems are scored."
        )
        raise InputError(words.format(problem=problem.name))
