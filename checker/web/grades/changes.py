"""Whatever may move a grade says so here, so that it is recorded and sent to platforms."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial

from django.db import transaction

from checker.web.courses.changes import lock, refuse_if_archived
from checker.web.grades.gradebook import GradeItem, item_grades, items_of, tasks_of
from checker.web.grades.records import Students
from checker.web.grades.rules import Grade, Grades, differ
from checker.web.lti.models import send_grades_soon
from checker.web.models import Assignment, Change, Course, User


@dataclass(frozen=True)
class Move:
    student: int
    item: str  # its key
    old: Grade | None
    new: Grade | None

    @property
    def before(self) -> float | None:
        return self.old.points if self.old else None

    @property
    def after(self) -> float | None:
        return self.new.points if self.new else None


def moves(before: Grades, after: Grades) -> list[Move]:
    both = (Move(*key, before.get(key), after.get(key)) for key in {*before, *after})
    moved = (move for move in both if differ(move.before, move.after))
    return sorted(moved, key=lambda move: (move.student, move.item))


def changing_grades(
    course: Course,
    actor: User | None,
    cause: str,
    *,
    assignment: Assignment | None = None,
    students: Students = None,
    reason: str = "",
) -> AbstractContextManager[None]:
    """A transaction that records each grade it moves, with its actor and its cause (a Change.Kind).

    `assignment` and `students` say which grades could move. An archived course is refused.
    """
    return _recording(course, actor, cause, partial(items_of, course, assignment), students, reason)


def changing_own_grade(
    course: Course, actor: User | None, cause: str, student: int, problem: int, reason: str = ""
) -> AbstractContextManager[None]:
    """The same, where only one student's grade on one problem could move."""
    tasks = partial(tasks_of, course, problem=problem)
    return _recording(course, actor, cause, tasks, [student], reason)


@contextmanager
def _recording(
    course: Course,
    actor: User | None,
    cause: str,
    read_items: Callable[[], Sequence[GradeItem]],
    students: Students,
    reason: str,
) -> Iterator[None]:
    with transaction.atomic():
        refuse_if_archived(lock(course.pk))
        items = read_items()
        before = item_grades(items, students)
        yield
        items_after = read_items()
        touched = {item.key: item for item in (*items, *items_after)}
        entries = (
            Change(
                course=course,
                actor=actor,
                kind=Change.Kind.GRADE,
                person_id=move.student,
                subject=str(touched[move.item]),
                before=move.before,
                after=move.after,
                cause=cause,
                reason=reason,
            )
            for move in moves(before, item_grades(items_after, students))
        )
        Change.objects.bulk_create(entries, batch_size=500)
        send_grades_soon({item.assignment_id for item in touched.values()})
