"""The gradebook, as a page and as a spreadsheet, and the pages of progress."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from checker.judge.points import rounded
from checker.web.copies.flags import flagged_count
from checker.web.copies.searching import search_if_due
from checker.web.courses.access import course_page, groups_for, students_for, submissions_for
from checker.web.final.schedule import stalled_tests
from checker.web.grades import pins
from checker.web.grades.changes import Move
from checker.web.grades.gradebook import (
    gradebook,
    joined,
    notes_on,
    sorted_rows,
    tasks_among,
)
from checker.web.grades.overview import overviews
from checker.web.grades.previews import move_rows
from checker.web.grades.progress import progress_of
from checker.web.grades.rules import Basis
from checker.web.models import Course, Job, Membership, Pin, Role, Submission
from checker.web.pages.lists import matching, number, page_of
from checker.web.pages.responses import csv_response
from checker.web.regrading.previews import judge_errors
from checker.web.submissions.results import ungraded
from checker.web.work.queue import live_nodes
from sokol_i18n import _

CELL_CHARACTERS = 30_000  # Excel takes a little more
NAMED_PINS = 10  # on the gradebook's own page


@course_page(Role.ASSISTANT)
def page(request: HttpRequest, member: Membership) -> HttpResponse:
    course, students = member.course, students_for(member)
    if task := number(request, "not_started"):
        started = Submission.objects.filter(problem__task=task).values("student")
        students = students.filter(active=True).exclude(user__in=started)
    book = gradebook(course, matching(request, students))
    order = request.GET.get("sort", "name")
    shown = page_of(request, sorted_rows(book.rows, order))
    rows = [
        (row, [([row.grades[i.key] for i in own], row.totals[a.pk]) for a, own in book.assignments])
        for row in shown
    ]
    search_if_due(course)
    waiting = Job.objects.filter(submission__problem__course=course, rejudge=None)
    context = {
        "book": book,
        "page": shown,
        "rows": rows,
        "order": order,
        "groups": groups_for(member),
        "waiting": waiting.count(),
        "failed": judge_errors(course)
        .filter(submission__student__in=students_for(member).values("user"))
        .count(),
        "ungraded": ungraded(submissions_for(member).exclude(student=member.user_id)).count(),
        "flagged": flagged_count(member),
        "stalled": stalled_tests(course),
        "nodes": list(live_nodes()),
    }
    if member.is_instructor:
        context |= _pin_notices(course)
    return render(request, "web/grades/gradebook.html", context)


def _pin_notices(course: Course) -> dict[str, Any]:
    offered = pins.offered(course)
    awaiting = course.problems.select_related("live").distinct()
    return {
        "pinned": len(offered),
        "pinned_rows": move_rows(course, dict.fromkeys(offered[:NAMED_PINS], ())),
        "to_rescore": awaiting.filter(pins__awaits=Pin.Awaits.RESCORE),
        "to_rejudge": awaiting.filter(pins__awaits=Pin.Awaits.REJUDGE),
    }


@course_page(Role.ASSISTANT)
def export(request: HttpRequest, member: Membership) -> HttpResponseBase:
    book = gradebook(member.course, matching(request, students_for(member)))
    header = ["login", "name", "email", "group", *map(str, book.items), "total"]
    header += [f"total: {assignment}" for assignment, _items in book.assignments]
    header += ["status", "provisional", "notes"]
    notes = notes_on(book.items, book.grades)
    rows = [
        [
            *(row.member.login, row.member.name, row.member.email),
            ", ".join(row.member.group_names),
            *(rounded(grade.points) if grade else None for grade in row.grades.values()),
            rounded(row.total),
            *(total and rounded(total) for total in row.totals.values()),
            "" if row.member.active else "left",
            " ".join(
                str(item)
                for item in book.items
                if (grade := row.grades[item.key]) and grade.basis is Basis.PROVISIONAL
            ),
            joined(notes.get(row.member.user_id, []), CELL_CHARACTERS),
        ]
        for row in book.rows
    ]
    return csv_response(request, "gradebook.csv", header, rows)


@course_page(Role.ASSISTANT)
def overview(request: HttpRequest, member: Membership) -> HttpResponse:
    students = matching(request, students_for(member).filter(active=True))
    found = progress_of(member.course, [each.user_id for each in students])
    tasks = tasks_among([part.item for part in found.parts])
    context = {
        "progress": found,
        "overviews": overviews(tasks, students, found.grades),
        "groups": groups_for(member),
    }
    return render(request, "web/grades/overview.html", context)


@course_page(Role.STUDENT)
def own_progress(request: HttpRequest, member: Membership) -> HttpResponse:
    if member.is_staff:
        return redirect(member.course.url("overview"))
    return _progress_page(request, member)


@course_page(Role.ASSISTANT)
def student_progress(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    return _progress_page(request, get_object_or_404(students_for(member), user=pk))


def _progress_page(request: HttpRequest, student: Membership) -> HttpResponse:
    context = {"student": student, "progress": progress_of(student.course, [student.user_id])}
    return render(request, "web/grades/progress.html", context)


@course_page(Role.INSTRUCTOR)
def new_rules(request: HttpRequest, member: Membership) -> HttpResponse:
    """Previews and applies today's rules where an upgrade has pinned a grade."""
    course = member.course
    if request.method == "POST":
        pins.apply(member)
        messages.success(request, _("The change is applied."))
        return redirect(course.url("gradebook"))
    shown = page_of(request, pins.offered(course))
    context = {"page": shown, "moves": move_rows(course, {move: _why(move) for move in shown})}
    return render(request, "web/grades/new_rules.html", context)


def _why(move: Move) -> list[str]:
    old, new, reasons = move.old, move.new, []
    if old and new and old.basis is Basis.BY_HAND:
        return [_("A grade set by hand hides the change.")]
    if old and new and old.submission != new.submission:
        words = _("Submission {new} counts in place of {old}.")
        reasons.append(words.format(old=old.submission, new=new.submission))
    elif old and new and old.penalty != new.penalty:
        reasons.append(_("The late days are counted differently."))
    if new and new.basis is Basis.PROVISIONAL:
        reasons.append(_("These are its term points. Its final run will give the grade."))
    return reasons
