"""Students' judged submissions, with all that the grading rules need to know of them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db.models import Case, DateTimeField, When

from checker.web.grades.deadlines import Deadlines
from checker.web.grades.grade import Basis, Grade, earned
from checker.web.models import Judgement, Task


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
