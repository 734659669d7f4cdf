"""A course's possible copies, with only the names and code that a member of staff may see."""

from collections.abc import Sequence
from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from checker.course.similarity import wording
from checker.course.similarity.groups import grouped, published_entries, starter_programs
from checker.course.similarity.model import CopyGroup, Entry, Link, Origin
from checker.package.catalogue import spelling
from checker.package.model import Program
from checker.web.copies.models import CopyReport
from checker.web.copies.searching import PAUSE, entry_of, search_if_due
from checker.web.courses.access import course_page, memberships, students_for
from checker.web.models import Membership, Problem, Role, Submission
from checker.web.pages.lists import number, page_of
from checker.web.problems.package_store import problem_of
from sokol_i18n import _

NO_CODE = Program("", {})


@course_page(Role.ASSISTANT)
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    # A page that is waiting for one search must not begin the next, or a busy class never ends it.
    pause = PAUSE if "HX-Request" in request.headers else timedelta()
    searching = search_if_due(member.course, pause)
    reports = CopyReport.objects.filter(problem__course=member.course).select_related("problem")
    problems = [
        (report, [(wording.title(g), g.members[-1].key) for g in copy_groups(member, report)])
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
    found = next((g for g in copy_groups(member, report) if g.members[-1].key == wanted), None)
    if found is None or problem.live is None:
        raise Http404
    own = _own_students(member)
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


def copy_groups(member: Membership, report: CopyReport) -> list[CopyGroup]:
    """Those with one of the member's own students. Their programs are empty: see `programs_of`."""
    ids = {end for link in report.links for end in link[:2] if isinstance(end, int)}
    found = Submission.objects.filter(pk__in=ids).order_by("created", "pk")
    own = _own_students(member)
    taught = {m.course_id: m.course for m in memberships(member.user).filter(role=Role.INSTRUCTOR)}
    entries: dict[int | str, Entry] = {}
    earliest: dict[tuple[int, int], Entry] = {}  # a student stands once in a group
    for each in found.select_related("problem__course").defer("source"):
        course = each.problem.course
        if course == member.course:
            origin = Origin.CLASS
            name = (
                member.course.name_of(each.student_id)
                if each.student_id in own
                else _("another group's student")
            )
        else:
            origin = Origin.OTHER_COURSE
            name = (
                f"{taught[course.pk].name_of(each.student_id)}, {course}"
                if course.pk in taught
                else _("another course")
            )
        when = timezone.localtime(each.created)
        entry = Entry(name, NO_CODE, origin, each.student_id, when, key=each.pk)
        entries[each.pk] = earliest.setdefault((course.pk, each.student_id), entry)
    for name in sorted({link[1] for link in report.links if isinstance(link[1], str)}):
        entries[name] = Entry(name, NO_CODE, Origin.PUBLISHED)
    links = [
        Link(entries[a], entries[b], *rest)
        for a, b, *rest in report.links
        if {a, b} <= entries.keys()
    ]
    return [group for group in grouped(links) if any(is_own(e, own) for e in group.members)]


def flagged_count(member: Membership) -> int:
    """How many of the member's own students are in some group."""
    reports = CopyReport.objects.filter(problem__course=member.course)
    flagged = {user for users in reports.values_list("flagged", flat=True) for user in users}
    return len(flagged & _own_students(member))


def _own_students(member: Membership) -> set[int]:
    return set(students_for(member).values_list("user", flat=True))


def is_own(entry: Entry, students: set[int]) -> bool:
    return entry.origin is Origin.CLASS and entry.author in students


def private_entries(member: Membership, entries: Sequence[Entry]) -> list[Entry]:
    """Those from a course that the member does not teach."""
    taught = memberships(member.user).filter(role=Role.INSTRUCTOR).values("course")
    outside = [entry for entry in entries if entry.origin is Origin.OTHER_COURSE]
    theirs = Submission.objects.filter(pk__in=[entry.key for entry in outside])
    keys = set(theirs.filter(problem__course__in=taught).values_list("pk", flat=True))
    return [entry for entry in outside if entry.key not in keys]


def programs_of(
    member: Membership, problem: Problem, entries: Sequence[Entry]
) -> dict[Entry, Program]:
    """An assistant gets the code of their own students, and of published solutions."""
    assert problem.live
    own = _own_students(member)
    shown = [e for e in entries if not e.is_published and (member.is_instructor or is_own(e, own))]
    sources = Submission.objects.in_bulk([entry.key for entry in shown])
    programs = {entry: entry_of(sources[entry.key], entry.origin).program for entry in shown}
    if wanted := {entry.name: entry for entry in entries if entry.is_published}:
        published = published_entries(problem_of(problem.live))
        programs |= {wanted[each.name]: each.program for each in published if each.name in wanted}
    return {entry: programs.get(entry, NO_CODE) for entry in entries}
