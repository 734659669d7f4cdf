"""The list of a course's possible copies, and one group of them side by side."""

from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from checker.course.similarity import wording
from checker.course.similarity.groups import starter_programs
from checker.package.catalogue import spelling
from checker.web.copies.models import CopyReport
from checker.web.copies.reading import groups_for, is_own, private_entries, programs_of
from checker.web.copies.searching import PAUSE, search_if_due
from checker.web.courses.access import course_page, students_for
from checker.web.models import Membership, Role
from checker.web.pages.lists import number, page_of
from checker.web.problems.package_store import problem_of


@course_page(Role.ASSISTANT)
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    # A page that is waiting for one search must not begin the next, or a busy class never ends it.
    pause = PAUSE if "HX-Request" in request.headers else timedelta()
    searching = search_if_due(member.course, pause)
    reports = CopyReport.objects.filter(problem__course=member.course).select_related("problem")
    problems = [
        (report, [(wording.title(g), g.members[-1].key) for g in groups_for(member, report)])
        for report in reports.order_by("problem__name")
    ]
    values = {"problems": problems, "searching": searching, "caution": wording.caution()}
    return render(request, "copies/index.html", values)


@course_page(Role.ASSISTANT)
def group(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    """The group whose last member is the submission `of`."""
    reports = CopyReport.objects.filter(problem__course=member.course)
    report = get_object_or_404(reports, problem__name=spelling(name))
    problem, wanted = report.problem, number(request, "of")
    found = next((g for g in groups_for(member, report) if g.members[-1].key == wanted), None)
    if found is None or problem.live is None:
        raise Http404
    own = set(students_for(member).values_list("user", flat=True))
    # Every page compares a few with the likeliest source.
    page = page_of(request, found.members[1:], wording.MOST_SHOWN - 1)
    shown = [found.members[0], *page]
    starters = starter_programs(problem_of(problem.live))
    programs, private = programs_of(member, problem, shown), private_entries(member, shown)
    values = {
        "problem": problem,
        "title": wording.title(found),
        "caution": wording.caution(),
        "page": page,
        "rows": [
            (
                entry,
                is_own(entry, own),
                wording.standing(found, entry),
                wording.similar_to(found, entry),
            )
            for entry in shown
        ],
        "columns": wording.side_by_side(found, starters, programs, private),
        "has_excerpts": member.is_instructor and bool(private),
    }
    return render(request, "copies/group.html", values)
