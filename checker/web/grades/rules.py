"""The one rule from results to grades. Grades are computed when they are needed, never stored."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Case, DateTimeField, When
from django.utils import timezone

from checker.web.grades.deadlines import Deadlines
from checker.web.models import Assignment, Course, Judgement, Task, User


@dataclass(frozen=True, slots=True)
class Grade:
    submission: int
    raw: float
    penalty: int  # in percent

    @property
    def points(self) -> float:
        return self.raw * (100 - self.penalty) / 100


Grades = Mapping[tuple[int, int], Grade]  # by the ids of the student's account and of the task


def tasks_of(course: Course, assignment: Assignment | None = None) -> list[Task]:
    """With all that the rules read from them."""
    tasks = Task.objects.filter(assignment__course=course)
    tasks = tasks.filter(assignment=assignment.pk) if assignment else tasks
    return list(tasks.select_related("assignment__course", "problem__live"))


def task_grades(
    tasks: Sequence[Task], students: Collection[int] | None = None, generation: int | None = None
) -> Grades:
    """Each student's best submission after its penalty, and the earliest of equals.

    With a rejudge's `generation`, the grades as they would be if it were applied.
    """
    by_problem, deadlines = {task.problem_id: task for task in tasks}, Deadlines(tasks, students)
    judgements = Judgement.objects.in_force()
    if generation is not None:
        judgements = Judgement.objects.filter(generation=generation)
    judgements = judgements.filter(submission__problem__in=by_problem).exclude(points=None)
    if students is not None:
        judgements = judgements.filter(submission__student__in=students)
    # Parsing a term's timestamps would take most of the time, and only late ones matter.
    maybe_late = [
        When(submission__problem=pk, submission__created__gt=due, then="submission__created")
        for pk, task in by_problem.items()
        if (due := deadlines.earliest(task))
    ]
    rows = judgements.order_by("submission_id").values_list(
        "submission__student_id",
        "submission__problem_id",
        "submission_id",
        Case(*maybe_late, output_field=DateTimeField()),
        "points",
        "partial_points",
    )
    best: dict[tuple[int, int], Grade] = {}
    for student, problem, submission, created, whole, partial in rows.iterator(2000):
        task = by_problem[problem]
        raw, held = partial if task.partial else whole, best.get((student, task.pk))
        if held and raw <= held.points:
            continue
        grade = Grade(submission, raw, deadlines.penalty(student, task, created) if created else 0)
        if held is None or (grade.points, grade.raw) > (held.points, held.raw):
            best[student, task.pk] = grade
    return best


def weighted_mean(tasks: Sequence[Task], grades: Grades, student: int) -> float | None:
    """A missing grade counts as 0, but with no grade at all there is no mean."""
    own = [(grades.get((student, task.pk)), task.weight) for task in tasks]
    if not any(grade for grade, _weight in own):
        return None
    if not any(weight for _grade, weight in own):  # work for practice still has a total of its own
        own = [(grade, 1) for grade, _weight in own]
    return sum(g.points * weight for g, weight in own if g) / sum(weight for _grade, weight in own)


def assignment_grades(
    assignment: Assignment, students: Collection[int] | None = None
) -> dict[int, float]:
    """From 0 to 100, by user id, for those who have a grade."""
    tasks = tasks_of(assignment.course, assignment)
    grades = task_grades(tasks, students)
    means = {who: weighted_mean(tasks, grades, who) for who in {who for who, _task in grades}}
    return {who: mean for who, mean in means.items() if mean is not None}


@dataclass(frozen=True)
class TaskStanding:
    task: Task
    deadline: datetime | None  # this student's
    extended: bool
    penalty_now: int
    grade: Grade | None


def standings(student: User, tasks: Sequence[Task]) -> list[TaskStanding]:
    who, now = student.pk, timezone.now()
    deadlines, grades = Deadlines(tasks, [who]), task_grades(tasks, [who])
    return [
        TaskStanding(
            task,
            deadlines.deadline(who, task),
            deadlines.deadline(who, task) != deadlines.usual(who, task),
            deadlines.penalty(who, task, now),
            grades.get((who, task.pk)),
        )
        for task in tasks
    ]
