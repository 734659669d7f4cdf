"""Grades as every page, file and platform gets them. They are computed when they are needed."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.db.models import Q
from django.utils import timezone

from checker.web.final.rule import FinalTests
from checker.web.grades.records import Deadlines, attempts_on, best_grade
from checker.web.grades.rules import Basis, Grade, GradeItem, Grades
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


def tasks_of(course: Course, assignment: Assignment | None = None) -> list[Task]:
    """With all that the rules read from them."""
    tasks = Task.objects.filter(assignment__course=course)
    tasks = tasks.filter(assignment=assignment.pk) if assignment else tasks
    return list(tasks.select_related("assignment__course", "problem__live"))


def items_of(course: Course, assignment: Assignment | None = None) -> list[GradeItem]:
    """In the gradebook's order: each assignment's problems, then its columns marked by hand."""
    columns = HandColumn.objects.filter(assignment__course=course).select_related("assignment")
    columns = columns.filter(assignment=assignment.pk) if assignment else columns
    items: list[GradeItem] = [*tasks_of(course, assignment), *columns]
    return sorted(items, key=lambda item: (item.assignment.opens, item.assignment_id))


def item_grades(
    items: Sequence[GradeItem],
    students: Collection[int] | None = None,
    generation: int | None = None,
    deadlines: Deadlines | None = None,
) -> Grades:
    """The grade that a person has set, or else the computed one.

    With a rejudge's `generation`, the grades as they would be if it were applied. A caller that has
    read the `deadlines` already may pass them.
    """
    if not items:
        return {}
    tasks = {item.problem_id: item for item in items if isinstance(item, Task)}
    columns = {item.pk: item for item in items if isinstance(item, HandColumn)}
    grades = computed_grades(list(tasks.values()), students, generation, deadlines)
    marks = Mark.objects.filter(Q(problem__in=tasks) | Q(column__in=columns))
    if students is not None:
        marks = marks.filter(student__in=students)
    for student, problem, column, points, reason in marks.values_list(
        "student", "problem", "column", "points", "text"
    ):
        key = student, tasks[problem].key if problem else columns[column].key
        submission = grades[key].submission if key in grades else None
        out_of = None if problem else columns[column].out_of
        grades[key] = Grade(submission, points, 0, out_of, Basis.BY_HAND, reason)
    return grades


def computed_grades(
    tasks: Sequence[Task],
    students: Collection[int] | None = None,
    generation: int | None = None,
    deadlines: Deadlines | None = None,
) -> dict[tuple[int, str], Grade]:
    """From the final test where there is one, and otherwise from the best submission."""
    if not tasks:
        return {}
    by_problem = {task.problem_id: task for task in tasks}
    deadlines = deadlines or Deadlines(tasks, students)
    finals, grades = FinalTests(tasks, deadlines, students), {}
    for (student, problem), own in attempts_on(tasks, deadlines, students, generation).items():
        task = by_problem[problem]
        grade = finals.grade(student, task, own) if task.has_final_test else best_grade(task, own)
        if grade:
            grades[student, task.key] = grade
    return grades


def weighted_mean(items: Sequence[GradeItem], grades: Grades, student: int) -> float | None:
    """A missing grade counts as 0, but with no grade at all there is no mean."""
    own = [(grades.get((student, item.key)), item.weight) for item in items]
    if not any(grade for grade, _weight in own):
        return None
    if not any(weight for _grade, weight in own):  # work for practice still has a total of its own
        own = [(grade, 1) for grade, _weight in own]
    return sum(g.points * weight for g, weight in own if g) / sum(weight for _grade, weight in own)


def assignment_grades(
    assignment: Assignment, students: Collection[int] | None = None
) -> dict[int, float]:
    """From 0 to 100, by user id, for those who have a grade."""
    items = items_of(assignment.course, assignment)
    grades = item_grades(items, students)
    means = {who: weighted_mean(items, grades, who) for who in {who for who, _key in grades}}
    return {who: mean for who, mean in means.items() if mean is not None}


@dataclass(frozen=True)
class TaskStanding:
    task: Task
    deadline: datetime | None  # this student's
    extended: bool
    penalty_now: int
    grade: Grade | None

    @property
    def overdue(self) -> bool:
        return self.deadline is not None and self.deadline < timezone.now()


def standings(student: User, tasks: Sequence[Task]) -> list[TaskStanding]:
    who, now = student.pk, timezone.now()
    deadlines = Deadlines(tasks, [who])
    grades = item_grades(tasks, [who], deadlines=deadlines)
    return [
        TaskStanding(
            task,
            deadlines.deadline(who, task),
            deadlines.deadline(who, task) != deadlines.usual(who, task),
            deadlines.penalty(who, task, now),
            grades.get((who, task.key)),
        )
        for task in tasks
    ]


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


PLATFORM_CHARACTERS = 2000


def notes_on(items: Sequence[GradeItem], grades: Grades) -> dict[int, list[str]]:
    """By user id: which grades are provisional, the reasons for decisions, and the comments."""
    notes, by_key = defaultdict(list), {item.key: item for item in items}
    for (student, key), grade in sorted(grades.items()):
        if grade.basis is Basis.PROVISIONAL:
            words = _("{problem}: provisional until the final test.")
            notes[student].append(words.format(problem=by_key[key]))
        elif grade.reason:
            notes[student].append(f"{by_key[key]}: {grade.reason}")
    problems = [item.problem_id for item in items if isinstance(item, Task)]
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
        notes[student].append(f"{problem}, {file}:{line}: {text}")
    return dict(notes)


def joined(lines: Sequence[str], most: int) -> str:
    text = "\n".join(lines)
    return text if len(text) <= most else text[: most - 1] + "…"


def assignment_notes(assignment: Assignment) -> dict[int, str]:
    """Short plain text for a platform's gradebook, by user id."""
    items = items_of(assignment.course, assignment)
    notes = notes_on(items, item_grades(items))
    return {student: joined(lines, PLATFORM_CHARACTERS) for student, lines in notes.items()}
