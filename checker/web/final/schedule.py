"""Enters students whose deadlines have passed, and queues what the final tests still lack."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from checker.author.private import new_salt
from checker.web.courses.changes import lock, record, refuse_if_archived
from checker.web.final.entrants import entrants, undecided
from checker.web.grades.changes import changing_grades
from checker.web.grades.records import Deadlines
from checker.web.models import (
    Change,
    FinalEntry,
    FinalResult,
    FinalSet,
    Job,
    Membership,
    Package,
    Problem,
    Rejudge,
    Role,
    Task,
)
from checker.web.work.queue import enqueue_all

SWEEP_EVERY_S = 10.0
# The cases take minutes to make. Made earlier, they would be made again for each new version.
CASES_AHEAD = timedelta(days=1)
# A submission that arrived in the last second may still be on its way into the database.
GRACE = timedelta(seconds=30)


def sweep() -> None:
    """Takes a course's lock only if there is something to do."""
    for task in _tasks():
        if _new_entries(task) or _missing_jobs(task):
            advance(task.problem)


@transaction.atomic
def advance(problem: Problem, *, cases_now: bool = False) -> None:
    """`cases_now` has the cases made however far off the deadline is."""
    lock(problem.course_id)
    for task in _tasks(problem=problem):
        if entries := _new_entries(task):
            _store(task, entries)
        jobs = _missing_jobs(task, cases_now)
        for job in jobs:
            if job.package:
                job.final_set = job.package.final_set or _new_set(job.package)
        enqueue_all(jobs)


@transaction.atomic
def retry(by: Membership, problem: Problem) -> None:
    """Makes the cases if they are missing or failed, and repeats the runs that the judge failed."""
    refuse_if_archived(lock(problem.course_id))
    FinalSet.objects.filter(package__problem=problem).update(failure="")
    failed = FinalResult.objects.filter(submission__problem=problem, finished=True, points=None)
    if failed.delete()[0]:
        record(by.course, by.user, Change.Kind.RETRY, subject=problem)
    advance(problem, cases_now=True)


def _tasks(**which: object) -> list[Task]:
    tasks = Task.objects.filter(final_test=True, assignment__course__archived=None, **which)
    tasks = tasks.select_related("assignment__course", "problem__live__final_set")
    return [task for task in tasks if task.has_final_test]


def _new_entries(task: Task) -> list[FinalEntry]:
    """Unsaved. Only the students who lack an entry are looked at closely."""
    deadlines, cutoff, entered = Deadlines([task]), timezone.now() - GRACE, _entered(task)
    sent = task.problem.submissions.filter(student=OuterRef("user"))
    students = task.assignment.course.members.filter(Exists(sent), role=Role.STUDENT)
    due = [
        student
        for student in students.values_list("user", flat=True)
        if student not in entered and deadlines.is_late(student, task, cutoff)
    ]
    if not due:
        return []
    waiting = undecided(task, deadlines)
    return [
        FinalEntry(
            problem=task.problem,
            student_id=student,
            entered_id=entrant.attempt.submission,
            deadline=deadlines.deadline(student, task),
        )
        for student, entrant in entrants(task, due).items()
        if entrant.chosen or student not in waiting
    ]


def _store(task: Task, entries: list[FinalEntry]) -> None:
    """A submission that is entered again has its result already, so a grade may move."""
    assignment, students = task.assignment, [entry.student_id for entry in entries]
    with changing_grades(
        assignment.course, None, Change.Kind.FINAL_TEST, assignment=assignment, students=students
    ):
        FinalEntry.objects.bulk_create(
            entries,
            batch_size=500,
            update_conflicts=True,
            unique_fields=("problem", "student"),
            update_fields=("entered", "deadline"),
        )


def _entered(task: Task) -> dict[int, int]:
    """The submission of each student whose entry has not lapsed."""
    deadlines = Deadlines([task])
    entries = task.problem.final_entries.filter(entered__isnull=False, entered__void=None)
    return {
        student: submission
        for student, submission, deadline in entries.values_list("student", "entered", "deadline")
        if deadline == deadlines.deadline(student, task)
    }


def _missing_jobs(task: Task, cases_now: bool = False) -> list[Job]:
    """Unsaved. A preview of another version includes the final test on that version."""
    live, first = task.problem.live, Deadlines([task]).earliest(task)
    assert live
    if not (cases_now or (first and first - CASES_AHEAD <= timezone.now())):
        return []
    submissions = set(_entered(task).values())
    jobs = _jobs_on(live, submissions)
    previews = task.problem.rejudges.filter(open=True, runs=True, failure="").exclude(package=live)
    for rejudge in previews if submissions else ():
        if rejudge.package.can_have_final_test:
            jobs += _jobs_on(rejudge.package, submissions, rejudge)
    return jobs


def _jobs_on(package: Package, submissions: set[int], rejudge: Rejudge | None = None) -> list[Job]:
    cases = package.final_set
    if cases is None or cases.archive_id is None:
        if cases and (cases.jobs.exists() or (cases.failure and not rejudge)):
            return []
        return [Job(kind=Job.Kind.FINAL_SET, package=package, rejudge=rejudge, background=True)]
    taken = (cases.jobs.all(), cases.results.filter(finished=True))
    missing = submissions.difference(*(rows.values_list("submission", flat=True) for rows in taken))
    return [
        Job(
            kind=Job.Kind.FINAL_RUN,
            submission_id=submission,
            final_set=cases,
            rejudge=rejudge,
            background=True,
        )
        for submission in sorted(missing)
    ]


def _new_set(package: Package) -> FinalSet:
    """All versions of a problem use one salt, so mending a validator changes no case."""
    salts = FinalSet.objects.filter(package__problem=package.problem).values_list("salt", flat=True)
    made = FinalSet.objects.create(package=package, salt=salts.first() or new_salt())
    package.final_set = made
    package.save(update_fields=["final_set"])
    return made
