"""The list of courses, and one course's settings and record."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from checker.web.courses import terms
from checker.web.courses.access import (
    course_page,
    inside,
    may_create_courses,
    memberships,
    students_for,
    visitor,
)
from checker.web.courses.changes import record
from checker.web.courses.starting import CourseForm, form_page, may_start
from checker.web.final.schedule import weigh_late_work_again
from checker.web.grades.changes import changing_grades
from checker.web.grades.gradebook import tasks_of
from checker.web.grades.previews import previewed
from checker.web.models import Change, Course, Membership, Role
from checker.web.pages.editing import DayField
from checker.web.pages.filters import moment, points
from checker.web.pages.lists import number, page_of
from checker.web.problems.views import front_page
from sokol_i18n import _

Kind = Change.Kind
MOMENTS = (Kind.OPENS, Kind.DEADLINE, Kind.GROUP_DEADLINE, Kind.EXTENSION)


class CopyForm(CourseForm):
    starts = DayField(
        label=gettext_lazy("The first assignment opens on"),
        help_text=gettext_lazy("All other dates move by as many days."),
    )


def home(request: HttpRequest) -> HttpResponseBase:
    """Someone with one course under way is taken straight to it."""
    own = list(memberships(visitor(request)))
    current = [member for member in own if not member.course.archived] or own
    if len(current) != 1:
        return index(request)
    with inside(request, current[0]):
        return _front(request, current[0])


def _front(request: HttpRequest, member: Membership) -> HttpResponseBase:
    return form_page(request, member) if may_start(member) else front_page(request, member)


front = course_page(Role.STUDENT)(_front)


def index(request: HttpRequest) -> HttpResponse:
    user, form = visitor(request), None
    if may_create_courses(user):
        form = CourseForm(request.POST or None, initial={"time_zone": settings.TIME_ZONE})
        if form.is_valid():
            terms.start(form.instance, user)
            return redirect(form.instance.url())
    elif request.method == "POST":
        raise PermissionDenied
    return render(request, "web/courses/index.html", {"own": memberships(user), "form": form})


@course_page(Role.INSTRUCTOR)
@previewed
def edit(request: HttpRequest, member: Membership) -> HttpResponse:
    course = member.course
    form = CourseForm(request.POST or None, instance=Course.objects.get(pk=course.pk))
    if form.is_valid():
        with changing_grades(course, member.user, Kind.TIME_ZONE):
            form.instance.save(update_fields=["title", "slug", "time_zone"])
            if "time_zone" in form.changed_data:
                record(
                    course, member.user, Kind.TIME_ZONE, course.time_zone, form.instance.time_zone
                )
                weigh_late_work_again(tasks_of(course))
        messages.success(request, _("Saved."))
        return redirect(form.instance.url("settings"))
    return render(request, "web/courses/settings.html", {"form": form})


@course_page(Role.INSTRUCTOR, when_archived=True)
def copy(request: HttpRequest, member: Membership) -> HttpResponse:
    old = member.course
    next_year = (terms.first_day(old) or timezone.localdate()) + timedelta(weeks=52)
    initial = {"title": old.title, "time_zone": old.time_zone, "starts": next_year}
    form = CopyForm(request.POST or None, initial=initial)
    if form.is_valid():
        terms.copy(old, form.instance, member.user, form.cleaned_data["starts"])
        messages.success(request, _("Copied. Each problem appears once its new cases are ready."))
        return redirect(form.instance.url("deadlines"))
    return render(request, "web/courses/copy.html", {"form": form})


@course_page(Role.INSTRUCTOR)
@require_POST
def archive(request: HttpRequest, member: Membership) -> HttpResponse:
    terms.archive(member.course, member.user)
    return redirect(member.course.url("settings"))


@course_page(Role.ASSISTANT)
def changes(request: HttpRequest, member: Membership) -> HttpResponse:
    found = member.course.changes.all()
    if not member.is_instructor:
        found = found.filter(person__in=students_for(member).values("user"))
    if person := number(request, "student"):
        found = found.filter(person=person)
    else:  # a term has thousands of these, and they would bury what staff did
        found = found.exclude(cause=Kind.SUBMISSION)
    page = page_of(request, found, 100)
    names = dict(Kind.choices)
    rows = [
        {
            "change": change,
            "what": names.get(change.kind, change.kind),
            "cause": names.get(change.cause, ""),
            "before": _shown(change.kind, change.before),
            "after": _shown(change.kind, change.after),
        }
        for change in page
    ]
    return render(request, "web/courses/changes.html", {"page": page, "rows": rows})


def _shown(kind: str, value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if value and kind in MOMENTS:
        return moment(datetime.fromisoformat(value))
    if value and kind == Kind.ROLE:
        return str(Role(value).label)
    return value if isinstance(value, str) else points(value)
