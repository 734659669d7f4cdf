"""The job of running one submission on the final cases."""

import time
from dataclasses import replace

from django.db import transaction

from checker.errors import InputError
from checker.judge.judge import open_program
from checker.judge.points import Scale, points
from checker.judge.result import Result, Verdict
from checker.package import model
from checker.report.feedback import Audience
from checker.web.courses.changes import lock
from checker.web.grades.changes import changing_grades
from checker.web.models import Assignment, Change, FinalResult, FinalSet, Job, Submission
from checker.web.models.results import packed
from checker.web.problems.package_store import problem_of
from checker.web.submissions.results import renamed, trimmed
from checker.web.submissions.running import program_of, unjudged
from checker.web.work import queue
from checker.web.work.node import require_room
from sandbox.pool import Sandbox


def run(job: Job, box: Sandbox, lease: queue.Lease) -> None:
    """Stops after any case if a student is waiting, and leaves the rest to a new job."""
    started, (submission, cases) = time.monotonic(), _subject(job)
    try:
        result = _of_equal_program(submission, cases) or _continued(submission, cases, box)
    except InputError as error:
        give_up(job, str(error))
        return
    if result.verdict is Verdict.JE:
        require_room()
    _store(job, result, time.monotonic() - started)


def give_up(job: Job, cause: str) -> None:
    submission, cases = _subject(job)
    _store(job, unjudged(submission, cases.package, Verdict.JE, cause), 0)


def _subject(job: Job) -> tuple[Submission, FinalSet]:
    assert job.submission
    assert job.final_set
    return job.submission, job.final_set


def _problem(cases: FinalSet) -> model.Problem:
    return problem_of(cases.package, cases.archive_id)


def _of_equal_program(submission: Submission, cases: FinalSet) -> Result | None:
    equal = cases.results.filter(submission__digest=submission.digest).exclude(points=None)
    if submission.digest and (found := equal.select_related("submission").first()):
        return renamed(found.result, found.submission.filename, submission.filename)
    return None


def _continued(submission: Submission, cases: FinalSet, box: Sandbox) -> Result:
    """With `skipped` cases if it is unfinished. A package may require the samples to pass."""
    problem, begun = _problem(cases), cases.results.filter(submission=submission).first()
    wanted = [case for case in problem.cases if case.graded or case.is_sample]
    done = {case.name: case for case in begun.result.cases} if begun else {}
    with open_program(problem, program_of(submission, problem, box)[0], box, jobs=1) as built:
        if built.compile_error:
            return built.result([])
        for case in (case for case in wanted if case.name not in done):
            done[case.name] = replace(built.run(case), transcript=None, trace=None)
            if queue.someone_waits():
                break
        result = built.result(
            (done[c.name] for c in wanted if c.name in done), len(wanted) - len(done)
        )
    return trimmed(problem, result, Audience.STUDENT)


@transaction.atomic
def _store(job: Job, result: Result, seconds: float) -> None:
    submission, cases = _subject(job)
    course = lock(submission.problem.course_id)
    if not queue.finish(job):
        return
    # An equal program may have finished meanwhile, and both must get one score.
    result = _of_equal_program(submission, cases) or result
    row = cases.results.filter(submission=submission).first()
    row = row or FinalResult(final_set=cases, submission=submission)
    row.data, row.seconds, row.finished = packed(result), row.seconds + seconds, not result.skipped
    if not row.finished:
        row.save()
        queue.continue_later(job)
        return
    if result.verdict is not Verdict.JE:
        row.points = points(_problem(cases), result, Scale(**cases.scale))
    assignment = Assignment.objects.filter(tasks__problem=submission.problem_id).first()
    students = [submission.student_id]
    with changing_grades(
        course, None, Change.Kind.FINAL_TEST, assignment=assignment, students=students
    ):
        row.save()
