"""The filters, tags and values that every template has."""

from datetime import datetime
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from checker.judge.points import FULL, rounded
from checker.judge.result import Verdict
from checker.message import Message
from checker.report.words import cost_text, verdict_words
from checker.web.api.schemas import wait_words
from checker.web.grades.rules import Basis, Grade
from checker.web.models import Course
from checker.web.pages.middleware import LANGUAGE_NAMES
from checker.web.pages.tabs import tab_rows
from sokol_i18n import LANGUAGES, N_, _, language

register = template.Library()

BASES = {
    Basis.PROVISIONAL: N_("provisional"),
    Basis.FINAL: N_("from the final test"),
    Basis.VOID: N_("void"),
    Basis.BY_HAND: N_("set by hand"),
}


@register.simple_tag(takes_context=True)
def course_url(context: Any, page: str, *args: object) -> str:
    return str(context["course"].url(page, *args))


@register.simple_tag(takes_context=True)
def sort_link(context: Any, words: object, order: str, pk: int | None = None) -> SafeString:
    """`order` is the column's usual order. A second click turns it round."""
    order = f"{order}-{pk}" if pk else order
    reverse = order[1:] if order.startswith("-") else f"-{order}"
    query, now = context["request"].GET.copy(), context["order"]
    query["sort"] = reverse if now == order else order
    query.pop("page", None)
    current = now in (order, reverse)
    arrow = (" ↓" if now.startswith("-") else " ↑") * current
    return _link(f"?{query.urlencode()}", f"{words}{arrow}", current=current)


def _link(url: str, words: str, *, current: bool) -> SafeString:
    mark = mark_safe(' aria-current="true"' * current)
    return format_html('<a href="{}"{}>{}</a>', url, mark, words)


@register.filter
def verdict_name(verdict: str | None) -> str:
    return verdict_words(Verdict(verdict)).capitalize() if verdict else _("Waiting")


@register.simple_tag
def verdict_tag(verdict: str | None, score: float | None = None) -> SafeString:
    """An answer that is valid and earns nothing must not look like a success."""
    tone, words = verdict or "waiting", verdict_name(verdict)
    if verdict == Verdict.AC and score == 0:
        tone, words = "no-points", _("Valid, but no points")
    return format_html('<span class="verdict {}">{}</span>', tone, words)


register.filter(wait_words)


@register.filter
def name_in(user: int | None, course: Course) -> str:
    return course.name_of(user)


@register.filter
def points(value: float | None) -> str:
    return f"{rounded(value):g}" if isinstance(value, int | float) else ""


@register.filter
def cost(value: float | None) -> str:
    return "" if value is None else cost_text(value)


@register.filter
def for_reader(versions: dict[str, str]) -> str:
    return str(Message(versions))


@register.filter
def moment(value: datetime | None, clock: str = "H:i") -> str:
    """With its offset, since a student may be in another time zone."""
    if value is None:
        return ""
    local = timezone.localtime(value)
    offset = f"{local:%z}"
    zone = f"UTC{offset[:3]}:{offset[3:]}".removesuffix(":00").removesuffix("+00")
    return f"{dateformat.format(local, f'{_day()} Y, {clock}')} {zone}"


@register.filter
def short_moment(value: datetime) -> str:
    return dateformat.format(timezone.localtime(value), f"{_day()}, H:i")


def _day() -> str:
    return "j M" if language() == "en" else "j E"  # Russian needs the month in the genitive


@register.filter
def grade_cell(grade: Grade | None) -> SafeString:
    """In Python, since a gradebook has thousands and a template is several times slower."""
    if grade is None:
        return mark_safe('<td class="number quiet">·</td>')
    shown = points(grade.points)
    return format_html(
        '<td class="number {} {}" title="{}">{}{}</td>',
        "full" if grade.points >= FULL else "some" if grade.points else "none",
        grade.basis,
        grade.reason or basis_name(grade),
        format_html('<small class="late">−{}%</small> ', grade.penalty) if grade.penalty else "",
        _link(f"/submissions/{grade.submission}/", shown, current=False)
        if grade.submission
        else shown,
    )


@register.filter
def basis_name(grade: Grade) -> str:
    """Empty for the ordinary grade, which is the best submission's."""
    return _(BASES[grade.basis]) if grade.basis in BASES else ""


def page_values(request: HttpRequest) -> dict[str, object]:
    member = getattr(request, "member", None)
    return {
        "member": member,
        "course": member and member.course,
        "tab_rows": tab_rows(member, request.path) if member else [],
        "page_language": language(),
        "page_languages": [(code, LANGUAGE_NAMES[code]) for code in LANGUAGES],
    }
