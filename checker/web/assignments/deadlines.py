"""Giving a student or a group a deadline of their own, on record."""

from datetime import datetime

from checker.web.courses.changes import record
from checker.web.grades.changes import changing_grades
from checker.web.models import Change, Group, Membership, Task, User


def grant_extension(by: Membership, student: User, task: Task, until: datetime | None) -> None:
    """None withdraws it."""
    kind = Change.Kind.EXTENSION
    with changing_grades(by.course, by.user, kind, students=[student.pk]):
        held = task.extensions.filter(student=student)
        before = held.values_list("deadline", flat=True).first()
        if until:
            task.extensions.update_or_create(student=student, defaults={"deadline": until})
        else:
            held.delete()
        record(by.course, by.user, kind, before, until, subject=task, person=student.pk)


def set_group_deadline(by: Membership, group: Group, task: Task, until: datetime | None) -> None:
    """None gives the group the task's own deadline again."""
    kind, students = Change.Kind.GROUP_DEADLINE, list(group.members.values_list("user", flat=True))
    with changing_grades(by.course, by.user, kind, assignment=task.assignment, students=students):
        held = task.group_deadlines.filter(group=group)
        before = held.values_list("deadline", flat=True).first()
        if until:
            task.group_deadlines.update_or_create(group=group, defaults={"deadline": until})
        else:
            held.delete()
        record(by.course, by.user, kind, before, until, subject=f"{task}, {group}")
