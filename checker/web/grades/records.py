"""Reads from the database all that the rules need to know of each student's work on a problem."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

from django.db.models import Case, DateTimeField, Max, When

from checker.web.grades.rules import Basis, Grade, earned
from checker.web.models import Extension, GroupDeadline, Judgement, Task

DAY = timedelta(days=1)


def penalty(created: datetime, deadline: datetime | None, per_day: int, zone: tzinfo) -> int:
    """In percent. A day ends at the deadline's hour on the zone's clock, also if that is reset."""
    if deadline is None or created <= deadline:
        return 0
    # Python subtracts two times in one zone by their clock readings.
    days_begun = -((deadline.astimezone(zone) - created.astimezone(zone)) // DAY)
    return min(100, max(1, days_begun) * per_day)


class Deadlines:
    """Of some tasks, for some students (by user id) or for all."""

    def __init__(self, tasks: Sequence[Task], students: Collection[int] | None = None) -> None:
        extensions = Extension.objects.filter(task__in=tasks)
        in_groups = {"group__members__user__in": students} if students is not None else {}
        if students is not None:
            extensions = extensions.filter(student__in=students)
        groups = GroupDeadline.objects.filter(task__in=tasks, **in_groups)
        # A student in several groups gets the latest of their deadlines.
        latest = groups.values_list("group__members__user", "task").annotate(Max("deadline"))
        own = extensions.values_list("student", "task", "deadline")
        self._of_groups = {(student, task): due for student, task, due in latest}
        self._extended = {(student, task): due for student, task, due in own}

    def usual(self, student: int, task: Task) -> datetime | None:
        """Before any extension: the deadline of the student's group, or else the task's."""
        return self._of_groups.get((student, task.pk), task.deadline)

    def deadline(self, student: int, task: Task) -> datetime | None:
        """An extension only ever adds time, also when the usual deadline moves past it."""
        usual = self.usual(student, task)
        return usual and max(usual, self._extended.get((student, task.pk), usual))

    def earliest(self, task: Task) -> datetime | None:
        """Nobody who submitted by then was late."""
        groups = (due for (_student, pk), due in self._of_groups.items() if pk == task.pk)
        return min(filter(None, (task.deadline, *groups)), default=None)

    def is_late(self, student: int, task: Task, moment: datetime) -> bool:
        deadline = self.deadline(student, task)
        return deadline is not None and moment > deadline

    def penalty(self, student: int, task: Task, created: datetime) -> int:
        course = task.assignment.course
        zone = UTC if course.days_of_24_hours else course.zone
        return penalty(created, self.deadline(student, task), task.assignment.late_penalty, zone)


class GradedSubmission(NamedTuple):
    submission: int
    score: float | None  # from 0 to 100; None if it got no grade
    late: bool
    penalty: int
    void: bool

    def grade(self, task: Task, basis: Basis) -> Grade | None:
        if self.score is None:
            return None
        return Grade(self.submission, self.score, self.penalty, task.full_marks_at, basis)


Attempts = dict[
    tuple[int, int], list[GradedSubmission]
]  # by user id and problem id, the oldest first


def attempts_on(
    tasks: Sequence[Task],
    deadlines: Deadlines,
    students: Collection[int] | None = None,
    generation: int | None = None,
) -> Attempts:
    """By the results in force, or else by those of a rejudge's `generation`."""
    by_problem = {task.problem_id: task for task in tasks}
    judgements = Judgement.objects.in_force()
    if generation is not None:
        judgements = Judgement.objects.filter(generation=generation)
    judgements = judgements.filter(submission__problem__in=by_problem)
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
        "submission__void",
    )
    found: Attempts = defaultdict(list)
    for student, problem, submission, created, whole, partial, void in rows.iterator(2000):
        task = by_problem[problem]
        late = bool(created) and deadlines.is_late(student, task, created)
        penalty = deadlines.penalty(student, task, created) if late else 0
        score = partial if task.partial else whole
        found[student, problem].append(
            GradedSubmission(submission, score, late, penalty, void is not None)
        )
    return dict(found)


def best_grade(task: Task, attempts: Sequence[GradedSubmission]) -> Grade | None:
    """The best after its penalty, and the earliest of equals."""

    def merit(attempt: GradedSubmission) -> tuple[float, float]:
        score = attempt.score or 0
        return earned(score, attempt.penalty, task.full_marks_at), score

    best = max((a for a in attempts if a.score is not None and not a.void), key=merit, default=None)
    return best.grade(task, Basis.BEST) if best else void_grade(attempts)


def void_grade(attempts: Sequence[GradedSubmission]) -> Grade | None:
    """Void work earns 0. With no grade at all, a platform would keep the one that it has."""
    void = [attempt.submission for attempt in attempts if attempt.void]
    return Grade(void[-1], 0.0, basis=Basis.VOID) if void else None
