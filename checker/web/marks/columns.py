"""Columns marked by hand: adding one, and filling it in."""

from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from checker.web import limits
from checker.web.courses.access import course_page, groups_for, students_for
from checker.web.courses.changes import locked, record
from checker.web.grades.changes import changing_grades
from checker.web.grades.previews import previewed
from checker.web.marks.decisions import Given, set_marks
from checker.web.models import Change, HandColumn, Mark, Membership, Role
from checker.web.pages.editing import EditForm, PointsField
from checker.web.pages.lists import matching, page_of
from sokol_i18n import _

Kind = Change.Kind
PAGE_ROWS = 100  # each sends four fields, and Django takes a thousand


class ColumnForm(EditForm, forms.ModelForm[HandColumn]):
    class Meta:
        model = HandColumn
        fields = ("title", "out_of", "weight")
        labels: ClassVar = {
            "title": gettext_lazy("Title"),
            "out_of": gettext_lazy("Marked out of"),
            "weight": gettext_lazy("Weight"),
        }
        help_texts: ClassVar = {
            "out_of": gettext_lazy("The gradebook shows every column out of 100."),
            "weight": gettext_lazy("A problem's usual weight is 1."),
        }

    def clean_title(self) -> str:
        others = self.instance.assignment.columns.exclude(pk=self.instance.pk)
        if others.filter(title=self.cleaned_data["title"]).exists():
            raise forms.ValidationError(_("The assignment already has a column with this title."))
        return str(self.cleaned_data["title"])

    def clean_out_of(self) -> float:
        marks = Mark.objects.filter(column=self.instance.pk or 0)
        highest = marks.aggregate(highest=Max("points"))["highest"] or 0
        if self.cleaned_data["out_of"] < highest:
            message = _("A student already has {points:g} here. Change that mark first.")
            raise forms.ValidationError(message.format(points=highest))
        return float(self.cleaned_data["out_of"])


class MarkRow(EditForm, forms.Form):
    """One student's mark in a column."""

    points = PointsField(required=False, min_value=0)
    text = forms.CharField(required=False, max_length=limits.COMMENT_CHARACTERS)

    def __init__(
        self, by: Membership, column: HandColumn, student: int, mark: Mark | None, data: Any
    ) -> None:
        initial = {"points": mark.points, "text": mark.text} if mark else {}
        super().__init__(data, initial=initial, prefix=str(student))
        self.student, self._out_of = student, column.out_of
        self._overrules = bool(mark and mark.by_instructor and not by.is_instructor)
        self.fields["points"].widget.attrs |= {"max": column.out_of, "aria-label": _("Points")}
        self.fields["text"].widget.attrs["aria-label"] = _("Comment")

    def clean(self) -> None:
        points = self.cleaned_data.get("points")
        if self._overrules and self.has_changed():
            message = _("An instructor decided this, so only an instructor can change it.")
            self.add_error(self.changed_data[0], message)
        elif points is not None and points > self._out_of:
            self.add_error("points", _("The most is {points:g}.").format(points=self._out_of))
        elif points is None and "text" in self.changed_data and self.cleaned_data.get("text"):
            self.add_error("text", _("A comment needs a mark beside it."))

    @property
    def given(self) -> Given:
        points = self.cleaned_data["points"]
        return points, "" if points is None else self.cleaned_data["text"]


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
        "groups": groups_for(member),
    }
    return render(request, "web/marks/column.html", context)
