"""Filters that every template has."""

from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from checker.judge.result import Verdict
from checker.report import text
from checker.web.grades import Grade

register = template.Library()


@register.filter
def verdict_name(verdict: str | None) -> str:
    return text.WORDS[Verdict(verdict)].capitalize() if verdict else "Waiting"


@register.filter
def points(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2):g}"


@register.filter
def cost(value: float | None) -> str:
    return "" if value is None else text.cost(value)


@register.filter
def moment(value: datetime | None, clock: str = "%H:%M") -> str:
    """With its offset, since a student may be in another time zone."""
    if value is None:
        return ""
    local = timezone.localtime(value)
    offset = f"{local:%z}"
    zone = f"UTC{offset[:3]}:{offset[3:]}".removesuffix(":00").removesuffix("+00")
    return f"{local.day} {local:%b %Y}, {local:{clock}} {zone}"


@register.filter
def grade_cell(grade: Grade | None, submissions_url: str) -> SafeString:
    """In Python, since a gradebook has thousands and a template is several times slower."""
    if grade is None:
        return mark_safe('<td class="number quiet">·</td>')
    return format_html(
        '<td class="number {}">{}<a href="{}{}/">{}</a></td>',
        "full" if grade.points >= 100 else "some" if grade.points else "none",
        format_html('<small class="late">−{}%</small> ', grade.penalty) if grade.penalty else "",
        submissions_url,
        grade.submission,
        points(grade.points),
    )
