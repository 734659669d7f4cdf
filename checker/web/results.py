"""A result as the database keeps it, and scoring it again from its raw costs."""

import dataclasses
from collections.abc import Mapping

from django.db import transaction

from checker.course.points import points
from checker.judge.result import CaseResult, Result, Verdict
from checker.judge.score import total
from checker.package import model
from checker.report.escape import visible
from checker.web import shelf
from checker.web.models import Judgement, Package, Problem
from checker.web.models.judging import RESULT

MESSAGE_CHARACTERS = 8000
COLUMNS = ("verdict", "points", "partial_points", "data")


def record(judgement: Judgement, result: Result) -> None:
    """Fills in the COLUMNS."""
    cases = tuple(
        dataclasses.replace(
            case,
            transcript=None,
            message=_tame(case.message),
            judge_message=_tame(case.judge_message),
        )
        for case in result.cases
    )
    result = dataclasses.replace(result, cases=cases, message=_tame(result.message))
    judgement.verdict = result.verdict
    judgement.points = points(result, partial=False)
    judgement.partial_points = points(result, partial=True)
    judgement.data = RESULT.dump_python(result, mode="json")


def _tame(message: str) -> str:
    """A program may print NUL, which PostgreSQL refuses."""
    return visible(message[:MESSAGE_CHARACTERS])


def rescored(problem: model.Problem, result: Result, best: Mapping[str, float]) -> Result:
    """The result with its cases' points measured against these best known costs."""
    if not best or result.score is None or problem.groups.grader:
        return result
    worth = {case.name: case.max_score for case in problem.cases}
    cases = tuple(_rescored(case, worth[case.name], best.get(case.name)) for case in result.cases)
    summed = total(problem, cases)
    return dataclasses.replace(
        result, cases=cases, score=summed.score, group_scores=summed.group_scores
    )


def _rescored(case: CaseResult, worth: float | None, best: float | None) -> CaseResult:
    if best is None or worth is None or case.verdict != Verdict.AC:
        return case
    if case.objective is None or case.baseline is None:
        return case
    if case.objective <= best:
        share = 1.0
    elif case.objective >= case.baseline:
        share = 0.0
    else:
        share = (case.baseline - case.objective) / (case.baseline - best)
    return dataclasses.replace(case, score=worth * share, best=best)


@dataclasses.dataclass(frozen=True)
class Record:
    case: str
    baseline: float | None
    best: float | None  # in force
    lowest: float  # the class's own
    submission: int


def records(package: Package) -> list[Record]:
    """The lowest cost that anyone reached on each scored case."""
    found: dict[str, Record] = {}
    judgements = Judgement.objects.filter(package=package, rejudge=None).order_by("id")
    for judgement in judgements.iterator(200):
        for case in judgement.result.cases:
            if case.verdict != Verdict.AC or case.objective is None or case.score is None:
                continue
            if case.name not in found or case.objective < found[case.name].lowest:
                found[case.name] = Record(
                    case.name, case.baseline, case.best, case.objective, judgement.submission_id
                )
    return [found[name] for name in sorted(found)]


def set_best(package: Package, costs: Mapping[str, float]) -> int:
    """Rescore every result on this package, running nothing. Returns how many changed points."""
    problem = shelf.problem_of(package)
    with transaction.atomic():
        lock(package.problem_id)
        package.refresh_from_db(fields=["best"])
        package.best |= costs
        package.save(update_fields=["best"])
        changed = 0
        for judgement in Judgement.objects.filter(package=package).order_by("id").iterator(200):
            before = judgement.points
            record(judgement, rescored(problem, judgement.result, package.best))
            judgement.save(update_fields=COLUMNS)
            changed += judgement.rejudge_id is None and abs(judgement.points - before) > 1e-9
    return changed


def lock(problem: int) -> Problem:
    """Held by whatever writes a problem's results or changes what they are measured against."""
    return Problem.objects.select_for_update(no_key=True).get(pk=problem)
