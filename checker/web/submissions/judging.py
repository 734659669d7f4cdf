"""The job of judging one submission, for its grade or for a rejudge's preview."""

import logging
from contextlib import AbstractContextManager, nullcontext

from django.db import transaction

from checker.course.outcome import Judging, Outcome, judge_error, judge_handin
from checker.errors import InputError
from checker.judge.result import CaseResult, Verdict
from checker.web import limits
from checker.web.courses.changes import lock
from checker.web.grades.changes import changing_own_grade
from checker.web.models import (
    Change,
    Job,
    Judgement,
    Problem,
    Submission,
    Task,
)
from checker.web.problems.package_store import hints_of, problem_of
from checker.web.submissions.results import (
    Drawn,
    Marking,
    delete_with_pictures,
    ensure_scale,
    first_reusable,
    with_stored_entry,
)
from checker.web.work import queue
from checker.web.work.estimates import note_time, slot_seconds
from checker.web.work.node import require_room
from sandbox.pool import Sandbox
from sokol_i18n import _, in_language

log = logging.getLogger(__name__)


def run(job: Job, box: Sandbox, lease: queue.Lease) -> None:
    submission, marking = _subject(job)
    try:
        ensure_scale(marking.package, box)
        if job.rejudge and not job.rejudge.runs:
            own = Judgement.objects.in_force().get(submission=submission)
            _store(job, marking, marking.rescored(own), Drawn(list(own.pictures.all())))
            return
        with in_language(submission.picture_language):
            outcome, drawn, seconds = _judged(submission, marking, box, lease)
        if outcome.starved and job.attempts >= limits.JOB_ATTEMPTS:
            give_up(job, _("The machine was too busy to judge it fairly. Grade it again."))
        else:
            _store(job, marking, outcome, drawn, seconds)
    except InputError as error:  # the package's fault
        give_up(job, str(error))


def give_up(job: Job, cause: str) -> None:
    submission, marking = _subject(job)
    outcome = judge_error(marking.package.problem.name, submission.filename, cause)
    _store(job, marking, outcome, Drawn())


def _subject(job: Job) -> tuple[Submission, Marking]:
    assert job.submission
    if job.rejudge:
        return job.submission, Marking(job.rejudge.package, job.rejudge.pk, job.rejudge.best)
    problem = Problem.objects.select_related("live").get(pk=job.submission.problem_id)
    assert problem.live
    return job.submission, Marking(problem.live, problem.generation, problem.live.best)


def _judged(
    submission: Submission, marking: Marking, box: Sandbox, lease: queue.Lease
) -> tuple[Outcome, Drawn, float | None]:
    """With the seconds for which it held the slot, or None if an equal program's run served."""
    problem = problem_of(marking.package)
    by_case = Task.objects.filter(problem=submission.problem_id, partial=True).exists()
    hints = hints_of(marking.package)
    judging = Judging(problem, box, hints, marking.scale, marking.best, every_case=by_case)
    handin = with_stored_entry(judging, submission)
    equals = Judgement.objects.filter(
        submission__digest=submission.digest,
        submission__problem=submission.problem_id,
        generation=marking.generation,
    ).exclude(submission__digest="")
    equals = equals.filter(stopped_early=False) if by_case else equals
    samples = {case.name for case in problem.samples}

    def after_case(case: CaseResult) -> None:
        # A program could spell a secret case out by when it ends, or when the next one does.
        if case.name in samples:
            lease.progress.append((case.name, case.verdict))
        lease.make_way()

    if not (equal := first_reusable(problem, equals)):
        outcome = judge_handin(judging, handin, jobs=queue.jobs_for_one(), on_case=after_case)
        # An equal program may have been judged meanwhile, and both must get one score.
        if not (equal := first_reusable(problem, equals)):
            return outcome, Drawn.of(outcome.pictures), slot_seconds(outcome.result, lease)
    shown = list(equal.pictures.select_related("image"))  # its row may be the one that is replaced
    drawn = Drawn(shown, [each.image for each in shown])
    return judge_handin(judging, handin, equal=equal.result), drawn, None


@transaction.atomic
def _store(
    job: Job, used: Marking, outcome: Outcome, drawn: Drawn, seconds: float | None = None
) -> None:
    if outcome.points is None:
        require_room()
    lock(used.package.problem.course_id)
    submission, marking = _subject(job)
    if marking != used:  # another version or a rescore was applied meanwhile
        queue.release(job, blameless=True)
        return
    if not queue.finish(job):
        return
    judgement = marking.judgement(submission.pk, outcome)
    judgement.seconds = seconds
    earlier = Judgement.objects.filter(submission=submission, generation=marking.generation)
    with nullcontext() if job.rejudge else _on_record(submission, is_retry=earlier.exists()):
        delete_with_pictures(earlier)
        judgement.save()
    drawn.store(judgement=judgement)
    if job.rejudge is None:
        if rejudge := submission.problem.rejudges.filter(open=True).first():
            # In an ordinary turn, or a busy class could keep the preview from ever finishing.
            queue.enqueue(Job.Kind.SUBMISSION, submission=submission, rejudge=rejudge)
        if seconds:
            note_time(submission.problem_id, seconds)
        Job.objects.filter(trial__submission=submission).delete()  # too late to be early
    if outcome.starved and seconds:
        queue.repeat_when_quiet(job)
    if outcome.result.verdict is Verdict.JE:
        cause = repr(str(outcome.result.message)[:300])
        message = _("Judge error on submission {id}: {cause}")
        log.warning("%s", message.format(id=submission.pk, cause=cause))


def _on_record(submission: Submission, *, is_retry: bool) -> AbstractContextManager[None]:
    cause, problem = Change.Kind.RETRY if is_retry else Change.Kind.SUBMISSION, submission.problem
    return changing_own_grade(problem.course, None, cause, submission.student_id, problem.pk)
