"""What stands above the computed grade. It belongs to no result, so it outlives a rejudge."""

from django.db import models
from django.utils import timezone

from checker.web.grades.rules import Basis, Grade, PinnedGrade
from checker.web.models.accounts import User
from checker.web.models.assignments import HandColumn
from checker.web.models.problems import Problem
from checker.web.models.submissions import Submission


class Decision(models.Model):
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    by_instructor = models.BooleanField(default=True)  # by the author's role at the time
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


class Reinstatement(models.Model):
    """An instructor has let a void submission count again."""

    submission = models.OneToOneField(Submission, models.CASCADE, related_name="reinstatement")


class Withdrawal(models.Model):
    """An instructor has taken away a mark or an extension, so no assistant may give it again."""

    student = models.ForeignKey(User, models.CASCADE, related_name="withdrawals")
    problem = models.ForeignKey(Problem, models.CASCADE, null=True, related_name="withdrawals")
    column = models.ForeignKey(HandColumn, models.CASCADE, null=True, related_name="withdrawals")
    kind = models.CharField(max_length=30)  # a Change.Kind


class Comment(Decision):
    WHOLE = 0  # the line of a comment on the whole program

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="comments")
    file = models.TextField()  # as the submission's page names it
    line = models.PositiveIntegerField()

    class Meta:
        ordering = ("submission_id", "file", "line", "id")


class Review(models.Model):
    """Staff have read this submission. It says nothing of the student's others."""

    submission = models.OneToOneField(Submission, models.CASCADE, related_name="review")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)


class Pin(models.Model):
    """A grade that an earlier release gave, and that today's rules may not. Upgrades make these."""

    class Awaits(models.TextChoices):
        """What must be done to the problem's results before the new grade is known."""

        NOTHING = ""
        RESCORE = "rescore"
        REJUDGE = "rejudge"

    student = models.ForeignKey(User, models.CASCADE, related_name="pins")
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="pins")
    grade = models.JSONField(null=True)  # a Grade's fields; null if there was no grade
    last_submission = models.BigIntegerField()  # that had a result at the upgrade
    awaits = models.CharField(max_length=10, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("problem", "student"), name="one_pin"),)

    @property
    def pinned(self) -> PinnedGrade:
        grade = Grade(**self.grade | {"basis": Basis(self.grade["basis"])}) if self.grade else None
        return PinnedGrade(grade, self.last_submission)
