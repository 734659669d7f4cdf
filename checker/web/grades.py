"""Points after late penalties, and each student's best. Nothing here is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Case, F, Q, When
from django.utils import timezone

from checker.web.models import Extension, Judgement, Task, User

DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Grade:
    submission: int
    raw: float
    penalty: int  # percent

    @property
    def points(self) -> float:
        return self.raw * (100 - self.penalty) / 100


def penalty(created: datetime, deadline: datetime | None, per_day: int) -> int:
    if deadline is None or created <= deadline:
        return 0
    days_begun = -((deadline - created) // DAY)
    return min(100, days_begun * per_day)


class Terms:
    """The deadlines and rules of some tasks, for some students or for all."""

    def __init__(self, tasks: Sequence[Task], students: Sequence[User] | None = None) -> None:
        self._tasks = {task.problem_id: task for task in tasks}
        self._students = students
        extensions = Extension.objects.filter(task__in=tasks).order_by()
        if students is not None:
            extensions = extensions.filter(student__in=students)
        self._extended = {
            (who, task): until
            for who, task, until in extensions.values_list("student_id", "task_id", "deadline")
        }

    def deadline(self, student: int, task: Task) -> datetime | None:
        """An extension only ever adds time, also when the task's own deadline moves past it."""
        if task.deadline is None:
            return None
        return max(task.deadline, self._extended.get((student, task.pk), task.deadline))

    def penalty(self, student: int, task: Task, created: datetime) -> int:
        return penalty(created, self.deadline(student, task), task.assignment.late_penalty)

    def best(self, rejudge: int | None = None) -> dict[tuple[int, int], Grade]:
        """By student and problem; the earliest of equals. With a rejudge, as it would have them."""
        judgements = Judgement.objects.filter(rejudge=rejudge, submission__problem__in=self._tasks)
        if self._students is not None:
            judgements = judgements.filter(submission__student__in=self._students)
        # Parsing a term's timestamps would take most of the time, and only late ones matter.
        late = Q(submission__created__gt=F("submission__problem__task__deadline"))
        rows = judgements.order_by("submission_id").values_list(
            "submission__student_id",
            "submission__problem_id",
            "submission_id",
            Case(When(late, then="submission__created")),
            "points",
            "partial_points",
        )
        best: dict[tuple[int, int], Grade] = {}
        for student, problem, submission, sent_late, whole, partial in rows:
            task, held = self._tasks[problem], best.get((student, problem))
            raw = partial if task.partial else whole
            if held and raw <= held.points:
                continue
            percent = self.penalty(student, task, sent_late) if sent_late else 0
            grade = Grade(submission, raw, percent)
            if held is None or (grade.points, grade.raw) > (held.points, held.raw):
                best[student, problem] = grade
        return best


@dataclass(frozen=True)
class Row:
    student: User
    grades: list[Grade | None]  # in the order of the tasks
    total: float  # the weighted mean, with a missing grade as 0


def all_tasks() -> list[Task]:
    return list(Task.objects.select_related("assignment", "problem__live"))


def gradebook(tasks: Sequence[Task], students: Sequence[User]) -> list[Row]:
    best = Terms(tasks, students).best()
    weights = sum(task.weight for task in tasks) or 1
    rows = []
    for student in students:
        grades = [best.get((student.pk, task.problem_id)) for task in tasks]
        earned = sum(g.points * t.weight for g, t in zip(grades, tasks, strict=True) if g)
        rows.append(Row(student, grades, earned / weights))
    return rows


@dataclass(frozen=True)
class Standing:
    task: Task
    deadline: datetime | None  # this student's
    penalty_now: int
    grade: Grade | None


def standing(student: User, tasks: Sequence[Task]) -> list[Standing]:
    terms = Terms(tasks, [student])
    best, now = terms.best(), timezone.now()
    return [
        Standing(
            task,
            terms.deadline(student.pk, task),
            terms.penalty(student.pk, task, now),
            best.get((student.pk, task.problem_id)),
        )
        for task in tasks
    ]
