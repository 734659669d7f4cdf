"""Searching and paging long lists."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from checker.web.models import User


def page_of(
    request: HttpRequest, items: Sequence[Any] | QuerySet[Any], size: int = 200
) -> Page[Any]:
    return Paginator(items, size, orphans=size // 4).get_page(request.GET.get("page"))


def matching(request: HttpRequest, people: QuerySet[User]) -> list[User]:
    """Filtered here, since SQLite ignores the case of Latin letters only."""
    words = request.GET.get("q", "").casefold().split()
    return [
        person
        for person in people
        if all(w in f"{person.name} {person.username} {person.group}".casefold() for w in words)
    ]
