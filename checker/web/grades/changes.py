"""Whatever may move a grade says so here, so that it is recorded and others hear of it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.dispatch import Signal

from checker.web.courses.changes import lock, refuse_if_archived
from checker.web.grades.rules import Grades, task_grades, tasks_of
from checker.web.models import Assignment, Change, Course, User

# Sent inside the transaction, under the course's lock, when grades may have changed. Its arguments
# are `course`, `assignments` (a set of ids) and `students` (user ids, or None for all of them).
grades_changed = Signal()


@dataclass(frozen=True)
class Move:
    student: int
    task: int
    before: float | None
    after: float | None


def differ(one: float | None, other: float | None) -> bool:
    return abs(one - other) > 1e-9 if one is not None and other is not None else one != other


def moves(before: Grades, after: Grades) -> list[Move]:
    def points(grades: Grades, key: tuple[int, int]) -> float | None:
        return grades[key].points if key in grades else None

    both = (Move(*key, points(before, key), points(after, key)) for key in {*before, *after})
    moved = (move for move in both if differ(move.before, move.after))
    return sorted(moved, key=lambda move: (move.student, move.task))


@contextmanager
def changing_grades(
    course: Course,
    actor: User | None,
    cause: str,
    *,
    assignment: Assignment | None = None,
    students: Collection[int] | None = None,
    reason: str = "",
) -> Iterator[None]:
    """A transaction that records each grade it moves, with its actor and its cause (a Change.Kind).

    `assignment` and `students` say which grades could move. An archived course is refused.
    """
    with transaction.atomic():
        refuse_if_archived(lock(course.pk))
        tasks = tasks_of(course, assignment)
        before = task_grades(tasks, students)
        yield
        tasks_after = tasks_of(course, assignment)
        touched = {task.pk: task for task in (*tasks, *tasks_after)}
        entries = (
            Change(
                course=course,
                actor=actor,
                kind=Change.Kind.GRADE,
                person_id=move.student,
                subject=str(touched[move.task]),
                before=move.before,
                after=move.after,
                cause=cause,
                reason=reason,
            )
            for move in moves(before, task_grades(tasks_after, students))
        )
        Change.objects.bulk_create(entries, batch_size=500)
        assignments = {task.assignment_id for task in touched.values()}
        grades_changed.send(Course, course=course, assignments=assignments, students=students)
