"""Scores a stored result again from its raw costs, when a best known cost has changed."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from checker.errors import InputError
from checker.judge.result import CaseResult, Result, Verdict
from checker.judge.score import total
from checker.package.model import Problem
from checker.package.settings import ScoreRule
from sokol_i18n import _

SHARE_TOLERANCE = 1e-6  # validators print a share to a few decimals


def rule_for(problem: Problem, results: Iterable[Result]) -> ScoreRule:
    """The package's rule from cost to score. InputError if it is not known.

    A package that declares none is taken to score linearly only if its `results` show that it
    does: all of them fit the rule, and one lies strictly between the baseline and the best.
    """
    if problem.settings.score and not problem.groups.grader:
        return problem.settings.score
    linear, worth = ScoreRule(), _worth(problem)
    fits, shown = True, False
    for case in (case for result in results for case in result.cases):
        if (most := worth.get(case.name)) and (share := _share(linear, case)) is not None:
            fits = fits and abs((case.score or 0.0) / most - share) <= SHARE_TOLERANCE
            shown = shown or 0 < share < 1
    if not (fits and shown):
        raise InputError(
            _(
                "{problem} cannot be rescored: its validator turns costs into scores by a rule "
                "of its own. Put the better solutions into the package with `sokol generate "
                "--adopt`, upload it and rejudge; or declare the rule under `score` in sokol.yaml."
            ).format(problem=problem.name)
        )
    return linear


def rescored(
    problem: Problem, result: Result, best: Mapping[str, float], rule: ScoreRule
) -> Result:
    """The result measured against these best known costs, by case name."""
    if not best or result.score is None or problem.groups.grader:
        return result
    worth, cases = _worth(problem), []
    for case in result.cases:
        if case.name in best and case.objective is not None:
            case = replace(case, best=best[case.name])
            if (most := worth.get(case.name)) and (share := _share(rule, case)) is not None:
                case = replace(case, score=most * share)
        cases.append(case)
    summed = total(problem, cases)
    return replace(result, cases=tuple(cases), score=summed.score, group_scores=summed.group_scores)


def _worth(problem: Problem) -> dict[str, float | None]:
    return {case.name: case.max_score for case in problem.cases}


def _share(rule: ScoreRule, case: CaseResult) -> float | None:
    if case.objective is None or case.baseline is None or case.best is None:
        return None
    return rule.share(case.objective, case.baseline, case.best) if case.verdict is Verdict.AC else 0
