"""The final test. `checker.web.final` explains it."""

from datetime import datetime

from django.db import models

from checker.judge.result import Result
from checker.web.grades.rules import Entry, GivenUp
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
    students_choice = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="+")
    instructors_choice = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="+")
    # The rest is an `Entry`, which the scheduler stores once the student's deadline has passed.
    entered = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="+")
    deadline = models.DateTimeField(null=True)
    closed = models.DateTimeField(null=True)
    seen = models.BigIntegerField(default=0)
    binding = models.BooleanField(default=False)
    given_up = models.JSONField(default=list)

    ENTRY_FIELDS = ("entered", "deadline", "closed", "seen", "binding", "given_up")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("problem", "student"), name="one_final_entry"),
        )

    @classmethod
    def of(cls, problem: Problem, student: int, entry: Entry) -> "FinalEntry":
        return cls(
            problem=problem,
            student_id=student,
            entered_id=entry.submission,
            deadline=entry.deadline,
            closed=entry.closed,
            seen=entry.seen,
            binding=entry.binding,
            given_up=[(old, new, deadline.isoformat()) for old, new, deadline in entry.given_up],
        )

    @property
    def entry(self) -> Entry | None:
        if not (self.entered_id and self.deadline and self.closed):
            return None
        given_up = (GivenUp(old, new, datetime.fromisoformat(at)) for old, new, at in self.given_up)
        return Entry(
            self.entered_id, self.deadline, self.closed, self.seen, self.binding, tuple(given_up)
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
