"""What a student sees of the problems."""

import secrets
from bisect import bisect_right
from pathlib import PurePosixPath
from typing import Any

from django.db.models import Count, Max
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from checker.errors import InputError
from checker.package.catalogue import spelling
from checker.report.escape import visible
from checker.web import intake
from checker.web.access import problems_for, submissions_for, visitor
from checker.web.grades import standing
from checker.web.models import Attachment, Judgement, Problem, User
from checker.web.views.downloads import file_response
from checker.web.views.lists import page_of
from checker.web.views.submissions import LANGUAGE_COOKIE, history_rows, reading_language

LANGUAGE_NAMES = {"en": "English", "ru": "Русский", "kk": "Қазақша"}
RECENT = 8


def home(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    set_problems = problems_for(user).exclude(task=None)
    ordered = set_problems.order_by("task__assignment__opens", "task__assignment", "task__id")
    language = reading_language(request)
    rows = [
        {
            "standing": row,
            "assignment": row.task.assignment,
            "title": row.task.problem.title(language),
        }
        for row in standing(user, [problem.task for problem in ordered])
    ]
    return render(request, "web/home.html", {"rows": rows})


def problem(request: HttpRequest, name: str) -> HttpResponse:
    found = _visible(request, name)
    error, status = None, 200
    if request.method == "POST":
        try:
            return redirect("submission", _submit(request, found))
        except InputError as refusal:
            error, status = str(refusal), 429 if isinstance(refusal, intake.TooMany) else 400
    context = {"error": error, "key": secrets.token_hex(16), **_described(request, found)}
    response = render(request, "web/problem.html", context, status=status)
    if request.GET.get("lang") == context["language"]:
        response.set_cookie(LANGUAGE_COOKIE, request.GET["lang"], 365 * 24 * 3600, samesite="Lax")
    return response


def _submit(request: HttpRequest, problem: Problem) -> int:
    if file := request.FILES.get("file"):
        filename, source = file.name or "", file.read()
    else:
        filename = "main" + request.POST.get("extension", "")
        source = request.POST.get("code", "").replace("\r\n", "\n").encode()
    return intake.submit(
        visitor(request), problem, filename, source, request.POST.get("key", "")
    ).pk


def _described(request: HttpRequest, problem: Problem) -> dict[str, Any]:
    user, package = visitor(request), problem.live
    assert package
    written = sorted(package.statements.values_list("language", flat=True))
    language = next((code for code in (reading_language(request), *written) if code in written), "")
    recent = list(submissions_for(user).filter(student=user, problem=problem)[:RECENT])
    return {
        "problem": problem,
        "package": package,
        "title": problem.title(language),
        "language": language,
        "languages": [(code, LANGUAGE_NAMES.get(code, code)) for code in written],
        "statement": package.statements.filter(language=language).first(),
        "attachments": package.attachments.order_by("name").values_list("name", flat=True),
        "standing": standing(user, [problem.task])[0] if hasattr(problem, "task") else None,
        "choices": [(each.extensions[0], each.title) for each in package.accepted_languages],
        "extension": request.POST.get("extension")
        or (PurePosixPath(recent[0].filename).suffix if recent else ""),
        "rows": history_rows(recent),
    }


def attachment(request: HttpRequest, name: str, file: str) -> HttpResponseBase:
    package = _visible(request, name).live_id
    found = get_object_or_404(Attachment, package=package, name=visible(file))  # no NUL in a query
    return file_response(found.name, found.data)


def leaderboard(request: HttpRequest, name: str) -> HttpResponse:
    found = _visible(request, name)
    if not (found.live and found.live.scoring):
        raise Http404
    judged = Judgement.objects.filter(
        rejudge=None, submission__problem=found, submission__student__in=User.objects.students()
    )
    leaders = list(
        judged.values_list("submission__student", "submission__student__name")
        .annotate(best=Max("points"), tries=Count("id"))
        .filter(best__gt=0)
        .order_by("-best", "submission__student__name", "submission__student")
    )
    scores = sorted(round(best, 2) for _, _, best, _ in leaders)
    rows = [
        {
            "rank": len(scores) - bisect_right(scores, round(best, 2)) + 1,
            "name": full_name or f"Student {pk}",  # a login may be an address or an ID
            "own": pk == request.user.pk,
            "score": best,
            "tries": tries,
        }
        for pk, full_name, best, tries in leaders
    ]
    context = {
        "problem": found,
        "title": found.title(reading_language(request)),
        "page": page_of(request, rows, 100),
        "own": next((row for row in rows if row["own"]), None),
    }
    return render(request, "web/leaderboard.html", context)


def _visible(request: HttpRequest, name: str) -> Problem:
    return get_object_or_404(problems_for(visitor(request)), name=spelling(name))
