"""What a student sees of the problems: the course's front page, and each problem's pages."""

import secrets
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from checker.errors import InputError
from checker.report.escape import visible
from checker.report.statement.assemble import editorial_files, libraries_text, statement_files
from checker.web.courses.access import course_page, problems_for, submissions_for, visible_problem
from checker.web.grades.gradebook import item_grades, standings
from checker.web.models import Attachment, Comment, HandColumn, Membership, Package, Problem, Role
from checker.web.pages.middleware import LANGUAGE_NAMES, arrival, wanted_language
from checker.web.pages.responses import file_response
from checker.web.problems.adding import is_bundled
from checker.web.problems.package_store import handout_of, problem_of, text_of
from checker.web.submissions import editor, intake
from checker.web.submissions.views import history_rows
from sokol_i18n import LANGUAGES, language
from sokol_i18n.comments import in_readers_language

RECENT = 8


@course_page(Role.STUDENT)
def problem(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    found = visible_problem(member, name)
    error, status = None, 200
    if request.method == "POST":
        editor.keep_draft(request, member.user, found)
        try:
            upload, key = editor.upload_from(request), request.POST.get("key", "")
            stored = intake.submit(member.user, found, upload, key, arrival(request))
            return redirect("submission", stored.pk)
        except InputError as refusal:
            error, status = str(refusal), 429 if isinstance(refusal, intake.TooMany) else 400
    context = {"error": error, "key": secrets.token_hex(16), **_page(request, member, found)}
    return render(request, "web/problems/problem.html", context, status=status)


def _page(request: HttpRequest, member: Membership, problem: Problem) -> dict[str, Any]:
    package = problem.live
    assert package
    written = list(statement_files(problem_of(package)))
    code = next((c for c in (wanted_language(request), language(), *written) if c in written), "")
    own = submissions_for(member).filter(student=member.user, problem=problem)
    return {
        "problem": problem,
        "package": package,
        "title": problem.title(code),
        "statement": text_of(package, code) if code else "",
        "statement_language": code,
        "libraries": libraries_text(problem_of(package)),  # for a PDF, which lacks them
        # The site's own switch has the others.
        "other_languages": [(c, LANGUAGE_NAMES.get(c, c)) for c in written if c not in LANGUAGES],
        "attachments": package.attachments.order_by("name").values_list("name", flat=True),
        "standing": standings(member.user, [problem.task])[0] if hasattr(problem, "task") else None,
        "has_editorial": _has_editorial(member, problem),
        "has_handout": _has_handout(problem, member.is_staff),
        "students_have_handout": _has_handout(problem, is_staff=False),
        "rows": history_rows(list(own[:RECENT])),
        "editor": editor.editor_for(member.user, problem),
    }


@course_page(Role.STUDENT)
def editorial(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    found = visible_problem(member, name)
    if not (found.live and _has_editorial(member, found)):
        raise Http404
    html = text_of(found.live, language(), editorial=True)
    context = {"problem": found, "title": found.title(), "html": html}
    return render(request, "web/problems/editorial.html", context)


def _has_editorial(member: Membership, problem: Problem) -> bool:
    released = hasattr(problem, "task") and problem.task.editorial_released
    if not (problem.live and (released or member.is_staff)):
        return False
    return any(path.suffix != ".pdf" for path in editorial_files(problem_of(problem.live)).values())


@course_page(Role.STUDENT)
def handout(request: HttpRequest, member: Membership, name: str) -> HttpResponseBase:
    found = visible_problem(member, name)
    if not (found.live and _has_handout(found, member.is_staff)):
        raise Http404
    return file_response(f"{found.name}.zip", handout_of(found.live))


def _has_handout(problem: Problem, is_staff: bool) -> bool:
    """It holds the validator, which may give the solution away. A bundled one is public anyway."""
    if not (problem.live and problem_of(problem.live).samples):
        return False
    released = hasattr(problem, "task") and problem.task.handout_released
    return is_staff or released or is_bundled(problem.live)


@course_page(Role.STUDENT)
def attachment(request: HttpRequest, member: Membership, name: str, file: str) -> HttpResponseBase:
    package = visible_problem(member, name).live_id
    found = get_object_or_404(Attachment, package=package, name=visible(file))  # no NUL in a query
    if found.name.startswith("starter/"):
        return file_response(found.name, in_readers_language(found.name, bytes(found.data)))
    return file_response(found.name, found.data)


def front_page(request: HttpRequest, member: Membership) -> HttpResponse:
    assigned = problems_for(member).exclude(task=None).order_by("task__id")
    columns = HandColumn.objects.filter(assignment__course=member.course)
    if not member.is_staff:
        columns = columns.filter(assignment__opens__lte=timezone.now())
    comments = Comment.objects.filter(submission__student=member.user).order_by("pk")
    last_commented = dict(comments.values_list("submission__problem", "submission"))
    marks = item_grades(list(columns), [member.user_id])
    tasks = [
        (standing, last_commented.get(standing.task.problem_id))
        for standing in standings(member.user, [problem.task for problem in assigned])
    ]
    by_hand = [(column, marks.get((member.user_id, column.key))) for column in columns]
    assignments = []
    for each in member.course.assignments.all():
        own_tasks = [row for row in tasks if row[0].task.assignment_id == each.pk]
        own_columns = [row for row in by_hand if row[0].assignment_id == each.pk]
        if own_tasks or own_columns:
            assignments.append((each, own_tasks, own_columns))
    opened = member.course.problems.filter(task__assignment__opens__lte=timezone.now())
    coming = opened.filter(live=None, packages__state=Package.State.CHECKING).exists()
    context = {"assignments": assignments, "coming": coming}
    return render(request, "web/problems/list.html", context)
