"""Form fields that several pages use."""

import zoneinfo
from datetime import datetime
from functools import cache
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from sokol_i18n import _

YEARS = range(2000, 3000)


class MomentField(forms.DateTimeField):
    """A date and time by the course's clock."""

    def __init__(self, **options: Any) -> None:
        options["widget"] = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
        super().__init__(**options)

    def validate(self, value: datetime | None) -> None:
        """A browser takes 27 as the year 0027, and the calendar's ends have no time in UTC."""
        super().validate(value)
        if value and value.year not in YEARS:
            message = _("Give a year from {first} to {last}, not {year}.")
            raise ValidationError(message.format(first=YEARS[0], last=YEARS[-1], year=value.year))

    def has_changed(self, initial: datetime | None, data: Any) -> bool:
        """The widget drops the seconds, which is no change."""
        return super().has_changed(initial and initial.replace(second=0, microsecond=0), data)


class PointsField(forms.FloatField):
    def prepare_value(self, value: Any) -> Any:
        return f"{value:.15g}" if isinstance(value, float) else value


@cache
def time_zones() -> list[tuple[str, str]]:
    return [(name, name) for name in sorted(zoneinfo.available_timezones())]
