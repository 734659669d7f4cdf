"""The standings and the gallery. Staff get the same names and pictures as the class does."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from checker.errors import InputError
from checker.package import model
from checker.web.courses.access import course_page, problems_for, visible_problem
from checker.web.courses.changes import record
from checker.web.models import Change, Membership, Role, Task
from checker.web.problems.package_store import problem_of
from checker.web.standings import gallery
from checker.web.standings.board import Board, board_of, forget_boards, with_rungs
from checker.web.standings.pseudonyms import pseudonym
from sokol_i18n import _

MOST_ROWS = 500  # a student further down still gets their own place
PICTURES_ON_A_PAGE = 12


@course_page(Role.STUDENT)
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    scored = problems_for(member).filter(live__scoring=True).exclude(task=None)
    context = {"problems": scored.order_by("task__assignment__opens", "task__id")}
    return render(request, "web/standings/index.html", context)


@course_page(Role.STUDENT)
def table(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    task, package = _subject(member, name)
    board = board_of(task)
    context = _page(request, member, task, board)
    is_final = bool(board.final) and "term" not in request.GET
    rows = board.final if is_final else board.term
    alias, deadline = context["alias"], context["deadline"]
    version = f"{board.version}-{int(deadline.timestamp()) if deadline else 0}"
    if request.headers.get("Sokol-Seen") == version:
        return HttpResponse(status=204)
    context |= {
        "is_final": is_final,
        "version": version,
        "seconds_left": deadline and int((deadline - timezone.now()).total_seconds()),
        "own": next((row for row in rows if row.alias == alias), None),
        "pseudonym": "" if alias is None else pseudonym(alias),
        # Called only if the template has not cached these rows.
        "lines": lambda: with_rungs(rows[:MOST_ROWS], package.settings.score),
        "left_out": len(rows[MOST_ROWS:]),
    }
    polling = request.htmx  # type: ignore[attr-defined]
    return render(request, f"web/standings/{'live' if polling else 'table'}.html", context)


@course_page(Role.STUDENT)
def pictures(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    task, package = _subject(member, name)
    board, cases = board_of(task), gallery.cases_of(package)
    context = _page(request, member, task, board)
    context["deadline"] = board.deadlines.get(member.user_id, board.class_deadline)
    context["is_open"] = gallery.is_open(task, context["deadline"])
    if context["is_open"] and cases:
        case = request.GET["case"] if request.GET.get("case") in cases else next(iter(cases))
        rows = board.final or board.term
        page = Paginator(rows, PICTURES_ON_A_PAGE).get_page(request.GET.get("page"))
        found = gallery.pictures_of(list(page), case)
        tiles = [(row, found.get(row.submission)) for row in page]
        context |= {"cases": cases, "case": cases[case], "page": page, "tiles": tiles}
    return render(request, "web/standings/gallery.html", context)


@course_page(Role.STUDENT, when_archived=True)
@require_POST
def show_own_name(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    task = _subject(member, name)[0]
    Membership.objects.filter(pk=member.pk).update(shows_name=request.POST.get("shown") == "yes")
    tasks = Task.objects.filter(assignment__course=member.course_id)
    forget_boards(list(tasks.values_list("pk", flat=True)))
    return redirect(member.course.url("standings", task.problem.name))


@course_page(Role.INSTRUCTOR)
@require_POST
def show_to_class(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    task = _subject(member, name)[0]
    for kind in (Change.Kind.NAMES_SHOWN, Change.Kind.GALLERY_OPEN):
        shown = request.POST.get(kind) == "yes"
        if kind in request.POST and shown != getattr(task, kind):
            Task.objects.filter(pk=task.pk).update(**{kind.value: shown})
            record(member.course, member.user, kind, not shown, shown, subject=task)
    forget_boards([task.pk])
    page = "gallery" if Change.Kind.GALLERY_OPEN in request.POST else "standings"
    return redirect(member.course.url(page, task.problem.name))


def _subject(member: Membership, name: str) -> tuple[Task, model.Problem]:
    problem = visible_problem(member, name)
    if not (problem.live and problem.live.scoring):
        raise Http404
    if not hasattr(problem, "task"):
        raise InputError(_("A problem has standings once it is in an assignment. Add it to one."))
    problem.live.problem = problem  # saves each poll a query
    return problem.task, problem_of(problem.live)


def _page(request: HttpRequest, member: Membership, task: Task, board: Board) -> dict[str, Any]:
    """On a projector, nothing tells who is signed in."""
    hall = "hall" in request.GET
    alias = None if hall else board.aliases.get(member.user_id)
    return {
        "task": task,
        "title": task.problem.title(),
        "board": board,
        "hall": hall,
        "alias": alias,
        "deadline": board.class_deadline if alias is None else board.deadlines[member.user_id],
    }
