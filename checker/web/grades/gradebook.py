"""The gradebook, which the page, the CSV file and the API all show."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from checker.web.grades.rules import Grade, task_grades, tasks_of, weighted_mean
from checker.web.models import Assignment, Course, Membership, Task


@dataclass(frozen=True)
class StudentRow:
    member: Membership
    grades: dict[int, Grade | None]  # by the task's id, in the gradebook's order
    totals: dict[int, float | None]  # by the assignment's id
    total: float


@dataclass(frozen=True)
class Gradebook:
    tasks: list[Task]
    assignments: list[tuple[Assignment, list[Task]]]
    rows: list[StudentRow]


def gradebook(course: Course, students: Sequence[Membership]) -> Gradebook:
    tasks = tasks_of(course)
    parts = [(each, list(own)) for each, own in groupby(tasks, lambda task: task.assignment)]
    grades = task_grades(tasks, [member.user_id for member in students])
    counted = [task for task in tasks if task.weight]
    rows = [
        StudentRow(
            member,
            {task.pk: grades.get((member.user_id, task.pk)) for task in tasks},
            {each.pk: weighted_mean(own, grades, member.user_id) for each, own in parts},
            weighted_mean(counted, grades, member.user_id) or 0.0,
        )
        for member in students
    ]
    return Gradebook(tasks, parts, rows)


def sorted_rows(rows: Sequence[StudentRow], column: str) -> list[StudentRow]:
    """By `name`, `group`, `total`, `task-ID` or `assignment-ID`; after a `-`, downwards.

    The rows come in the order of names, which then settles ties.
    """
    downwards = column.startswith("-")
    kind, _dash, number = column.removeprefix("-").partition("-")
    pk = int(number) if number.isdecimal() and len(number) < 18 else 0

    def points(row: StudentRow) -> float:
        grade = row.grades.get(pk)
        values = {"task": grade.points if grade else None, "assignment": row.totals.get(pk)}
        value = values.get(kind, row.total)
        return -1 if value is None else value

    if kind == "group":
        return sorted(rows, key=lambda row: row.member.group_names, reverse=downwards)
    if kind in ("task", "assignment", "total"):
        return sorted(rows, key=points, reverse=downwards)
    return list(reversed(rows) if downwards else rows)
