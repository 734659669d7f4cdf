from django.db import models
from django.utils import timezone

from checker.web.models import Problem


class CopyReport(models.Model):
    """What the last search for copies found. It can always be made again."""

    problem = models.OneToOneField(Problem, models.CASCADE, related_name="copies")
    created = models.DateTimeField(default=timezone.now)
    reached = models.BigIntegerField(default=0)  # the problem's newest judgement at that time
    # Each is [a submission's id, another's id or a published file's name, share, by_results].
    links = models.JSONField(default=list)
    flagged = models.JSONField(default=list)  # the ids of the course's users who are in a link
    failure = models.TextField(blank=True)
