"""The access rule: what a member of a course may see and do. To others, it does not exist."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, cast

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone

from checker.errors import InputError
from checker.package.catalogue import spelling
from checker.report.feedback import Audience
from checker.web.courses.changes import refuse_if_archived
from checker.web.models import Course, Group, Membership, Problem, Role, Submission, User
from checker.web.pages.responses import refusal_page

View = Callable[..., HttpResponseBase]


def visitor(request: HttpRequest) -> User:
    return cast(User, request.user)


def memberships(user: User) -> QuerySet[Membership]:
    own = Membership.objects.filter(user=user, active=True, needs_link=False)
    return own.select_related("course", "user").order_by("-course_id")


def may_create_courses(user: User) -> bool:
    return user.is_staff or memberships(user).filter(role=Role.INSTRUCTOR).exists()


def students_for(member: Membership) -> QuerySet[Membership]:
    """Those whose work this member sees and marks, with any who have left the course."""
    students = Membership.objects.filter(course=member.course_id, role=Role.STUDENT)
    if member.is_instructor:
        return students
    if member.is_staff:
        in_groups = Membership.objects.filter(groups__in=member.groups.all())
        return students.filter(pk__in=in_groups)
    return students.filter(pk=member.pk)


def groups_for(member: Membership) -> QuerySet[Group]:
    return member.course.groups.all() if member.is_instructor else member.groups.all()


def problems_for(member: Membership) -> QuerySet[Problem]:
    live = Problem.objects.filter(course=member.course_id).exclude(live=None)
    live = live.select_related("live", "task__assignment__course")
    return live if member.is_staff else live.filter(task__assignment__opens__lte=timezone.now())


def visible_problem(member: Membership, name: str) -> Problem:
    return get_object_or_404(problems_for(member), name=spelling(name))


def submissions_for(member: Membership) -> QuerySet[Submission]:
    every = Submission.objects.filter(problem__course=member.course_id)
    every = every.select_related("student", "problem__live").defer("source")
    if member.is_instructor:
        return every
    own = Q(student=member.user_id)
    marked = Q(student__in=students_for(member).values("user"))
    return every.filter(own | marked if member.is_staff else own)


def audience_of(member: Membership) -> Audience:
    """An assistant learns no more of the secret cases than a student does."""
    return Audience.STAFF if member.is_instructor else Audience.STUDENT


def find_submission(user: User, pk: int) -> tuple[Membership, Submission]:
    """A submission's number is unique on the server, so it also tells the course."""
    member = get_object_or_404(memberships(user), course__problems__submissions=pk)
    return member, get_object_or_404(submissions_for(member), pk=pk)


def course_page(least: Role, *, when_archived: bool = False) -> Callable[[View], View]:
    """For a view of `(request, member, ...)`. An archived course takes no POST unless told to."""

    def decorate(view: View) -> View:
        @wraps(view)
        def page(request: HttpRequest, course: str = "", **arguments: Any) -> HttpResponseBase:
            member = _membership(visitor(request), course)
            return _answer(request, member, least, when_archived, view, arguments)

        return page

    return decorate


def submission_page(least: Role) -> Callable[[View], View]:
    """For a view of `(request, member, submission, ...)` whose address has the submission's pk."""

    def decorate(view: View) -> View:
        @wraps(view)
        def page(request: HttpRequest, pk: int, **arguments: Any) -> HttpResponseBase:
            member, arguments["submission"] = find_submission(visitor(request), pk)
            return _answer(request, member, least, False, view, arguments)

        return page

    return decorate


@contextmanager
def inside(request: HttpRequest, member: Membership) -> Iterator[None]:
    """Gives templates the member, and shows and reads times by the course's clock."""
    request.member = member  # type: ignore[attr-defined]
    with timezone.override(member.course.zone):
        yield


def _answer(
    request: HttpRequest,
    member: Membership,
    least: Role,
    when_archived: bool,
    view: View,
    arguments: dict[str, Any],
) -> HttpResponseBase:
    with inside(request, member):
        if not member.has_role(least):
            raise PermissionDenied
        try:
            if request.method not in ("GET", "HEAD") and not when_archived:
                refuse_if_archived(member.course)
            return view(request, member, **arguments)
        except InputError as refusal:
            return refusal_page(request, str(refusal))


def _membership(user: User, slug: str) -> Membership:
    """An address with no course in it means the server's first, or else the user's newest."""
    own = memberships(user)
    if slug:
        return get_object_or_404(own, course__slug=slug)
    member = own.filter(course=Course.objects.first()).first() or own.first()
    if member is None:
        raise Http404
    return member
