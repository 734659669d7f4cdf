"""What staff decide by hand. None of it belongs to a result, so it outlives a rejudge."""

from django.db import models
from django.utils import timezone

from checker.web.models.accounts import User
from checker.web.models.assignments import HandColumn
from checker.web.models.problems import Problem
from checker.web.models.submissions import Submission


class Decision(models.Model):
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    text = models.TextField(blank=True)  # the reason or the comment, which the student sees

    class Meta:
        abstract = True


class Mark(Decision):
    """A grade on a problem, in place of the computed one; or a grade in a column."""

    student = models.ForeignKey(User, models.CASCADE, related_name="marks")
    problem = models.ForeignKey(Problem, models.CASCADE, null=True, related_name="marks")
    column = models.ForeignKey(HandColumn, models.CASCADE, null=True, related_name="marks")
    points = models.FloatField()  # out of 100, or out of the column's maximum

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("problem", "student"), name="one_problem_mark"),
            models.UniqueConstraint(fields=("column", "student"), name="one_column_mark"),
        )


class Void(Decision):
    """The submission earns nothing."""

    submission = models.OneToOneField(Submission, models.CASCADE, related_name="void")


class Comment(Decision):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="comments")
    file = models.TextField()  # as the submission's page names it
    line = models.PositiveIntegerField()

    class Meta:
        ordering = ("submission_id", "file", "line", "id")
