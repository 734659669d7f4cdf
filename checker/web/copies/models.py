from django.db import models
from django.utils import timezone

from checker.web.models import Problem, Submission, User


class CopyReport(models.Model):
    """What the last search for copies found. It can always be made again."""

    problem = models.OneToOneField(Problem, models.CASCADE, related_name="copies")
    created = models.DateTimeField(default=timezone.now)
    reached = models.BigIntegerField(default=0)  # the problem's newest judgement at that time
    # Each is [a submission's id, another's id or a published file's name, share, by_results].
    links = models.JSONField(default=list)
    codes = models.JSONField(default=dict)  # the `code_digest` of the course's own, by their ids
    failure = models.TextField(blank=True)

    @property
    def submissions(self) -> set[int]:
        return {end for link in self.links for end in link[:2] if isinstance(end, int)}


class Dismissal(models.Model):
    """Staff found nothing wrong with this program, nor so with the same code sent again."""

    submission = models.OneToOneField(Submission, models.CASCADE, related_name="+")
    code = models.CharField(max_length=64, db_index=True)  # its `code_digest`
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    by_instructor = models.BooleanField()


class HandedOut(models.Model):
    """Code that the class was given, so that sharing it is no sign of copying."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="handed_out")
    filename = models.CharField(max_length=100)
    source = models.BinaryField()  # as `pack` made it

    class Meta:
        ordering = ("id",)
