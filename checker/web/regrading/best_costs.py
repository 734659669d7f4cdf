"""The class's best costs, which the instructor may adopt as the best known."""

from collections.abc import Iterator
from dataclasses import dataclass

from checker.errors import InputError
from checker.goal import Goal
from checker.judge.rescoring import rule_for
from checker.judge.result import Result, Verdict
from checker.web.models import Judgement, Pin, Problem
from checker.web.models.results import unpacked
from checker.web.problems.package_store import problem_of
from sokol_i18n import _


@dataclass(frozen=True)
class BestCost:
    case: str
    baseline: float | None
    best: float | None  # in force
    reached: float  # by the class
    submission: int
    goal: Goal

    @property
    def is_better(self) -> bool:
        return self.best is None or self.goal.beats(self.reached, self.best)


def best_costs(problem: Problem) -> list[BestCost]:
    found: dict[str, BestCost] = {}
    for submission, result in _results(problem):
        for case in result.cases:
            if case.verdict is not Verdict.AC or case.objective is None or case.score is None:
                continue
            if case.name not in found or case.goal.beats(case.objective, found[case.name].reached):
                found[case.name] = BestCost(
                    case.name, case.baseline, case.best, case.objective, submission, case.goal
                )
    return [found[name] for name in sorted(found)]


def require_known_rule(problem: Problem) -> None:
    """Raises InputError if only the package's validator can turn a cost into a score."""
    assert problem.live
    if problem.pins.filter(awaits=Pin.Awaits.REJUDGE).exists():
        raise InputError(_("First preview and apply the package's own rule, from the gradebook."))
    if not problem.live.best:  # otherwise it was seen to be known when those were adopted
        rule_for(problem_of(problem.live), (result for _submission, result in _results(problem)))


def _results(problem: Problem) -> Iterator[tuple[int, Result]]:
    judgements = Judgement.objects.in_force().filter(
        submission__problem=problem, submission__void=None
    )
    rows = judgements.order_by("submission_id").values_list("submission", "data")
    return ((submission, unpacked(data)) for submission, data in rows.iterator(200))
