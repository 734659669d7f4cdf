"""The job of judging one submission, for its grade or for a rejudge's preview."""

import logging

from django.db import transaction

from checker.errors import InputError
from checker.judge.result import Result, Verdict
from checker.web.courses.changes import lock
from checker.web.grades.changes import changing_grades
from checker.web.lti.models import send_grades_soon
from checker.web.models import Change, Job, Judgement, Package, Problem, Submission, Task
from checker.web.submissions.pictures import Drawn, delete_with_pictures
from checker.web.submissions.results import Marking, ensure_scale, renamed
from checker.web.submissions.running import run_on_cases, unjudged
from checker.web.work import queue
from checker.web.work.estimates import note_time, slot_seconds
from sandbox.pool import Sandbox
from sokol_i18n import _

log = logging.getLogger(__name__)


def run(job: Job, box: Sandbox, lease: queue.Lease) -> None:
    submission, marking = _subject(job)
    by_case = Task.objects.filter(problem=submission.problem_id, partial=True).exists()
    seconds = None
    try:
        if not marking.raw_scores:
            ensure_scale(marking.package, box)
        if not (outcome := _reused(job, marking, by_case)):
            outcome = run_on_cases(submission, marking.package, box, lease, give_up=not by_case)
            seconds = slot_seconds(outcome[0], lease)
    except InputError as error:  # the package's fault
        give_up(job, str(error))
        return
    # An equal program may have been judged meanwhile, and both must get one score.
    _store(job, marking.package, *(_reused(job, marking, by_case) or outcome), seconds)


def give_up(job: Job, cause: str) -> None:
    submission, marking = _subject(job)
    _store(job, marking.package, unjudged(submission, marking.package, Verdict.JE, cause), Drawn())


def _subject(job: Job) -> tuple[Submission, Marking]:
    assert job.submission
    if job.rejudge:
        return job.submission, Marking(job.rejudge.package, job.rejudge.pk, job.rejudge.best)
    problem = Problem.objects.select_related("live").get(pk=job.submission.problem_id)
    live = problem.live
    assert live
    return job.submission, Marking(live, problem.generation, live.best, live.old_points)


def _reused(job: Job, marking: Marking, by_case: bool) -> tuple[Result, Drawn] | None:
    """A stored result that will do: that of an equal program, or for a rescore, its own."""
    submission = job.submission
    assert submission
    if job.rejudge and not job.rejudge.runs:
        usable = Judgement.objects.in_force().filter(submission=submission)
    elif submission.digest:
        equal = Submission.objects.filter(digest=submission.digest, problem=submission.problem_id)
        usable = Judgement.objects.filter(submission__in=equal, generation=marking.generation)
        usable = usable.exclude(points=None)
        usable = usable.filter(stopped_early=False) if by_case else usable
    else:
        return None
    if found := usable.select_related("submission").defer("submission__source").first():
        result = renamed(found.result, found.submission.filename, submission.filename)
        return result, Drawn(list(found.pictures.all()))
    return None


@transaction.atomic
def _store(
    job: Job, package: Package, result: Result, drawn: Drawn, seconds: float | None = None
) -> None:
    course = lock(package.problem.course_id)
    submission, marking = _subject(job)
    if marking.package != package:  # another version went live meanwhile
        queue.release(job, blameless=True)
        return
    if not queue.finish(job):
        return
    judgement = marking.judgement(submission.pk, result)
    judgement.seconds = seconds
    earlier = Judgement.objects.filter(submission=submission, generation=marking.generation)
    if job.rejudge is None and earlier.exists():  # a judge error that was retried
        with changing_grades(course, None, Change.Kind.RETRY, students=[submission.student_id]):
            delete_with_pictures(earlier)
            judgement.save()
    else:
        delete_with_pictures(earlier)
        judgement.save()
    drawn.store(judgement=judgement)
    if job.rejudge is None:
        _pass_on(submission)
        if seconds:
            note_time(submission.problem_id, seconds)
        Job.objects.filter(trial__submission=submission).delete()  # too late to be early
    if result.verdict is Verdict.JE:
        message = _("Judge error on submission {id}: {cause}")
        log.warning("%s", message.format(id=submission.pk, cause=repr(str(result.message)[:300])))


def _pass_on(submission: Submission) -> None:
    """Tells learning platforms and an open preview of a new result."""
    tasks = Task.objects.filter(problem=submission.problem_id)
    send_grades_soon(set(tasks.values_list("assignment", flat=True)))
    if rejudge := submission.problem.rejudges.filter(open=True).first():
        # In an ordinary turn, or a busy class could keep the preview from ever finishing.
        queue.enqueue(Job.Kind.SUBMISSION, submission=submission, rejudge=rejudge)
