"""The terms on which one student's work on one problem is graded."""

from functools import cached_property

from checker.web.final.entrants import entrants
from checker.web.final.rule import Entrant
from checker.web.grades.records import Deadlines
from checker.web.grades.rules import earned
from checker.web.models import Judgement, Submission, Task, Void


class StudentTerms:
    """For one page, whose parts all ask. Each fact is read once, and only if it is needed."""

    def __init__(self, submission: Submission) -> None:
        self._student, self._problem = submission.student_id, submission.problem

    @cached_property
    def task(self) -> Task | None:
        task = Task.objects.filter(problem=self._problem).select_related("assignment__course")
        if found := task.first():
            found.problem = self._problem
        return found

    @cached_property
    def deadlines(self) -> Deadlines:
        return Deadlines([self.task] if self.task else [], [self._student])

    @cached_property
    def entrant(self) -> Entrant | None:
        if not self.task:
            return None
        return entrants(self.task, [self._student], self.deadlines).get(self._student)

    @cached_property
    def void_reasons(self) -> dict[int, str]:
        voids = Void.objects.filter(submission__student=self._student)
        return dict(voids.values_list("submission", "text"))

    def points(self, submission: Submission, judgement: Judgement) -> tuple[float | None, int]:
        """After the late penalty, which is the second value."""
        if submission.pk in self.void_reasons:
            return 0, 0
        task = self.task
        penalty = self.deadlines.penalty(self._student, task, submission.created) if task else 0
        raw = judgement.partial_points if task and task.partial else judgement.points
        full_marks_at = task.full_marks_at if task else None
        return None if raw is None else earned(raw, penalty, full_marks_at), penalty
