"""What every change to a course goes through: its lock, and its record."""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Any, TypeVar

from django.db import transaction
from django.http import HttpRequest

from checker.errors import InputError
from checker.web.models import Change, Course, Membership, User
from sokol_i18n import _

Value = str | float | bool | datetime | None
Answer = TypeVar("Answer")


def lock(course: int) -> Course:
    """Held, to the end of the transaction, by whatever changes a course's grades or queue."""
    return Course.objects.select_for_update(no_key=True).get(pk=course)


def locked(view: Callable[..., Answer]) -> Callable[..., Answer]:
    """For a view of `(request, member, ...)`: what a POST reads cannot change before it saves."""

    @wraps(view)
    def page(request: HttpRequest, member: Membership, **arguments: Any) -> Answer:
        if request.method != "POST":
            return view(request, member, **arguments)
        with transaction.atomic():
            lock(member.course_id)
            return view(request, member, **arguments)

    return page


def refuse_if_archived(course: Course) -> None:
    if course.archived:
        raise InputError(_("This course is archived, so nothing in it can change."))


def record(
    course: Course,
    actor: User | None,
    kind: str,
    before: Value = None,
    after: Value = None,
    *,
    subject: object = "",
    person: int | None = None,
    reason: str = "",
) -> None:
    Change.objects.create(
        course=course,
        actor=actor,
        kind=kind,
        before=before,
        after=after,
        subject=str(subject),
        person_id=person,
        reason=reason,
    )
