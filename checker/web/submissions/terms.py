"""The terms on which one student's work on one problem is graded."""

from functools import cached_property

from checker.web.grades.records import record_of
from checker.web.grades.rules import Record, earned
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
    def record(self) -> Record:
        return record_of(self._student, self.task) if self.task else Record()

    @cached_property
    def void_reasons(self) -> dict[int, str]:
        voids = Void.objects.filter(submission__student=self._student)
        return dict(voids.values_list("submission", "text"))

    def points(self, submission: Submission, judgement: Judgement) -> tuple[float | None, int]:
        """After the late penalty, which is the second value."""
        if submission.pk in self.void_reasons:
            return 0, 0
        own = self.record
        pinned = own.pin.grade if own.pin else None
        is_pinned = pinned and pinned.submission == submission.pk
        penalty = pinned.penalty if pinned and is_pinned else own.penalty(submission.created)
        raw = judgement.partial_points if self.task and self.task.partial else judgement.points
        return None if raw is None else earned(raw, penalty, own.full_marks_at), penalty
