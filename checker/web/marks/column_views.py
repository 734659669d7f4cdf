"""Columns marked by hand: adding one, and filling it in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from checker.web.courses.access import course_page, students_for
from checker.web.courses.changes import locked, record
from checker.web.grades.changes import changing_grades
from checker.web.grades.previews import previewed
from checker.web.marks.decisions import set_marks
from checker.web.marks.forms import ColumnForm, MarkRow
from checker.web.models import Change, HandColumn, Membership, Role
from checker.web.pages.lists import matching, page_of
from sokol_i18n import _

Kind = Change.Kind
PAGE_ROWS = 100  # each sends four fields, and Django takes a thousand


def _column(member: Membership, pk: int) -> HandColumn:
    return get_object_or_404(HandColumn, pk=pk, assignment__course=member.course)


@course_page(Role.INSTRUCTOR)
@previewed
def add(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    assignment = get_object_or_404(member.course.assignments, pk=pk)
    return _edit(request, member, HandColumn(assignment=assignment))


@course_page(Role.INSTRUCTOR)
@previewed
def edit(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    return _edit(request, member, _column(member, pk))


def _edit(request: HttpRequest, member: Membership, column: HandColumn) -> HttpResponse:
    before = _described(column) if column.pk else None
    form = ColumnForm(request.POST or None, instance=column)
    if not form.is_valid():
        return render(request, "web/marks/edit_column.html", {"form": form, "column": column})
    course, assignment = member.course, column.assignment
    with changing_grades(course, member.user, Kind.COLUMN, assignment=assignment):
        form.save()
        record(course, member.user, Kind.COLUMN, before, _described(column), subject=assignment)
    return redirect(course.url("column", column.pk))


@course_page(Role.INSTRUCTOR)
@require_POST
@previewed
def delete(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    course, column = member.course, _column(member, pk)
    with changing_grades(course, member.user, Kind.COLUMN, assignment=column.assignment):
        record(course, member.user, Kind.COLUMN, _described(column), subject=column.assignment)
        column.delete()
    return redirect(course.url("assignments"))


def _described(column: HandColumn) -> str:
    return f"{column.title} /{column.out_of:g} ×{column.weight:g}"


@course_page(Role.ASSISTANT)
@locked
def fill_in(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    column, sent = _column(member, pk), request.POST or None
    students = matching(request, students_for(member))
    page = page_of(request, students, PAGE_ROWS)
    # The list may have changed since the page was shown, so the form says whom it had.
    shown = [s for s in students if f"{s.user_id}-points" in sent] if sent else list(page)
    marks = {mark.student_id: mark for mark in column.marks.all()}
    rows = [(s, MarkRow(member, column, s.user_id, marks.get(s.user_id), sent)) for s in shown]
    if sent and all(row.is_valid() for _student, row in rows):
        set_marks(member, column, {row.student: row.given for _s, row in rows if row.has_changed()})
        messages.success(request, _("Saved."))
        return redirect(request.get_full_path())
    context = {
        "column": column,
        "page": page,
        "rows": rows,
        "refused": bool(sent),
        "groups": member.course.groups.all() if member.is_instructor else member.groups.all(),
    }
    return render(request, "web/marks/column.html", context)
