"""The class's lowest costs, which the instructor may adopt as the best known."""

from collections.abc import Iterator
from dataclasses import dataclass

from checker.errors import InputError
from checker.judge.rescoring import rule_for
from checker.judge.result import Result, Verdict
from checker.web.models import Judgement, Pin, Problem
from checker.web.models.results import unpacked
from checker.web.problems.package_store import problem_of
from sokol_i18n import _


@dataclass(frozen=True)
class LowestCost:
    case: str
    baseline: float | None
    best: float | None  # in force
    lowest: float  # the class's own
    submission: int


def lowest_costs(problem: Problem) -> list[LowestCost]:
    found: dict[str, LowestCost] = {}
    for submission, result in _results(problem):
        for case in result.cases:
            if case.verdict is not Verdict.AC or case.objective is None or case.score is None:
                continue
            if case.name not in found or case.objective < found[case.name].lowest:
                found[case.name] = LowestCost(
                    case.name, case.baseline, case.best, case.objective, submission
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
