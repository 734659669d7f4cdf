"""The job of judging one submission."""

import logging
from collections.abc import Sequence

from django.db import transaction

from checker.errors import InputError
from checker.judge.judge import judge
from checker.judge.pictures import pictures
from checker.judge.result import Result, Verdict
from checker.package import model
from checker.web import limits, results, shelf
from checker.web.feedback import is_open
from checker.web.models import Job, Judgement, Package, Picture, Submission, Task
from checker.web.work import queue
from sandbox.pool import Sandbox

log = logging.getLogger(__name__)


def run(job: Job, box: Sandbox, lease: queue.Lease) -> None:
    submission, package = _subject(job)
    program = model.Program(submission.filename, {submission.filename: bytes(submission.source)})
    try:
        problem = shelf.problem_of(package)
        result = judge(
            problem,
            program,
            box,
            # With a queue, whole submissions side by side start fewer containers.
            jobs=1 if Job.objects.exclude(pk=job.pk).exists() else None,
            give_up=not Task.objects.filter(problem=package.problem_id, partial=True).exists(),
            on_case=lambda case: lease.progress.append((case.name, case.verdict)),
        )
    except InputError as error:  # as when a new version of the package bars its language
        give_up(job, str(error))
        return
    result = shelf.hints_of(package).explain(result, program, box)
    # Secret cases are never drawn, so no mistake in a page could show one.
    shown = [case for case in result.cases if is_open(case, package)]
    shown.sort(key=lambda case: case.verdict is Verdict.AC)
    drawn = pictures(problem, program, shown[: limits.PICTURED_CASES], box)
    _store(job, package, result, [Picture(**vars(picture)) for picture in drawn], problem)


def give_up(job: Job, cause: str) -> None:
    submission, package = _subject(job)
    result = Result(package.problem.name, submission.filename, "", "", Verdict.JE, message=cause)
    _store(job, package, result, [], None)


def _subject(job: Job) -> tuple[Submission, Package]:
    assert job.submission
    package = job.rejudge.package if job.rejudge else job.submission.problem.live
    assert package
    return job.submission, package


@transaction.atomic
def _store(
    job: Job,
    package: Package,
    result: Result,
    drawn: Sequence[Picture],
    problem: model.Problem | None,
) -> None:
    assert job.submission_id
    if results.lock(package.problem_id).live_id != package.pk and job.rejudge_id is None:
        queue.release(job, blameless=True)  # another version went live meanwhile
        return
    if not queue.settle(job):
        return
    if problem:
        package.refresh_from_db(fields=["best"])
        result = results.rescored(problem, result, package.best)
    judgement = Judgement(submission_id=job.submission_id, rejudge=job.rejudge, package=package)
    results.record(judgement, result)
    judgement.save()
    for picture in drawn:
        picture.judgement = judgement
    Picture.objects.bulk_create(drawn)
    if result.verdict is Verdict.JE:
        log.warning("Judge error on submission %d: %r", job.submission_id, result.message[:300])
