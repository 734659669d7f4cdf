"""The job of going through a rejudge's submissions, to queue each one or to score it again."""

from django.db import transaction

from checker.errors import InputError
from checker.web.courses.changes import lock
from checker.web.models import Job, Judgement, Picture, Rejudge
from checker.web.submissions.results import Marking, ensure_scale
from checker.web.work import queue
from sandbox.pool import Sandbox

BATCH = 200


def run(job: Job, box: Sandbox, lease: queue.Lease) -> None:
    """Does one batch, and then leaves the rest to a new job, so that students' work gets past."""
    rejudge = job.rejudge
    assert rejudge
    try:
        ensure_scale(rejudge.package, box)
    except InputError as error:
        give_up(job, str(error))
        return
    remaining = Judgement.objects.in_force().filter(
        submission__problem=rejudge.problem_id, submission__gt=rejudge.reached
    )
    batch = list(remaining.select_related("submission").order_by("submission_id")[:BATCH])
    marking = Marking(rejudge.package, rejudge.pk, rejudge.best)
    # The slow part comes before the transaction.
    unchanged = [] if rejudge.runs else batch
    scored = [marking.judgement(each.submission_id, marking.rescored(each)) for each in unchanged]
    with transaction.atomic():
        lock(rejudge.problem.course_id)
        if not (queue.finish(job) and batch):
            return
        # A submission that was judged after the preview began has joined it already.
        submissions = [judgement.submission_id for judgement in batch]
        joined = Judgement.objects.filter(generation=rejudge.pk, submission__in=submissions)
        queued = Job.objects.filter(
            kind=Job.Kind.SUBMISSION, submission__in=submissions, rejudge=rejudge
        )
        done = {pk for rows in (joined, queued) for pk in rows.values_list("submission", flat=True)}
        if rejudge.runs:
            due = (pk for pk in submissions if pk not in done)
            queue.enqueue_all(
                [Job(submission_id=pk, rejudge=rejudge, background=True) for pk in due]
            )
        else:
            _store([judgement for judgement in scored if judgement.submission_id not in done])
        Rejudge.objects.filter(pk=rejudge.pk).update(reached=submissions[-1])
        queue.enqueue(Job.Kind.PREVIEW, rejudge=rejudge, background=True)


@transaction.atomic
def give_up(job: Job, cause: str) -> None:
    if queue.finish(job) and job.rejudge:
        job.rejudge.failure = str(cause)
        job.rejudge.save(update_fields=["failure"])


def _store(scored: list[Judgement]) -> None:
    """With the pictures of the results that they were scored from."""
    stored = {each.submission_id: each for each in Judgement.objects.bulk_create(scored)}
    old = Picture.objects.filter(
        judgement__in=Judgement.objects.in_force().filter(submission__in=stored)
    )
    Picture.objects.bulk_create(
        Picture(judgement=stored[submission], case=case, name=name, image_id=image)
        for submission, case, name, image in old.values_list(
            "judgement__submission", "case", "name", "image"
        )
    )
