"""Submissions: the history, and one as it is judged."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render

from checker.package.catalogue import spelling
from checker.web.access import submissions_for, visitor
from checker.web.feedback import view_of
from checker.web.models import Judgement, Picture, Submission, Task
from checker.web.views.downloads import file_response
from checker.web.views.lists import page_of

LANGUAGE_COOKIE = "sokol_language"


def reading_language(request: HttpRequest) -> str:
    """Of statements and hints: the one last chosen, or else the browser's."""
    browser = request.headers.get("Accept-Language", "en")[:2]
    return request.GET.get("lang") or request.COOKIES.get(LANGUAGE_COOKIE) or browser


def history(request: HttpRequest) -> HttpResponse:
    found = submissions_for(visitor(request))
    if problem := spelling(request.GET.get("problem", "")):
        found = found.filter(problem__name=problem)
    if (student := request.GET.get("student", "")[:18]).isdecimal():
        found = found.filter(student=int(student))
    if verdict := spelling(request.GET.get("verdict", "")).upper():
        found = found.filter(judgements__verdict=verdict, judgements__rejudge=None)
    page = page_of(request, found, 50)
    return render(request, "web/history.html", {"page": page, "rows": history_rows(list(page))})


def history_rows(submissions: Sequence[Submission]) -> list[dict[str, Any]]:
    """With points before any late penalty."""
    partial = set(Task.objects.filter(partial=True).values_list("problem", flat=True))
    judgements = Judgement.objects.filter(rejudge=None, submission__in=submissions).defer("data")
    judged = {judgement.submission_id: judgement for judgement in judgements}
    rows = []
    for submission in submissions:
        row: dict[str, Any] = {"submission": submission, "verdict": None, "points": None}
        if judgement := judged.get(submission.pk):
            by_case = submission.problem_id in partial
            row["verdict"] = judgement.verdict
            row["points"] = judgement.partial_points if by_case else judgement.points
        rows.append(row)
    return rows


def submission(request: HttpRequest, pk: int) -> HttpResponse:
    found = _visible(request, pk)
    language = reading_language(request)
    view = view_of(found, visitor(request), language)
    context: dict[str, Any] = {
        "view": view,
        "unfinished": range(view.case_count - len(view.cases)),
        "scored": any(case.score is not None for case in view.cases),
        "costs": any(case.objective is not None for case in view.cases),
    }
    if request.htmx:  # type: ignore[attr-defined]
        return render(request, "web/result.html", context)
    context |= {
        "submission": found,
        "title": found.problem.title(language),
        "source": bytes(found.source).decode("utf-8-sig", errors="replace"),
    }
    return render(request, "web/submission.html", context)


def source(request: HttpRequest, pk: int) -> HttpResponseBase:
    found = _visible(request, pk)
    return file_response(found.filename, found.source)


def picture(request: HttpRequest, pk: int) -> HttpResponseBase:
    own = submissions_for(visitor(request))
    found = get_object_or_404(
        Picture, pk=pk, judgement__rejudge=None, judgement__submission__in=own
    )
    return file_response(found.name, found.data, inline=True)


def _visible(request: HttpRequest, pk: int) -> Submission:
    return get_object_or_404(submissions_for(visitor(request)), pk=pk)
