"""The job of deleting results that an applied or discarded preview has left unused."""

from django.db import transaction

from checker.web.courses.changes import lock
from checker.web.models import Job, Judgement, Problem
from checker.web.submissions.results import delete_with_pictures
from checker.web.work import queue
from sandbox.pool import Sandbox


@transaction.atomic
def run(job: Job, box: Sandbox, lease: queue.Lease) -> None:
    """Does one batch, and then leaves the rest to a new job."""
    assert job.rejudge
    lock(job.rejudge.problem.course_id)
    problem = Problem.objects.get(pk=job.rejudge.problem_id)
    wanted = [problem.generation, *problem.rejudges.filter(open=True).values_list("pk", flat=True)]
    unused = Judgement.objects.filter(submission__problem=problem).exclude(generation__in=wanted)
    if queue.finish(job) and delete_with_pictures(unused):
        queue.enqueue(Job.Kind.CLEANUP, rejudge=job.rejudge, background=True)


def give_up(job: Job, cause: str) -> None:
    queue.finish(job)
