"""The final test. `checker.web.final` explains it."""

from django.db import models

from checker.judge.result import Result
from checker.web.models.accounts import User
from checker.web.models.problems import Archive, Package, Problem
from checker.web.models.results import unpacked
from checker.web.models.submissions import Submission


class FinalSet(models.Model):
    """The fresh cases. Versions of a package that differ only in wording share one set."""

    package = models.ForeignKey(Package, models.CASCADE, related_name="+")  # that it is made from
    salt = models.CharField(max_length=64)
    archive = models.ForeignKey(Archive, models.PROTECT, null=True)  # null until it is made
    case_count = models.IntegerField(default=0)  # of those that carry points
    scale = models.JSONField(null=True)  # from scores to points
    failure = models.TextField(blank=True)  # why it could not be made


class FinalEntry(models.Model):
    """Which of a student's submissions takes the final test."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="final_entries")
    student = models.ForeignKey(User, models.CASCADE, related_name="final_entries")
    chosen = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="+")
    allowed = models.BooleanField(default=False)  # an instructor chose it, so it may be late
    # Set when the student's deadline has passed, and binding for as long as that is their deadline.
    entered = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="+")
    deadline = models.DateTimeField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("problem", "student"), name="one_final_entry"),
        )


class FinalResult(models.Model):
    """A submission runs on a set once. While it is unfinished, `data` has the cases so far."""

    final_set = models.ForeignKey(FinalSet, models.CASCADE, related_name="results")
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="final_results")
    finished = models.BooleanField(default=False)
    points = models.FloatField(null=True)  # null in a finished one: the judge failed
    seconds = models.FloatField(default=0)  # for which it has held a worker's slot
    data = models.BinaryField()  # the packed Result

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("final_set", "submission"), name="one_final_result"),
        )

    @property
    def result(self) -> Result:
        return unpacked(self.data)
