"""Enters students whose deadlines have passed, and queues what the final tests still lack."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Max, Q, QuerySet
from django.utils import timezone

from checker.author.generate import new_salt
from checker.judge.result import Verdict
from checker.web.courses.changes import lock, record, refuse_if_archived
from checker.web.grades.changes import changing_grades
from checker.web.grades.records import Deadlines, records_of
from checker.web.grades.rules import Attempt, next_entry
from checker.web.models import (
    Change,
    Course,
    FinalEntry,
    FinalResult,
    FinalSet,
    Job,
    Judgement,
    Membership,
    Package,
    Problem,
    Rejudge,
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


def weigh_late_work_again(tasks: Sequence[Task]) -> None:
    """After a change in what late work is worth."""
    FinalEntry.objects.filter(
        problem__task__in=tasks,
        student__submissions__problem=F("problem"),
        student__submissions__created__gt=F("deadline"),
    ).update(binding=False)


def stalled_tests(course: Course) -> QuerySet[Problem]:
    """The problems whose final tests wait for an instructor to retry them."""
    failed = FinalResult.objects.filter(finished=True, points=None)
    failed = failed.filter(submission__in=FinalEntry.objects.filter(binding=True).values("entered"))
    stalled = Q(live__final_set__failure__gt="") | Q(live__final_set__in=failed.values("final_set"))
    return course.problems.filter(stalled, task__final_test=True)


def _tasks(**which: object) -> list[Task]:
    tasks = Task.objects.filter(final_test=True, assignment__course__archived=None, **which)
    tasks = tasks.select_related("assignment__course", "problem__live__final_set")
    return [task for task in tasks if task.has_final_test]


def _new_entries(task: Task) -> list[FinalEntry]:
    """Unsaved. Only those who lack an entry, or have sent more since, are looked at closely."""
    deadlines, cutoff = Deadlines([task]), timezone.now() - GRACE
    seen = {student: last for student, _submission, last in _binding_entries(task, deadlines)}
    students = task.assignment.course.students.values("user")
    sent = task.problem.submissions.filter(student__in=students).order_by()
    due = [
        student
        for student, last in sent.values_list("student").annotate(Max("pk"))
        if last > seen.get(student, 0) and deadlines.is_late(student, task, cutoff)
    ]
    if not due:
        return []
    waiting = unjudged(task)
    return [
        FinalEntry.of(task.problem, student, entry)
        for (student, _task), own in records_of([task], due).items()
        if (entry := next_entry(own, waiting.get(student, ()), cutoff)) and entry != own.entry
    ]


def unjudged(task: Task) -> dict[int, list[Attempt]]:
    """By user id: work that has no result yet, or only a judge error."""
    jobs = Job.objects.filter(kind=Job.Kind.SUBMISSION, rejudge=None)
    failed = Judgement.objects.in_force().filter(verdict=Verdict.JE)
    found = defaultdict(list)
    for rows in (jobs, failed):
        for student, submission, sent in rows.filter(
            submission__problem=task.problem_id, submission__void=None
        ).values_list("submission__student", "submission", "submission__created"):
            found[student].append(Attempt(submission, None, sent))
    return found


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
            update_fields=FinalEntry.ENTRY_FIELDS,
        )


def _binding_entries(task: Task, deadlines: Deadlines) -> list[tuple[int, int, int]]:
    """Each is a student, their entered submission, and the last one that was weighed."""
    entries = task.problem.final_entries.filter(binding=True)
    return [
        (student, submission, seen)
        for student, submission, seen, due in entries.values_list(
            "student", "entered", "seen", "deadline"
        )
        if due == deadlines.deadline(student, task)
    ]


def _missing_jobs(task: Task, cases_now: bool = False) -> list[Job]:
    """Unsaved. A preview of another version includes the final test on that version."""
    live, deadlines = task.problem.live, Deadlines([task])
    first = deadlines.earliest(task)
    assert live
    if not (cases_now or (first and first - CASES_AHEAD <= timezone.now())):
        return []
    submissions = {submission for _student, submission, _seen in _binding_entries(task, deadlines)}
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
