"""Whatever may move a grade says so here, so that it is recorded and sent to platforms."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction

from checker.web.courses.changes import lock, refuse_if_archived
from checker.web.grades.gradebook import item_grades, items_of
from checker.web.grades.rules import Grade, Grades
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


def differ(one: float | None, other: float | None) -> bool:
    return abs(one - other) > 1e-9 if one is not None and other is not None else one != other


def moves(before: Grades, after: Grades) -> list[Move]:
    both = (Move(*key, before.get(key), after.get(key)) for key in {*before, *after})
    moved = (move for move in both if differ(move.before, move.after))
    return sorted(moved, key=lambda move: (move.student, move.item))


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
        items = items_of(course, assignment)
        before = item_grades(items, students)
        yield
        items_after = items_of(course, assignment)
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
