"""Grades as every page, file and platform gets them. They are computed when they are needed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.utils import timezone

from checker.web.grades.records import Deadlines, Students, records_of
from checker.web.grades.rules import Basis, Grade, Grades, Record, outcome
from checker.web.models import (
    Assignment,
    Comment,
    Course,
    HandColumn,
    Mark,
    Membership,
    Task,
    User,
    Void,
)
from sokol_i18n import _

GradeItem = Task | HandColumn  # a column of the gradebook
PLATFORM_CHARACTERS = 2000


def tasks_of(
    course: Course, assignment: Assignment | None = None, problem: int | None = None
) -> list[Task]:
    """With all that the rules read from them."""
    tasks = Task.objects.filter(assignment__course=course)
    tasks = tasks.filter(assignment=assignment.pk) if assignment else tasks
    tasks = tasks.filter(problem=problem) if problem else tasks
    return list(tasks.select_related("assignment__course", "problem__live"))


def items_of(course: Course, assignment: Assignment | None = None) -> list[GradeItem]:
    """In the gradebook's order: each assignment's problems, then its columns marked by hand."""
    columns = HandColumn.objects.filter(assignment__course=course).select_related("assignment")
    columns = columns.filter(assignment=assignment.pk) if assignment else columns
    items: list[GradeItem] = [*tasks_of(course, assignment), *columns]
    return sorted(items, key=lambda item: (item.assignment.opens, item.assignment_id))


def item_grades(items: Sequence[GradeItem], students: Students = None) -> Grades:
    return grades_from(records_of(tasks_among(items), students), items, students)


def tasks_among(items: Sequence[GradeItem]) -> list[Task]:
    return [item for item in items if isinstance(item, Task)]


def grades_from(
    records: Mapping[tuple[int, Task], Record], items: Sequence[GradeItem], students: Students
) -> Grades:
    """The columns' marks are read here."""
    grades = {
        (student, task.key): grade
        for (student, task), record in records.items()
        if (grade := outcome(record).grade)
    }
    columns = {item.pk: item for item in items if isinstance(item, HandColumn)}
    marks = Mark.objects.filter(column__in=columns)
    if students is not None:
        marks = marks.filter(student__in=students)
    for student, pk, points, reason in marks.values_list("student", "column", "points", "text"):
        column = columns[pk]
        grades[student, column.key] = Grade(None, points, 0, column.out_of, Basis.BY_HAND, reason)
    return grades


def weighted_mean(items: Sequence[GradeItem], grades: Grades, student: int) -> float | None:
    """A missing grade counts as 0, but with no grade at all there is no mean."""
    own = [(grades.get((student, item.key)), item.weight) for item in items]
    if not any(grade for grade, _weight in own):
        return None
    if not any(weight for _grade, weight in own):  # work for practice still has a total of its own
        own = [(grade, 1) for grade, _weight in own]
    return sum(g.points * weight for g, weight in own if g) / sum(weight for _grade, weight in own)


def published(items: Sequence[GradeItem]) -> list[GradeItem]:
    """Those that students see."""
    now = timezone.now()
    opened = (item for item in items if item.assignment.opens <= now)
    return [item for item in opened if isinstance(item, HandColumn) or item.problem.live_id]


class SoFar(NamedTuple):
    """A student's total without the work that still lies ahead of them."""

    items: list[GradeItem]  # published, and either graded or past their deadline
    total: float | None


def so_far(
    course: Course, items: Sequence[GradeItem], grades: Grades, students: Sequence[int]
) -> dict[int, SoFar]:
    """By user id. In an archived course nothing lies ahead."""
    items, now = published(items), timezone.now()
    deadlines, found = Deadlines(tasks_among(items), students), {}
    for student in students:
        counted = [
            item
            for item in items
            if (student, item.key) in grades
            or course.archived
            or (isinstance(item, Task) and deadlines.is_late(student, item, now))
        ]
        weighed = [item for item in counted if item.weight]
        total = (weighted_mean(weighed, grades, student) or 0.0) if weighed else None
        found[student] = SoFar(counted, total)
    return found


def assignment_grades(assignment: Assignment) -> dict[int, float]:
    """From 0 to 100, by user id, for those who have a grade."""
    items = items_of(assignment.course, assignment)
    grades = item_grades(items)
    means = {who: weighted_mean(items, grades, who) for who in {who for who, _key in grades}}
    return {who: mean for who, mean in means.items() if mean is not None}


@dataclass(frozen=True)
class TaskStanding:
    task: Task
    deadline: datetime | None  # this student's
    extended: bool
    penalty_now: int
    grade: Grade | None


def standings(student: User, tasks: Sequence[Task]) -> list[TaskStanding]:
    now = timezone.now()
    return [
        TaskStanding(
            task, own.deadline, bool(own.extended_from), own.penalty(now), outcome(own).grade
        )
        for (_student, task), own in records_of(tasks, [student.pk]).items()
    ]


@dataclass(frozen=True)
class StudentRow:
    member: Membership
    grades: dict[str, Grade | None]  # by the item's key, in the gradebook's order
    totals: dict[int, float | None]  # by the assignment's id
    total: float
    so_far: float | None


@dataclass(frozen=True)
class Gradebook:
    items: list[GradeItem]
    assignments: list[tuple[Assignment, list[GradeItem]]]
    rows: list[StudentRow]
    grades: Grades


def gradebook(course: Course, students: Sequence[Membership]) -> Gradebook:
    items = items_of(course)
    parts = [(each, list(own)) for each, own in groupby(items, lambda item: item.assignment)]
    users = [member.user_id for member in students]
    grades = item_grades(items, users)
    until_now = so_far(course, items, grades, users)
    counted = [item for item in items if item.weight]
    rows = [
        StudentRow(
            member,
            {item.key: grades.get((member.user_id, item.key)) for item in items},
            {each.pk: weighted_mean(own, grades, member.user_id) for each, own in parts},
            weighted_mean(counted, grades, member.user_id) or 0.0,
            until_now[member.user_id].total,
        )
        for member in students
    ]
    return Gradebook(items, parts, rows, grades)


def sorted_rows(rows: Sequence[StudentRow], column: str) -> list[StudentRow]:
    """By `name`, `group`, `total`, `so_far`, `assignment-ID` or an item's key; `-` turns it.

    The rows come in the order of names, which then settles ties.
    """
    downwards = column.startswith("-")
    kind, _dash, number = column.removeprefix("-").partition("-")
    pk = int(number) if number.isdecimal() and len(number) < 18 else 0

    def points(row: StudentRow) -> float:
        grade = row.grades.get(f"{kind}-{pk}")
        totals = {"total": row.total, "so_far": row.so_far, "assignment": row.totals.get(pk)}
        value = totals.get(kind, grade.points if grade else None)
        return -1 if value is None else value

    if kind == "group":
        return sorted(rows, key=lambda row: row.member.group_names, reverse=downwards)
    if kind in ("task", "column", "assignment", "total", "so_far"):
        return sorted(rows, key=points, reverse=downwards)
    return list(reversed(rows) if downwards else rows)


def notes_on(items: Sequence[GradeItem], grades: Grades) -> dict[int, list[str]]:
    """By user id: which grades are provisional, the reasons for decisions, and the comments."""
    notes, by_key = defaultdict(list), {item.key: item for item in items}
    for (student, key), grade in sorted(grades.items()):
        if grade.basis is Basis.PROVISIONAL:
            words = _("{problem}: provisional until the final test.")
            notes[student].append(words.format(problem=by_key[key]))
        elif grade.reason:
            notes[student].append(f"{by_key[key]}: {grade.reason}")
    problems = [task.problem_id for task in tasks_among(items)]
    about = ("submission__student", "submission__problem__name", "text")
    voids = Void.objects.filter(submission__problem__in=problems).order_by(*about, "submission_id")
    for (student, problem, reason), rows in groupby(
        voids.values_list(*about, "submission"), lambda row: row[:3]
    ):
        words = _("{problem}: void submissions ({numbers}): {reason}")
        numbers = ", ".join(str(row[3]) for row in rows)
        notes[student].append(words.format(problem=problem, numbers=numbers, reason=reason))
    comments = Comment.objects.filter(submission__problem__in=problems)
    for student, problem, text, file, line in comments.values_list(*about, "file", "line"):
        place = problem if line == Comment.WHOLE else f"{problem}, {file}:{line}"
        notes[student].append(f"{place}: {text}")
    return dict(notes)


def joined(lines: Sequence[str], most: int) -> str:
    text = "\n".join(lines)
    return text if len(text) <= most else text[: most - 1] + "…"


def assignment_notes(assignment: Assignment) -> dict[int, str]:
    """Short plain text for a platform's gradebook, by user id."""
    items = items_of(assignment.course, assignment)
    notes = notes_on(items, item_grades(items))
    return {student: joined(lines, PLATFORM_CHARACTERS) for student, lines in notes.items()}
