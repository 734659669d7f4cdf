"""Who takes a task's final test, and who chooses with what."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils import timezone

from checker.errors import InputError
from checker.judge.result import Verdict
from checker.web.courses.changes import record
from checker.web.final.rule import Entrant, FinalTests
from checker.web.grades.changes import changing_grades
from checker.web.grades.gradebook import tasks_of
from checker.web.grades.records import Deadlines, attempts_on
from checker.web.models import (
    Change,
    Course,
    FinalEntry,
    FinalResult,
    Job,
    Judgement,
    Mark,
    Membership,
    Problem,
    Role,
    Submission,
    Task,
)
from sokol_i18n import _


def entrants(
    task: Task, students: Collection[int], deadlines: Deadlines | None = None
) -> dict[int, Entrant]:
    """By user id. Those with nothing that could count are left out."""
    deadlines = deadlines or Deadlines([task], students)
    finals = FinalTests([task], deadlines, students)
    attempts = attempts_on([task], deadlines, students)
    found = {who: finals.entrant(who, task, own) for (who, _problem), own in attempts.items()}
    return {who: entrant for who, entrant in found.items() if entrant}


def students_of(course: int) -> list[int]:
    students = Membership.objects.filter(course=course, role=Role.STUDENT)
    return list(students.values_list("user", flat=True))


def undecided(task: Task, deadlines: Deadlines) -> set[int]:
    """Students with work that came in time and has no result yet, or only a judge error.

    Their best is not known, so they are not entered unless a person chooses for them.
    """
    jobs = Job.objects.filter(kind=Job.Kind.SUBMISSION, rejudge=None)
    failed = Judgement.objects.in_force().filter(verdict=Verdict.JE)
    return {
        student
        for rows in (jobs, failed)
        for student, created in rows.filter(
            submission__problem=task.problem_id, submission__void=None
        ).values_list("submission__student", "submission__created")
        if not deadlines.is_late(student, task, created)
    }


def choose(by: Membership, task: Task, submission: Submission, reason: str = "") -> None:
    """A student chooses until their deadline. An instructor chooses at any time, late work too."""
    course, student, kind = by.course, submission.student_id, Change.Kind.FINAL_CHOICE
    with changing_grades(
        course, by.user, kind, assignment=task.assignment, students=[student], reason=reason
    ):
        closed = Deadlines([task], [student]).is_late(student, task, timezone.now())
        if closed and not by.is_instructor:
            raise InputError(_("Your deadline has passed, so the choice is closed."))
        usable = Judgement.objects.in_force().filter(submission=submission, submission__void=None)
        if not usable.exclude(points=None).exists():
            raise InputError(_("Only a submission that has a score and is not void can be chosen."))
        before = entrants(task, [student]).get(student)
        choice = {"chosen": submission, "allowed": by.is_instructor, "entered": None}
        FinalEntry.objects.update_or_create(
            problem=task.problem, student_id=student, defaults=choice
        )
        old, new = before.attempt.submission if before else None, submission.pk
        record(course, by.user, kind, old, new, subject=task, person=student, reason=reason)


def stalled_tests(course: Course) -> QuerySet[Problem]:
    """The problems whose final tests wait for an instructor to retry them."""
    failed = FinalResult.objects.filter(finished=True, points=None, submission__void=None)
    failed = failed.filter(submission__in=FinalEntry.objects.values("entered"))
    stalled = Q(live__final_set__failure__gt="") | Q(live__final_set__in=failed.values("final_set"))
    return course.problems.filter(stalled, task__final_test=True)


def refuse_if_unfinished(course: Course) -> None:
    """An archive would keep provisional grades for ever."""
    students = students_of(course.pk)
    for task in (task for task in tasks_of(course) if task.has_final_test):
        deadlines = Deadlines([task])
        marked = set(Mark.objects.filter(problem=task.problem_id).values_list("student", flat=True))
        if any(
            entrant.score is None and who not in marked and deadlines.deadline(who, task)
            for who, entrant in entrants(task, students).items()
        ):
            message = _(
                "The final test of {problem} has not finished. Wait for it, or turn it off in the "
                "assignment."
            )
            raise InputError(message.format(problem=task))
