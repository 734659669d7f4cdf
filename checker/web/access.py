"""What a signed-in person may see. To them, the rest does not exist."""

from typing import cast

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from checker.web.models import Problem, Submission, User


def visitor(request: HttpRequest) -> User:
    return cast(User, request.user)


def problems_for(user: User) -> QuerySet[Problem]:
    live = Problem.objects.exclude(live=None).select_related("live", "task__assignment")
    return live if user.is_staff else live.filter(task__assignment__opens__lte=timezone.now())


def submissions_for(user: User) -> QuerySet[Submission]:
    every = Submission.objects.select_related("student", "problem__live").defer("source")
    return every if user.is_staff else every.filter(student=user)
