"""The forms for a course and for its members."""

import re
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy

from checker.web.models import Course, Role, User
from checker.web.pages.fields import YEARS, time_zones
from sokol_i18n import _


class CourseForm(forms.ModelForm[Course]):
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


class MemberForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Full name"), max_length=200, required=False)
    email = forms.EmailField(label=gettext_lazy("Email"), max_length=254, required=False)
    role = forms.ChoiceField(label=gettext_lazy("Role"), choices=Role.choices)
    groups = forms.CharField(
        label=gettext_lazy("Groups"),
        help_text=gettext_lazy("With commas between them. An assistant sees only these."),
        max_length=2000,
        required=False,
    )
    active = forms.BooleanField(
        label=gettext_lazy("In the course"),
        help_text=gettext_lazy("Clear this for someone who left. Their work and grades are kept."),
        required=False,
    )

    def clean_groups(self) -> list[str]:
        names = (" ".join(name.split()) for name in re.split("[,;]", self.cleaned_data["groups"]))
        return [name for name in names if name]


class NewMemberForm(MemberForm):
    login = forms.CharField(label=gettext_lazy("Login"), max_length=150)
    active = None  # type: ignore[assignment]
    field_order = ("login",)

    def clean_login(self) -> str:
        login = User.normalize_username(self.cleaned_data["login"])
        User._meta.get_field("username").run_validators(login)
        return login
