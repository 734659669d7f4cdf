"""The members of a course: the roster, sign-in links, and one person's page."""

from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from checker.errors import InputError
from checker.web.accounts.links import invitation, protected_accounts
from checker.web.accounts.views import origin
from checker.web.assignments.deadlines import grant_extension
from checker.web.assignments.forms import ExtensionForm
from checker.web.courses.access import course_page, students_for
from checker.web.courses.changes import record
from checker.web.courses.forms import MemberForm, NewMemberForm
from checker.web.courses.members import MemberState, enrol, listed
from checker.web.courses.roster import import_roster
from checker.web.grades.gradebook import standings, tasks_of
from checker.web.models import Change, Membership, Role, User
from checker.web.pages.downloads import csv_response
from checker.web.pages.lists import matching, page_of
from sokol_i18n import _


@course_page(Role.ASSISTANT)
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    error = None
    if request.method == "POST":
        if not member.is_instructor:
            raise PermissionDenied
        try:
            _import(request, member)
            return redirect(member.course.url("students"))
        except InputError as refusal:
            error = _("{cause} Nothing was imported.").format(cause=refusal)
    context = {"page": page_of(request, matching(request, _visible(member))), "error": error}
    return render(request, "web/courses/members.html", context, status=400 if error else 200)


def _import(request: HttpRequest, member: Membership) -> None:
    if not (file := request.FILES.get("roster")):
        raise InputError(_("Choose the roster's CSV file."))
    done = import_roster(member, file.read())
    message = _("Students added: {added}. Updated: {updated}.")
    messages.success(request, message.format(added=done.added, updated=done.updated))
    if done.left_alone:
        message = _("Staff and those who left the course were left alone: {logins}.")
        messages.warning(request, message.format(logins=", ".join(done.left_alone[:50])))


@course_page(Role.INSTRUCTOR)
def add(request: HttpRequest, member: Membership) -> HttpResponse:
    form = NewMemberForm(request.POST or None)
    if form.is_valid():
        given = form.cleaned_data
        details = {"name": given["name"], "email": given["email"], "password": make_password(None)}
        with transaction.atomic():
            user = User.objects.get_or_create(username=given["login"], defaults=details)[0]
            enrol(
                member.course,
                member.user,
                [MemberState(user, given["role"], given["groups"], True)],
            )
        return redirect(member.course.url("student", user.pk))
    return render(request, "web/courses/edit_member.html", {"form": form})


@course_page(Role.INSTRUCTOR)
def edit(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    other = _member(member, pk)
    user, own_account = other.user, pk not in protected_accounts(member.user)
    initial = {"name": user.name, "email": user.email, "role": other.role, "active": other.active}
    initial["groups"] = ", ".join(other.group_names)
    form = MemberForm(request.POST or None, initial=initial)
    form.fields["name"].disabled = form.fields["email"].disabled = not own_account
    if form.is_valid():
        given = form.cleaned_data
        with transaction.atomic():
            place = MemberState(user, given["role"], given["groups"], given["active"])
            enrol(member.course, member.user, [place])
            user.name, user.email = given["name"], given["email"]
            user.is_active |= given["active"] and own_account  # release 0.1.0 closed accounts
            user.save(update_fields=["name", "email", "is_active"])
        messages.success(request, _("Saved."))
        return redirect("home" if user == member.user else member.course.url("student", pk))
    return render(request, "web/courses/edit_member.html", {"form": form, "other": other})


@course_page(Role.ASSISTANT)
def person(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    other = _member(member, pk)
    form = ExtensionForm(other, request.POST or None)
    if form.is_valid():
        grant_extension(
            member, other.user, form.cleaned_data["task"], form.cleaned_data["deadline"]
        )
        messages.success(request, _("The extension is granted."))
        return redirect(member.course.url("student", pk))
    extensions = other.user.extensions.filter(task__assignment__course=member.course)
    context = {
        "other": other,
        "form": form,
        "standings": standings(other.user, tasks_of(member.course)),
        "extensions": extensions.select_related("task__problem"),
        "may_link": member.is_instructor and pk not in protected_accounts(member.user),
    }
    return render(request, "web/courses/member.html", context)


@course_page(Role.INSTRUCTOR)
def links(request: HttpRequest, member: Membership) -> HttpResponseBase:
    """For a mail merge: a link for each student who has no password yet."""
    site, protected = origin(request), protected_accounts(member.user)
    rows = [
        (user.username, user.name, user.email, invitation(user, site))
        for user in (each.user for each in listed(students_for(member).filter(active=True)))
        if not user.has_usable_password() and user.pk not in protected
    ]
    return csv_response(request, "sign-in-links.csv", ("login", "name", "email", "link"), rows)


@course_page(Role.INSTRUCTOR, when_archived=True)
@require_POST
def link(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    other = _member(member, pk)
    if pk in protected_accounts(member.user):
        raise PermissionDenied
    record(member.course, member.user, Change.Kind.LINK, person=pk)
    context = {"other": other, "link": invitation(other.user, origin(request))}
    return render(request, "web/courses/link.html", context)


def _visible(member: Membership) -> QuerySet[Membership]:
    return member.course.members.all() if member.is_instructor else students_for(member)


def _member(member: Membership, user: int) -> Membership:
    return get_object_or_404(_visible(member).select_related("user", "course"), user=user)
