"""Submissions, their results, and the queue."""

from django.db import models
from django.utils import timezone
from pydantic import TypeAdapter

from checker.judge.result import Result
from checker.web.models.people import User
from checker.web.models.problems import Package, Problem

RESULT = TypeAdapter(Result)


class Submission(models.Model):
    student = models.ForeignKey(User, models.PROTECT, related_name="submissions")
    problem = models.ForeignKey(Problem, models.PROTECT, related_name="submissions")
    filename = models.CharField(max_length=100)
    source = models.BinaryField()
    created = models.DateTimeField(default=timezone.now)
    key = models.CharField(max_length=64, blank=True)  # the client's, to make resending harmless

    class Meta:
        ordering = ("-id",)
        indexes = (
            models.Index(fields=("student", "created")),
            models.Index(fields=("problem", "student", "created")),  # all that grades read
        )


class Rejudge(models.Model):
    """A trial of every submission on a package. It changes nothing until it is applied."""

    problem = models.OneToOneField(Problem, models.CASCADE, related_name="rejudge")
    package = models.ForeignKey(Package, models.CASCADE)


class Judgement(models.Model):
    """A submission's result or, while it belongs to a rejudge, what that would become."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="judgements")
    # Nearly always null. With a whole index, SQLite would go through it to find anyone's results.
    rejudge = models.ForeignKey(
        Rejudge, models.CASCADE, null=True, related_name="judgements", db_index=False
    )
    package = models.ForeignKey(Package, models.PROTECT)
    created = models.DateTimeField(default=timezone.now)
    verdict = models.CharField(max_length=3)
    # Under either rule, so that a task can change its rule and the gradebook need not read `data`.
    points = models.FloatField()
    partial_points = models.FloatField()
    data = models.JSONField()  # the whole Result, secrets and raw costs included

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("submission",), condition=models.Q(rejudge=None), name="one_result"
            ),
            models.UniqueConstraint(fields=("submission", "rejudge"), name="one_trial"),
        )
        indexes = (
            models.Index(
                fields=("rejudge",), condition=models.Q(rejudge__isnull=False), name="trials"
            ),
            models.Index(fields=("verdict", "rejudge")),
        )

    @property
    def result(self) -> Result:
        return RESULT.validate_python(self.data)


class Picture(models.Model):
    """Drawn only for cases that are open to students."""

    judgement = models.ForeignKey(Judgement, models.CASCADE, related_name="pictures")
    case = models.CharField(max_length=300)
    name = models.CharField(max_length=300)
    data = models.BinaryField()


class Job(models.Model):
    """A submission to judge or a package to verify. It is deleted as its outcome is stored."""

    submission = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="jobs")
    rejudge = models.ForeignKey(Rejudge, models.CASCADE, null=True, related_name="jobs")
    package = models.ForeignKey(Package, models.CASCADE, null=True, related_name="jobs")
    background = models.BooleanField(default=False)  # waits for all other work
    turn = models.DateTimeField(default=timezone.now)
    attempts = models.IntegerField(default=0)
    holder = models.CharField(max_length=32, blank=True)
    held_until = models.DateTimeField(null=True)
    progress = models.JSONField(default=list)  # [name, verdict] of each finished case

    class Meta:
        ordering = ("background", "turn", "id")
        indexes = (models.Index(fields=("background", "turn", "id")),)


class Node(models.Model):
    """A running `sokol worker`."""

    name = models.CharField(max_length=300, primary_key=True)
    seen = models.DateTimeField()
    trouble = models.TextField(blank=True)
