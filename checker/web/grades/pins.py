"""Grades that an upgrade has pinned, and what today's rules would give in their place."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, QuerySet

from checker.web.courses.changes import record
from checker.web.grades.changes import Move, changing_grades
from checker.web.grades.gradebook import tasks_of
from checker.web.grades.records import records_of
from checker.web.grades.rules import Grades, outcome
from checker.web.models import (
    Change,
    Course,
    FinalEntry,
    Job,
    Membership,
    Pin,
    Submission,
    Task,
)
from checker.web.work.queue import enqueue_all


def ready_pins(course: Course) -> QuerySet[Pin]:
    """Those whose new grade is known."""
    students = course.students.values("user")
    assigned = Pin.objects.filter(problem__task__assignment__course=course)
    return assigned.filter(awaits=Pin.Awaits.NOTHING, student__in=students)


def offered(course: Course) -> list[Move]:
    """One for each ready pin, also where the points stay but another submission would count."""
    pinned = set(ready_pins(course).values_list("student", "problem"))
    if not pinned:
        return []
    records = records_of(tasks_of(course), sorted({student for student, _problem in pinned}))
    return [
        Move(student, task.key, outcome(own).grade, outcome(own.unpinned()).grade)
        for (student, task), own in records.items()
        if (student, task.problem_id) in pinned
    ]


def grades_without(pins: QuerySet[Pin], tasks: Sequence[Task], generation: int) -> Grades:
    """As they would be by the results of a rejudge's `generation`, once these pins had ended."""
    ended = set(pins.values_list("student", "problem"))
    found = {}
    for (student, task), own in records_of(tasks, generation=generation).items():
        if grade := outcome(own.unpinned() if (student, task.problem_id) in ended else own).grade:
            found[student, task.key] = grade
    return found


def apply(by: Membership) -> None:
    with changing_grades(by.course, by.user, Change.Kind.NEW_RULE):
        end(ready_pins(by.course))
        record(by.course, by.user, Change.Kind.NEW_RULE)


def end(pins: QuerySet[Pin]) -> None:
    same = pins.filter(student=OuterRef("student"), problem=OuterRef("problem"))
    FinalEntry.objects.filter(Exists(same)).update(binding=False)
    pins.delete()


def end_by_decision(student: int, problem: int) -> None:
    """If their stored results are an earlier release's, their work is judged again."""
    pins = Pin.objects.filter(student=student, problem=problem)
    if pins.exclude(awaits=Pin.Awaits.NOTHING).exists():
        own = Submission.objects.filter(student=student, problem=problem, jobs=None)
        numbers = own.values_list("pk", flat=True)
        enqueue_all([Job(submission_id=pk, background=True) for pk in numbers])
    end(pins)
