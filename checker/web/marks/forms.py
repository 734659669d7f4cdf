"""The forms for what staff decide by hand."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from django import forms
from django.db.models import Max
from django.utils.translation import gettext_lazy

from checker.errors import InputError
from checker.judge.points import FULL
from checker.web import limits
from checker.web.marks.decisions import Given
from checker.web.models import HandColumn, Mark, Membership
from checker.web.pages.editing import EditForm
from sokol_i18n import _


def cleaned(form: forms.Form) -> dict[str, Any]:
    """For a form that a browser has checked already, and that has no page to return to."""
    if form.is_valid():
        return form.cleaned_data
    faults = (f"{field.label}: {error}" for field in form for error in field.errors)
    raise InputError(" ".join(faults))


class ReasonForm(forms.Form):
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=limits.COMMENT_CHARACTERS)


class PointsField(forms.FloatField):
    def prepare_value(self, value: Any) -> Any:
        return f"{value:.15g}" if isinstance(value, float) else value


class GradeForm(EditForm, forms.Form):
    points = PointsField(label=gettext_lazy("Points"), min_value=0, max_value=FULL)
    reason = forms.CharField(
        label=gettext_lazy("Reason, which the student sees"), max_length=limits.COMMENT_CHARACTERS
    )

    def __init__(self, mark: Mark | None, data: Any = None) -> None:
        initial = {"points": mark.points, "reason": mark.text} if mark else {}
        super().__init__(data, initial=initial, auto_id=False)


class CommentForm(forms.Form):
    file = forms.ChoiceField(label=gettext_lazy("File"))
    line = forms.IntegerField(label=gettext_lazy("Line"), min_value=1)
    text = forms.CharField(label=gettext_lazy("Comment"), max_length=limits.COMMENT_CHARACTERS)

    def __init__(self, files: Mapping[str, Sequence[str]], *args: Any) -> None:
        super().__init__(*args)
        self._files = files
        file: Any = self.fields["file"]
        file.choices = [(name, name) for name in files]

    def clean_line(self) -> int:
        line, lines = self.cleaned_data["line"], self._files.get(self.cleaned_data.get("file", ""))
        if lines is not None and line > len(lines):
            raise forms.ValidationError(_("The file ends at line {n}.").format(n=len(lines)))
        return int(line)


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
