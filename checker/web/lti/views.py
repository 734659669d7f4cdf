"""Our own pages about platforms: registering one, connecting a course, and what has failed."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST
from lti_tool.models import LtiRegistration

from checker.errors import InputError
from checker.web.accounts.views import origin
from checker.web.courses.access import course_page, visitor
from checker.web.grades.gradebook import assignment_grades
from checker.web.grades.previews import previewed
from checker.web.lti import connecting
from checker.web.lti.grades import replace_teachers_grade
from checker.web.lti.messages import GROUP_VARIABLES
from checker.web.lti.models import Column, Connection, Delivery, is_moodle
from checker.web.lti.people import rename_groups, unproved_teachers
from checker.web.lti.registration import PlatformForm, live_links, new_link
from checker.web.models import Course, Membership, Role
from checker.web.pages.responses import refusal_page
from sokol_i18n import _

MOST_LISTED = 200


def platforms(request: HttpRequest) -> HttpResponse:
    """A platform can sign people in, so only those whom the operator invited may register one."""
    if not (user := visitor(request)).is_staff:
        raise PermissionDenied
    if "link" in request.POST:
        new_link(user)
        return redirect("lti-platforms")
    if (switched := request.POST.get("switch", "")).isdecimal():
        platform = get_object_or_404(LtiRegistration, pk=int(switched[:9]))
        platform.is_active = not platform.is_active
        platform.save()
        return redirect("lti-platforms")
    form = PlatformForm(request.POST or None)
    if form.is_valid():
        form.save()
        messages.success(request, _("The platform is registered."))
        return redirect("lti-platforms")
    values = {
        "form": form,
        "platforms": LtiRegistration.objects.prefetch_related("deployments").order_by("pk"),
        "link": live_links().filter(maker=user).first(),
        "variables": GROUP_VARIABLES,
        "origin": origin(request),
    }
    return render(request, "lti/platforms.html", values)


def confirm(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    try:
        launch = connecting.launch_in(request.GET.get("launch", ""))
        platform = get_object_or_404(LtiRegistration, pk=launch.platform)
        own = connecting.courses_for(launch, user)
        if request.method == "POST":
            course = get_object_or_404(own, course__slug=request.POST.get("course")).course
            connecting.connect(launch, user, course)
            messages.success(request, _("Connected. Now open the activity on the platform again."))
            return redirect(course.url())
    except InputError as refusal:
        return refusal_page(request, str(refusal))
    connection = connecting.connection_of(launch)
    values = {"launch": launch, "platform": platform, "own": own, "connection": connection}
    return render(request, "lti/connect.html", values)


@course_page(Role.INSTRUCTOR, when_archived=True)
def status(request: HttpRequest, member: Membership) -> HttpResponse:
    course = member.course
    connections = course.connections.select_related("platform")
    columns = Column.objects.filter(connection__course=course)
    deliveries = Delivery.objects.filter(column__in=columns)
    failed = deliveries.filter(failures__gt=0)
    if request.method == "POST":
        failed.update(resend=True)
        if not course.archived:  # or the platform's course may be in its next term
            deliveries.exclude(points=None).update(resend=True)
        columns.update(due=timezone.now())
        connections.update(due=timezone.now())
        messages.success(request, _("Syncing has begun. Reload this page in a moment."))
        return redirect(course.url("lti-status"))
    arrived = Q(deliveries__failures=0, deliveries__resend=False, deliveries__changed_there=False)
    counted = columns.select_related("assignment", "connection").annotate(
        sent=Count("deliveries", filter=arrived & Q(deliveries__points__gte=0)),
        failed=Count("deliveries", filter=Q(deliveries__failures__gt=0)),
        changed=Count("deliveries", filter=Q(deliveries__changed_there=True)),
    )
    values = {
        "connections": [(each, _groups(each, course)) for each in connections],
        "columns": counted.order_by("assignment", "pk"),
        "teachers": unproved_teachers(course),
        "failed": _rows(failed),
        "changed": _rows(deliveries.filter(changed_there=True)),
    }
    return render(request, "lti/status.html", values)


def _rows(deliveries: QuerySet[Delivery]) -> list[Any]:
    related = ("account", "column__assignment__course", "column__connection__platform")
    found = list(deliveries.select_related(*related).order_by("column", "pk")[:MOST_LISTED])
    assignments = {each.column.assignment for each in found}
    grades = {assignment: assignment_grades(assignment) for assignment in assignments}
    return [
        {
            "delivery": each,
            "points": grades[each.column.assignment].get(each.account.user_id),
            "is_moodle": is_moodle(each.column.connection.platform),
        }
        for each in found
    ]


def _groups(connection: Connection, course: Course) -> list[Any]:
    """Each with its people, by whom the instructor can tell it, since Moodle gives no names."""
    return [
        (group, sorted(course.name_of(account.user_id) for account in group.accounts.all()))
        for group in connection.groups.prefetch_related("accounts")
    ]


@require_POST
@course_page(Role.INSTRUCTOR, when_archived=True)
def disconnect(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    connecting.disconnect(get_object_or_404(member.course.connections, pk=pk), member.user)
    return redirect(member.course.url("lti-status"))


@require_POST
@course_page(Role.INSTRUCTOR)
def resume(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    connecting.resume(get_object_or_404(member.course.connections, pk=pk))
    return redirect(member.course.url("lti-status"))


@require_POST
@course_page(Role.INSTRUCTOR)
@previewed
def name_groups(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    connection = get_object_or_404(member.course.connections, pk=pk)
    rename_groups(
        connection, {g: request.POST.get(f"group-{g.pk}", g.name) for g in connection.groups.all()}
    )
    messages.success(request, _("The groups are saved."))
    return redirect(member.course.url("lti-status"))


@require_POST
@course_page(Role.INSTRUCTOR)
def overwrite(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    own = Delivery.objects.filter(column__connection__course=member.course)
    replace_teachers_grade(get_object_or_404(own, pk=pk))
    messages.success(request, _("Syncing has begun. Reload this page in a moment."))
    return redirect(member.course.url("lti-status"))
