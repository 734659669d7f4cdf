"""The forms for a course."""

from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy

from checker.web.models import Course
from checker.web.pages.editing import EditForm
from checker.web.pages.fields import YEARS, time_zones
from sokol_i18n import _


class CourseForm(EditForm, forms.ModelForm[Course]):
    time_zone = forms.ChoiceField(choices=time_zones, label=gettext_lazy("Time zone"))

    class Meta:
        model = Course
        fields = ("title", "slug", "time_zone")
        labels: ClassVar = {"title": gettext_lazy("Title"), "slug": gettext_lazy("Short name")}
        help_texts: ClassVar = {"slug": gettext_lazy("For addresses, such as anneal-2027.")}
        error_messages: ClassVar = {
            "slug": {"unique": gettext_lazy("Another course has this name.")}
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["slug"].disabled = bool(self.instance.pk)  # links depend on it

    def clean_slug(self) -> str:
        return str(self.cleaned_data["slug"]).lower()


class CopyForm(CourseForm):
    starts = forms.DateField(
        label=gettext_lazy("The first assignment opens on"),
        help_text=gettext_lazy("All other dates move by as many days."),
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )

    def clean_starts(self) -> Any:
        if (starts := self.cleaned_data["starts"]).year not in YEARS:
            message = _("Give a year from {first} to {last}, not {year}.")
            raise forms.ValidationError(
                message.format(first=YEARS[0], last=YEARS[-1], year=starts.year)
            )
        return starts
