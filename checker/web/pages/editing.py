"""Shared fields, and forms that save only what their author changed and undo no other edit.

A form carries the values that it was shown with. A field that its author left alone keeps whatever
is stored by then. One that both they and a colleague changed is refused; sent again, it is saved.
"""

import json
import zoneinfo
from collections.abc import Mapping
from datetime import date, datetime
from functools import cache, cached_property
from typing import Any

from django import forms
from django.forms.boundfield import BoundField

from sokol_i18n import _

YEARS = range(2000, 3000)


def _clash(stored: object) -> str:
    message = _(
        "Someone changed this to “{value}” while your page was open. Save again to replace it."
    )
    return message.format(value="—" if stored in ("", None) else stored)


class EditForm(forms.BaseForm):
    """Goes before `Form` or `ModelForm`. Its `initial` or instance must be read under the lock."""

    data: Any  # a QueryDict, if it is bound

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        is_new = isinstance(self, forms.BaseModelForm) and self.instance._state.adding
        for field in self.fields.values():
            field.show_hidden_initial = not is_new

    @cached_property
    def changed_data(self) -> list[str]:
        """The fields that the author changed, to something other than what is stored."""
        return [
            bound.name
            for bound in self
            if bound.field.has_changed(bound.initial, bound.data) and self._was_edited(bound)
        ]

    @cached_property
    def changed_by_others(self) -> list[str]:
        """The fields whose stored values are no longer those that the author saw."""
        return [name for name, shown in self._shown.items() if shown != _stored(self[name])]

    def full_clean(self) -> None:
        untouched = [name for name in self._shown if name not in self.changed_data]
        for name in untouched:
            self.fields[name].disabled = True  # so Django cleans the stored value, not the one sent
        super().full_clean()
        for name in untouched:
            self.fields[name].disabled = False
        if self.changed_by_others:  # in case the page is shown again, it is brought up to date
            self.data = self.data.copy()
        for bound in (self[name] for name in self.changed_by_others):
            self.data.setlist(bound.html_initial_name, _stored(bound))
            if bound.name in untouched:
                self.data.setlist(bound.html_name, _stored(bound))
            else:
                self.add_error(bound.name, _clash(", ".join(_stored(bound))))

    @cached_property
    def _shown(self) -> dict[str, list[str]]:
        """By field. Empty if the request does not say, as a script's may not."""
        carried = [b for b in self if b.field.show_hidden_initial and not b.field.disabled]
        if not any(bound.html_initial_name in self.data for bound in carried):
            return {}
        return {
            bound.name: sorted(self.data.getlist(bound.html_initial_name))
            or ([] if _takes_several(bound) else [""])
            for bound in carried
        }

    def _was_edited(self, bound: BoundField) -> bool:
        if bound.name not in self._shown:
            return True
        shown = self._shown[bound.name]
        try:
            before = bound.field.to_python(shown if _takes_several(bound) else shown[0])
        except forms.ValidationError:
            return True
        return bound.field.has_changed(before, bound.data)


def _takes_several(bound: BoundField) -> bool:
    return getattr(bound.field.widget, "allow_multiple_selected", False)


def _stored(bound: BoundField) -> list[str]:
    """As the hidden inputs carry it."""
    prepared = bound.field.prepare_value(bound.initial)
    if _takes_several(bound):
        return sorted(map(str, prepared or ()))
    return ["" if prepared is None else str(prepared)]


class RowForm(forms.Form):
    """Sets one of the rows that its page lists, such as an extension, adding or replacing it."""

    data: Any
    shown = forms.JSONField(required=False, widget=forms.HiddenInput)

    def __init__(self, rows: Mapping[str, str], data: Any = None) -> None:
        """`rows` has what is stored, as the page words it, by any key."""
        super().__init__(data, initial={"shown": rows})
        self._rows = rows

    def refuse_if_changed(self, field: str, *keys: str) -> None:
        shown = self.cleaned_data.get("shown")
        if not isinstance(shown, dict):
            return
        for key in keys:
            if shown.get(key) != self._rows.get(key):
                self.add_error(field, _clash(self._rows.get(key)))
                self.data = self.data.copy()
                self.data["shown"] = json.dumps(self._rows)


def check_year(day: date) -> None:
    """A browser takes 27 as the year 0027, and the calendar's ends have no time in UTC."""
    if day.year not in YEARS:
        message = _("Give a year from {first} to {last}, not {year}.")
        raise forms.ValidationError(message.format(first=YEARS[0], last=YEARS[-1], year=day.year))


class DayField(forms.DateField):
    def __init__(self, **options: Any) -> None:
        widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
        super().__init__(widget=widget, validators=[check_year], **options)


class MomentField(forms.DateTimeField):
    """A date and time by the course's clock."""

    def __init__(self, **options: Any) -> None:
        options["widget"] = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
        super().__init__(**options)

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        if value:
            check_year(value)

    def has_changed(self, initial: datetime | None, data: Any) -> bool:
        """The widget drops the seconds, which is no change."""
        return super().has_changed(initial and initial.replace(second=0, microsecond=0), data)


class PointsField(forms.FloatField):
    def prepare_value(self, value: Any) -> Any:
        return f"{value:.15g}" if isinstance(value, float) else value


@cache
def time_zones() -> list[tuple[str, str]]:
    return [(name, name) for name in sorted(zoneinfo.available_timezones())]
