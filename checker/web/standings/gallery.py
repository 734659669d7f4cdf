"""Which pictures classmates may see of one another's work, and from when."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone

from checker.course.outcome import WITH_SOURCE
from checker.judge.pictures import Picture as Drawing
from checker.judge.result import Verdict
from checker.package.model import Problem
from checker.report.html import data_url, picture_view
from checker.web.models import Judgement, Picture, Task
from checker.web.standings.board import Row
from checker.web.submissions.results import image_bytes


def is_open(task: Task, deadline: datetime | None) -> bool:
    """From the viewer's own deadline. Its cases carry no points, so late work can copy none."""
    ended = deadline is not None and deadline < timezone.now()
    return task.gallery_open or ended or task.assignment.course.archived is not None


def cases_of(problem: Problem) -> dict[str, str]:
    """Their labels, by name."""
    return {case.name: case.label for case in problem.open_cases or problem.samples}


def pictures_of(rows: Sequence[Row], case: str) -> dict[int, str]:
    """By submission, and only of accepted answers: a picture of a wrong one may quote any text.

    They are data URLs, since a request for each would be most of the work of serving a full hall.
    """
    judged = Judgement.objects.in_force().filter(submission__in=[row.submission for row in rows])
    drawn = Picture.objects.filter(judgement__in=judged, case=case)
    found: dict[int, str] = {}
    for picture in drawn.exclude(name__startswith=WITH_SOURCE).select_related("judgement", "image"):
        judgement = picture.judgement
        assert judgement
        if judgement.submission_id in found or picture_view(picture.pk, case, picture.name).chart:
            continue
        if any(each.name == case and each.verdict is Verdict.AC for each in judgement.result.cases):
            drawing = Drawing(case, picture.name, image_bytes(picture))
            found[judgement.submission_id] = data_url(drawing)
    return found
