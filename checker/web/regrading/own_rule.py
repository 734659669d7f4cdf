"""The job of finding out whether release 0.1.0 rescored a package by the wrong rule.

That release scored every adopted best cost linearly, and overwrote the validator's own scores. So
a few submissions run again, and the validator's scores are compared with the linear ones.
"""

from django.db import transaction

from checker.judge.rescoring import SHARE_TOLERANCE, rescored
from checker.judge.result import Result
from checker.package import model
from checker.package.settings import ScoreRule
from checker.web.models import Job, Judgement, Package, Submission
from checker.web.problems.package_store import problem_of
from checker.web.submissions.running import run_on_cases
from checker.web.work import queue
from sandbox.pool import Sandbox

SUBMISSIONS, CASES = 5, 3


def run(job: Job, box: Sandbox, lease: queue.Lease) -> None:
    package = job.package
    assert package
    problem = problem_of(package)
    cases = [case for case in problem.cases if case.name in package.best and case.max_score]
    if problem.settings.score or not cases:
        _store(job, own_rule=False)
        return
    runs = (run_on_cases(each, package, box, lease, cases[:CASES]) for each in _varied(package))
    _store(job, own_rule=not all(_is_linear(problem, result) for result, _drawn in runs))


def give_up(job: Job, cause: str) -> None:
    """In doubt, the instructor is asked."""
    _store(job, own_rule=True)


def _varied(package: Package) -> list[Submission]:
    """With different points, from the least to the most. All rules may agree at the ends."""
    judged = Judgement.objects.in_force().filter(submission__problem=package.problem_id)
    rows = judged.exclude(points=None).order_by("points").values_list("points", "submission")
    ordered = list(dict(rows).values())
    places = {step * (len(ordered) - 1) // (SUBMISSIONS - 1) for step in range(SUBMISSIONS)}
    return list(Submission.objects.filter(pk__in=[ordered[at] for at in places if ordered]))


def _is_linear(problem: model.Problem, result: Result) -> bool:
    own_best = {case.name: case.best for case in result.cases if case.best is not None}
    worth = {case.name: case.max_score or 0 for case in problem.cases}
    linear = rescored(problem, result, own_best, ScoreRule())
    return all(
        abs((one.score or 0) - (other.score or 0)) <= SHARE_TOLERANCE * worth[one.name]
        for one, other in zip(result.cases, linear.cases, strict=True)
    )


@transaction.atomic
def _store(job: Job, *, own_rule: bool) -> None:
    if queue.finish(job):
        Package.objects.filter(pk=job.package_id or 0).update(wrongly_linear=own_rule)
