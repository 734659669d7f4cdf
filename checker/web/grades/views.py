"""The gradebook, as a page and as a spreadsheet."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render

from checker.judge.points import rounded
from checker.web.copies.reading import flagged_count
from checker.web.copies.searching import search_if_due
from checker.web.courses.access import course_page, students_for
from checker.web.courses.changes import record
from checker.web.final.entrants import stalled_tests
from checker.web.grades.changes import changing_grades, moves
from checker.web.grades.gradebook import (
    gradebook,
    item_grades,
    joined,
    notes_on,
    sorted_rows,
    tasks_of,
)
from checker.web.grades.overview import overviews
from checker.web.grades.rules import Basis
from checker.web.models import Change, Course, Job, Membership, Role, Submission
from checker.web.pages.downloads import csv_response
from checker.web.pages.lists import matching, number, page_of
from checker.web.regrading.previews import judge_errors
from checker.web.regrading.views import move_rows
from checker.web.work.queue import live_nodes
from sokol_i18n import _

CELL_CHARACTERS = 30_000  # Excel takes a little more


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
        "groups": course.groups.all() if member.is_instructor else member.groups.all(),
        "waiting": waiting.count(),
        "failed": judge_errors(course)
        .filter(submission__student__in=students_for(member).values("user"))
        .count(),
        "flagged": flagged_count(member),
        "stalled": stalled_tests(course),
        "old_points": course.problems.filter(live__old_points=True),
        "wrongly_linear": course.problems.filter(live__wrongly_linear=True),
        "nodes": list(live_nodes()),
    }
    return render(request, "web/grades/gradebook.html", context)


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
    context = {
        "overviews": overviews(tasks_of(member.course), students),
        "groups": member.course.groups.all() if member.is_instructor else member.groups.all(),
    }
    return render(request, "web/grades/overview.html", context)


@course_page(Role.INSTRUCTOR)
def clock_days(request: HttpRequest, member: Membership) -> HttpResponse:
    """Previews and applies counting late days by the course's clock."""
    course = member.course
    if request.method == "POST":
        with changing_grades(course, member.user, Change.Kind.CLOCK_DAYS):
            Course.objects.filter(pk=course.pk).update(days_of_24_hours=False)
            record(course, member.user, Change.Kind.CLOCK_DAYS)
        messages.success(request, _("The change is applied."))
        return redirect(course.url("gradebook"))
    tasks = tasks_of(course)
    before = item_grades(tasks)
    for task in tasks:
        task.assignment.course.days_of_24_hours = False
    shown = page_of(request, moves(before, item_grades(tasks)))
    why = [_("The late days are counted differently.")]
    context = {"page": shown, "moves": move_rows(course, list(shown), dict.fromkeys(shown, why))}
    return render(request, "web/grades/clock_days.html", context)
