"""The job of running one submission on the final cases."""

import time

from django.db import transaction

from checker.course.outcome import Judging, Outcome, judge_error, judge_handin
from checker.errors import InputError
from checker.judge.points import Scale
from checker.web import limits
from checker.web.courses.changes import lock
from checker.web.grades.changes import changing_own_grade
from checker.web.models import Change, FinalResult, FinalSet, Job, Submission
from checker.web.models.results import packed
from checker.web.problems.package_store import problem_of
from checker.web.submissions.results import first_reusable, with_stored_entry
from checker.web.work import queue
from checker.web.work.node import require_room
from sandbox.pool import Sandbox


def run(job: Job, box: Sandbox, lease: queue.Lease) -> None:
    """Stops after any case if a student is waiting, and leaves the rest to a new job."""
    started = time.monotonic()
    try:
        outcome = _judged(*_subject(job), box)
    except InputError as error:  # the package's fault
        give_up(job, str(error))
        return
    _store(job, outcome, time.monotonic() - started)


def give_up(job: Job, cause: str) -> None:
    submission = _subject(job)[0]
    _store(job, judge_error(submission.problem.name, submission.filename, cause), 0)


def _subject(job: Job) -> tuple[Submission, FinalSet]:
    assert job.submission
    assert job.final_set
    return job.submission, job.final_set


def _judged(submission: Submission, cases: FinalSet, box: Sandbox) -> Outcome:
    problem = problem_of(cases.package, cases.archive_id)
    # A package may require the samples to pass.
    wanted = [case for case in problem.cases if case.graded or case.is_sample]
    judging = Judging(problem, box, scale=Scale(**cases.scale), cases=wanted)
    handin = with_stored_entry(judging, submission)
    equals = cases.results.filter(submission__digest=submission.digest, finished=True)
    equals = equals.exclude(submission__digest="")
    if not (equal := first_reusable(problem, equals)):
        row = cases.results.filter(submission=submission).first()
        begun = row.result if row else None
        outcome = judge_handin(judging, handin, jobs=1, begun=begun, pause=queue.someone_waits)
        # An equal program may have finished meanwhile, and both must get one score.
        if not (equal := first_reusable(problem, equals)):
            return outcome
    return judge_handin(judging, handin, equal=equal.result)


@transaction.atomic
def _store(job: Job, outcome: Outcome, seconds: float) -> None:
    """A run that stays starved gives no grade, so the instructor is told and can retry it."""
    submission, cases = _subject(job)
    course = lock(submission.problem.course_id)
    if outcome.points is None:
        require_room()
    if not queue.finish(job):
        return
    row = cases.results.filter(submission=submission).first()
    row = row or FinalResult(final_set=cases, submission=submission)
    row.data, row.seconds = packed(outcome.result), row.seconds + seconds
    if outcome.result.skipped:
        row.save()
        queue.continue_later(job)
        return
    if outcome.starved and job.attempts < limits.JOB_ATTEMPTS:
        row.save()
        queue.repeat_when_quiet(job)
        return
    row.finished, row.points = True, outcome.points
    student, problem = submission.student_id, submission.problem_id
    with changing_own_grade(course, None, Change.Kind.FINAL_TEST, student, problem):
        row.save()
