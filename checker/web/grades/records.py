"""Reads from the database all that the rules need to know of each student's work on a problem."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import TypeVar

from django.db.models import Case, DateTimeField, Max, Model, QuerySet, When

from checker.web.grades.rules import Attempt, Record
from checker.web.models import (
    Extension,
    FinalEntry,
    FinalResult,
    GroupDeadline,
    Judgement,
    Mark,
    Pin,
    Task,
)

Students = Collection[int] | None  # user ids, or None for everyone
Row = TypeVar("Row", bound=Model)


class Deadlines:
    """Of some tasks."""

    def __init__(self, tasks: Sequence[Task], students: Students = None) -> None:
        in_groups = {"group__members__user__in": students} if students is not None else {}
        groups = GroupDeadline.objects.filter(task__in=tasks, **in_groups)
        # A student in several groups gets the latest of their deadlines.
        latest = groups.values_list("group__members__user", "task").annotate(Max("deadline"))
        extensions = _of(students, Extension.objects.filter(task__in=tasks))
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


def records_of(
    tasks: Sequence[Task], students: Students = None, generation: int | None = None
) -> dict[tuple[int, Task], Record]:
    """By user id and task. With no `students`, of those who have a result or a mark.

    By the results in force, or else by those of a rejudge's `generation`.
    """
    if not tasks:
        return {}
    by_problem, deadlines = {task.problem_id: task for task in tasks}, Deadlines(tasks, students)
    attempts = _attempts(by_problem, deadlines, students, generation)
    marked = _of(students, Mark.objects.filter(problem__in=by_problem))
    marks = {row[:2]: row[2:] for row in marked.values_list("student", "problem", "points", "text")}
    pinned = _of(students, Pin.objects.filter(problem__in=by_problem))
    pins = {(pin.student_id, pin.problem_id): pin.pinned for pin in pinned}
    tested = {pk: task.problem.live for pk, task in by_problem.items() if task.has_final_test}
    entered = _of(students, FinalEntry.objects.filter(problem__in=tested))
    entries = {(row.student_id, row.problem_id): row for row in entered}
    sets = [package.final_set_id for package in tested.values() if package]
    finished = FinalResult.objects.filter(final_set__in=sets, finished=True)
    final_scores = dict(
        _of(students, finished, "submission__student").values_list("submission", "points")
    )

    def record(student: int, task: Task) -> Record:
        key, deadline = (student, task.problem_id), deadlines.deadline(student, task)
        row, usual = entries.get(key), deadlines.usual(student, task)
        return Record(
            attempts=attempts.get(key, ()),
            deadline=deadline,
            extended_from=usual if deadline != usual else None,
            late_penalty=task.assignment.late_penalty,
            zone=task.assignment.course.zone,
            full_marks_at=task.full_marks_at,
            final_test=task.problem_id in tested,
            final_scores=final_scores,
            students_choice=row.students_choice_id if row else None,
            instructors_choice=row.instructors_choice_id if row else None,
            entry=row.entry if row else None,
            mark=marks.get(key),
            pin=pins.get(key),
        )

    if students is None:
        pairs = [(student, by_problem[problem]) for student, problem in {*attempts, *marks}]
    else:
        pairs = [(student, task) for student in students for task in tasks]
    return {pair: record(*pair) for pair in pairs}


def record_of(student: int, task: Task) -> Record:
    return records_of([task], [student])[student, task]


def _attempts(
    tasks: dict[int, Task], deadlines: Deadlines, students: Students, generation: int | None
) -> dict[tuple[int, int], list[Attempt]]:
    """`tasks` are by problem id, and the result by user id and problem id."""
    judgements = Judgement.objects.in_force()
    if generation is not None:
        judgements = Judgement.objects.filter(generation=generation)
    judgements = _of(
        students, judgements.filter(submission__problem__in=tasks), "submission__student"
    )
    # Parsing a term's timestamps would take most of the time, and only late ones matter.
    maybe_late = [
        When(submission__problem=pk, submission__created__gt=due, then="submission__created")
        for pk, task in tasks.items()
        if (due := deadlines.earliest(task))
    ]
    rows = judgements.order_by("submission__created", "submission_id").values_list(
        "submission__student_id",
        "submission__problem_id",
        "submission_id",
        Case(*maybe_late, output_field=DateTimeField()),
        "points",
        "partial_points",
        "submission__void",
    )
    found = defaultdict(list)
    for student, problem, submission, sent, whole, partial, void in rows.iterator(2000):
        score = partial if tasks[problem].partial else whole
        found[student, problem].append(Attempt(submission, score, sent, void is not None))
    return found


def _of(students: Students, rows: QuerySet[Row], column: str = "student") -> QuerySet[Row]:
    return rows if students is None else rows.filter(**{f"{column}__in": students})
