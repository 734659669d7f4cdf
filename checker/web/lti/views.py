"""Our own pages about platforms: registering one, connecting a course, and what has failed."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST
from lti_tool.models import LtiRegistration

from checker.errors import InputError
from checker.web.accounts.views import origin
from checker.web.courses.access import course_page, memberships, visitor
from checker.web.courses.changes import record
from checker.web.lti.connecting import connect, connection_of, launch_in
from checker.web.lti.forms import PlatformForm
from checker.web.lti.models import Column, Delivery
from checker.web.models import Change, Membership, Role
from checker.web.pages.responses import refusal_page
from sokol_i18n import _

FAILURES_LISTED = 200


def platforms(request: HttpRequest) -> HttpResponse:
    """A platform can sign people in, so only those whom the operator invited may register one."""
    if not visitor(request).is_staff:
        raise PermissionDenied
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
    known = LtiRegistration.objects.prefetch_related("deployments").order_by("pk")
    values = {"form": form, "platforms": known, "origin": origin(request)}
    return render(request, "lti/platforms.html", values)


def confirm(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    try:
        launch = launch_in(request.GET.get("launch", ""))
        platform = get_object_or_404(LtiRegistration, pk=launch.platform)
        own = memberships(user).filter(course__archived=None)
        if connection := connection_of(launch):
            names = {launch.person.login.lower(), launch.person.email.lower()} - {""}
            if not names & {user.username, user.email.lower()}:
                raise InputError(_("Sign in with the account that has your login or email."))
            own = own.filter(course=connection.course)
        else:
            own = own.filter(role=Role.INSTRUCTOR)
        if request.method == "POST":
            course = get_object_or_404(own, course__slug=request.POST.get("course")).course
            connect(launch, user, course)
            messages.success(request, _("Connected. Now open the activity on the platform again."))
            return redirect(course.url())
    except InputError as refusal:
        return refusal_page(request, str(refusal))
    values = {"launch": launch, "platform": platform, "own": own}
    return render(request, "lti/connect.html", values)


@course_page(Role.INSTRUCTOR, when_archived=True)
def status(request: HttpRequest, member: Membership) -> HttpResponse:
    connections = member.course.connections.select_related("platform")
    columns = Column.objects.filter(connection__course=member.course)
    failed = Delivery.objects.filter(column__in=columns, failures__gt=0)
    if request.method == "POST":
        failed.update(tried=None)
        columns.update(due=timezone.now())
        connections.update(due=timezone.now())
        messages.success(request, _("Syncing has begun. Reload this page in a moment."))
        return redirect(member.course.url("lti-status"))
    counted = columns.select_related("assignment", "connection").annotate(
        sent=Count("deliveries", filter=Q(deliveries__failures=0, deliveries__points__gte=0)),
        failed=Count("deliveries", filter=Q(deliveries__failures__gt=0)),
    )
    failed = failed.select_related("account__user", "column__assignment").order_by("-tried")
    values = {"connections": connections, "columns": counted, "failed": failed[:FAILURES_LISTED]}
    return render(request, "lti/status.html", values)


@require_POST
@course_page(Role.INSTRUCTOR, when_archived=True)
def disconnect(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    connection = get_object_or_404(member.course.connections, pk=pk)
    with transaction.atomic():
        record(member.course, member.user, Change.Kind.PLATFORM, connection.title, None)
        connection.delete()
    return redirect(member.course.url("lti-status"))
