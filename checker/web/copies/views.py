"""A course's possible copies, with only the names and code that a member of staff may see."""

import re
from collections.abc import Sequence
from datetime import timedelta

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from checker.course.similarity import wording
from checker.course.similarity.groups import published_entries
from checker.course.similarity.model import Entry, Origin
from checker.errors import InputError
from checker.package.catalogue import spelling
from checker.package.model import Program
from checker.submission.read import read_upload
from checker.submission.submitted import pack
from checker.web.copies.flags import NO_CODE, Flag, flags_by_group, set_dismissed
from checker.web.copies.models import CopyReport, HandedOut
from checker.web.copies.searching import PAUSE, entry_of, given_code, search_if_due
from checker.web.courses.access import (
    course_page,
    memberships,
    problems_for,
    students_for,
    visible_problem,
)
from checker.web.courses.changes import locked
from checker.web.models import Membership, Problem, Role, Submission
from checker.web.pages.lists import number, page_of
from checker.web.pages.responses import back_or
from checker.web.problems.package_store import problem_of
from checker.web.submissions.files import PROGRAMS
from sandbox.languages import language_of
from sokol_i18n import _


@course_page(Role.ASSISTANT)
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    # A page that is waiting for one search must not begin the next, or a busy class never ends it.
    pause = PAUSE if "HX-Request" in request.headers else timedelta()
    searching = search_if_due(member.course, pause)
    reports = CopyReport.objects.filter(problem__course=member.course)
    found = []
    for report in reports.select_related("problem__live").order_by("problem__name"):
        groups = sorted(flags_by_group(member, report), key=_all_dismissed)
        rows = [(wording.title(g[0].group), g[0].entry.key, _all_dismissed(g)) for g in groups]
        found.append((report, rows))
    handed_out = HandedOut.objects.filter(problem__course=member.course).defer("source")
    values = {
        "reports": found,
        "searching": searching,
        "caution": wording.caution(),
        "problems": problems_for(member),
        "handed_out": handed_out.select_related("problem__live"),
    }
    return render(request, "copies/index.html", values)


def _all_dismissed(flags: Sequence[Flag]) -> bool:
    return all(flag.dismissed for flag in flags)


@course_page(Role.ASSISTANT)
def group(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    """The group that has the submission `of`."""
    reports = CopyReport.objects.filter(problem__course=member.course)
    report = get_object_or_404(reports, problem__name=spelling(name))
    problem, wanted = report.problem, number(request, "of")
    groups = flags_by_group(member, report)
    flags = next((g for g in groups if any(wanted in flag.submissions for flag in g)), None)
    if flags is None or problem.live is None:
        raise Http404
    found, own = flags[0].group, {flag.entry: flag for flag in flags}
    # Every page compares a few with the likeliest source.
    page = page_of(request, found.members[1:], wording.MOST_SHOWN - 1)
    shown = [found.members[0], *page]
    programs = _programs(problem, shown, [e for e in shown if member.is_instructor or e in own])
    private = _private_entries(member, shown)
    values = {
        "problem": problem,
        "title": wording.title(found),
        "caution": wording.caution(),
        "page": page,
        "rows": [
            (each, own.get(each), wording.standing(found, each), wording.similar_to(found, each))
            for each in shown
        ],
        "submissions": [pk for flag in flags for pk in flag.submissions],
        "dismissed": _all_dismissed(flags),
        "here": request.get_full_path(),
        "columns": wording.side_by_side(found, given_code(problem.live), programs, private),
        "has_excerpts": member.is_instructor and bool(private),
    }
    return render(request, "copies/group.html", values)


@course_page(Role.ASSISTANT)
@require_POST
def dismiss(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    """The form names the submissions that it showed, since a group may have grown meanwhile."""
    named = set(map(int, re.findall(r"[0-9]{1,18}", request.POST.get("submissions", ""))))
    own = visible_problem(member, name).submissions.prefetch_related(PROGRAMS)
    own = own.filter(pk__in=named, student__in=students_for(member).values("user"))
    if len(own) != len(named):
        raise Http404
    set_dismissed(member, own, dismissed="restore" not in request.POST)
    return back_or(request, member.course.url("copies"))


@course_page(Role.INSTRUCTOR)
@require_POST
@locked
def hand_out(request: HttpRequest, member: Membership) -> HttpResponse:
    """Adds files to the code that was handed out for a problem, or removes one."""
    if pk := number(request, "remove"):
        found = get_object_or_404(HandedOut, pk=pk, problem__course=member.course)
        problem = found.problem
        found.delete()
    elif "problem" in request.POST and (files := request.FILES.getlist("file")):
        problem = visible_problem(member, request.POST["problem"])
        for file in files:
            program = read_upload(file.name or "", file.read())
            if not any(language_of(name) and code.strip() for name, code in program.files.items()):
                message = _("{name} holds no program. Choose a source file, a notebook or a zip.")
                raise InputError(message.format(name=file.name))
            filename, source = pack(program)
            problem.handed_out.get_or_create(filename=filename, source=source)
    else:
        raise InputError(_("Choose a problem and a file."))
    CopyReport.objects.filter(problem=problem).update(reached=0)  # which makes a search due
    messages.success(request, _("Saved."))
    return redirect(member.course.url("copies"))


def _private_entries(member: Membership, entries: Sequence[Entry]) -> list[Entry]:
    """Those from a course that the member does not teach, and for an assistant, a package's."""
    taught = memberships(member.user).filter(role=Role.INSTRUCTOR).values("course")
    outside = [entry for entry in entries if entry.origin is Origin.OTHER_COURSE]
    theirs = Submission.objects.filter(pk__in=[entry.key for entry in outside])
    keys = set(theirs.filter(problem__course__in=taught).values_list("pk", flat=True))
    kept = [entry for entry in entries if entry.is_published and not member.is_instructor]
    return kept + [entry for entry in outside if entry.key not in keys]


def _programs(
    problem: Problem, entries: Sequence[Entry], readable: Sequence[Entry]
) -> dict[Entry, Program]:
    """With the code of the `readable` ones, and of published solutions."""
    assert problem.live
    shown = [entry for entry in readable if not entry.is_published]
    sources = Submission.objects.in_bulk([entry.key for entry in shown])
    programs = {entry: entry_of(sources[entry.key], entry.origin).program for entry in shown}
    if wanted := {entry.name: entry for entry in entries if entry.is_published}:
        published = published_entries(problem_of(problem.live))
        programs |= {wanted[each.name]: each.program for each in published if each.name in wanted}
    return {entry: programs.get(entry, NO_CODE) for entry in entries}
