"""Searching and paging long lists."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from checker.web.courses.members import listed
from checker.web.models import Membership


def page_of(
    request: HttpRequest, items: Sequence[Any] | QuerySet[Any], size: int = 200
) -> Page[Any]:
    return Paginator(items, size, orphans=size // 4).get_page(request.GET.get("page"))


def number(request: HttpRequest, name: str) -> int | None:
    """An id from the query string."""
    given = request.GET.get(name, "")
    return int(given) if given.isdecimal() and len(given) < 18 else None


def matching(request: HttpRequest, members: QuerySet[Membership]) -> list[Membership]:
    """By `group` and by the words of `q`. SQLite ignores the case of Latin letters only."""
    if group := number(request, "group"):
        members = members.filter(groups=group)
    words = request.GET.get("q", "").casefold().split()

    def text(member: Membership) -> str:
        return " ".join(
            [str(member), member.login, member.user.username, *member.group_names]
        ).casefold()

    return [member for member in listed(members) if all(word in text(member) for word in words)]
