"""The queue and its workers. `checker.web.work` explains them."""

from django.db import models
from django.utils import timezone

from checker.web.models.accounts import User
from checker.web.models.final import FinalSet
from checker.web.models.problems import Package
from checker.web.models.results import Rejudge
from checker.web.models.submissions import Submission, Trial


class Job(models.Model):
    class Kind(models.TextChoices):
        SUBMISSION = "submission"  # judge it; with a rejudge, for that preview
        TRIAL = "trial"
        EARLY = "early"  # a trial on the samples, for a submission that waits in a long queue
        PACKAGE = "package"  # give it private cases, and verify it
        PREVIEW = "preview"  # go through the submissions of a rejudge
        COPIES = "copies"  # search the submissions to a package's problem for copies
        FINAL_SET = "final set"  # make the cases of a final test from a package
        FINAL_RUN = "final run"  # run a submission on them
        CLEANUP = "cleanup"  # delete the results that a closed rejudge left unused

    # These run only a package's own programs, can take minutes, and hold no slot.
    PACKAGE_KINDS = (Kind.PACKAGE, Kind.FINAL_SET)

    kind = models.CharField(max_length=20, default=Kind.SUBMISSION)
    student = models.ForeignKey(User, models.CASCADE, null=True, related_name="jobs")  # who waits
    submission = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="jobs")
    trial = models.ForeignKey(Trial, models.CASCADE, null=True, related_name="jobs")
    rejudge = models.ForeignKey(Rejudge, models.CASCADE, null=True, related_name="jobs")
    package = models.ForeignKey(Package, models.CASCADE, null=True, related_name="jobs")
    final_set = models.ForeignKey(FinalSet, models.CASCADE, null=True, related_name="jobs")
    background = models.BooleanField(default=False)  # waits for all other work
    turn = models.DateTimeField(default=timezone.now)
    attempts = models.IntegerField(default=0)
    holder = models.CharField(max_length=32, blank=True)
    held_until = models.DateTimeField(null=True)
    progress = models.JSONField(default=list)  # [name, verdict] of each finished sample

    class Meta:
        ordering = ("background", "turn", "id")
        indexes = (
            models.Index(fields=("background", "turn", "id")),
            models.Index(fields=("kind",)),
        )


class Node(models.Model):
    """A running `sokol worker`."""

    class Trouble(models.TextChoices):
        SANDBOX = "no sandbox"
        DISK = "disk full"

    name = models.CharField(max_length=300, primary_key=True)
    seen = models.DateTimeField()
    slots = models.IntegerField(default=1)
    trouble = models.CharField(max_length=20, blank=True)  # why it takes no jobs
    details = models.JSONField(default=dict)  # the same in words, by language


class Setting(models.Model):
    """Something that all of a server's processes must agree on."""

    name = models.CharField(max_length=50, primary_key=True)
    value = models.TextField()
