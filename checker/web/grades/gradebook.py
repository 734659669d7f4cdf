"""The gradebook, which the page, the CSV file and the API all show."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from checker.web.grades.grade import Grade, GradeItem, Grades
from checker.web.grades.rules import item_grades, items_of, weighted_mean
from checker.web.models import Assignment, Course, Membership


@dataclass(frozen=True)
class StudentRow:
    member: Membership
    grades: dict[str, Grade | None]  # by the item's key, in the gradebook's order
    totals: dict[int, float | None]  # by the assignment's id
    total: float


@dataclass(frozen=True)
class Gradebook:
    items: list[GradeItem]
    assignments: list[tuple[Assignment, list[GradeItem]]]
    rows: list[StudentRow]
    grades: Grades


def gradebook(course: Course, students: Sequence[Membership]) -> Gradebook:
    items = items_of(course)
    parts = [(each, list(own)) for each, own in groupby(items, lambda item: item.assignment)]
    grades = item_grades(items, [member.user_id for member in students])
    counted = [item for item in items if item.weight]
    rows = [
        StudentRow(
            member,
            {item.key: grades.get((member.user_id, item.key)) for item in items},
            {each.pk: weighted_mean(own, grades, member.user_id) for each, own in parts},
            weighted_mean(counted, grades, member.user_id) or 0.0,
        )
        for member in students
    ]
    return Gradebook(items, parts, rows, grades)


def sorted_rows(rows: Sequence[StudentRow], column: str) -> list[StudentRow]:
    """By `name`, `group`, `total`, `assignment-ID` or an item's key; after a `-`, downwards.

    The rows come in the order of names, which then settles ties.
    """
    downwards = column.startswith("-")
    kind, _dash, number = column.removeprefix("-").partition("-")
    pk = int(number) if number.isdecimal() and len(number) < 18 else 0

    def points(row: StudentRow) -> float:
        grade = row.grades.get(f"{kind}-{pk}")
        totals = {"total": row.total, "assignment": row.totals.get(pk)}
        value = totals.get(kind, grade.points if grade else None)
        return -1 if value is None else value

    if kind == "group":
        return sorted(rows, key=lambda row: row.member.group_names, reverse=downwards)
    if kind in ("task", "column", "assignment", "total"):
        return sorted(rows, key=points, reverse=downwards)
    return list(reversed(rows) if downwards else rows)
