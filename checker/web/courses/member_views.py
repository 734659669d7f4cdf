"""The pages and forms of a course's members: the roster, sign-in links, and one person."""

import re
from collections.abc import Sequence
from dataclasses import astuple
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import messages
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from checker.errors import InputError
from checker.web.accounts.identity import Identity
from checker.web.accounts.links import confirmation, first_links, in_care_of, invitation
from checker.web.accounts.views import origin
from checker.web.assignments.forms import ExtensionForm
from checker.web.config import LOOPBACK
from checker.web.courses import roster
from checker.web.courses.access import course_page, students_for
from checker.web.courses.changes import locked, record
from checker.web.courses.members import GroupNames, MemberState
from checker.web.grades.gradebook import standings, tasks_of
from checker.web.grades.previews import previewed
from checker.web.lti.people import follow_the_platform, unproved_teachers
from checker.web.marks.decisions import grant_extension
from checker.web.marks.views import say_what_is_hidden
from checker.web.models import Change, Course, Membership, Role, Source, User
from checker.web.pages.editing import EditForm
from checker.web.pages.lists import matching, page_of
from checker.web.pages.responses import csv_response
from sokol_i18n import _

QUESTIONS_AT_ONCE = 300  # Django takes 1,000 fields in a request
MOST_NAMED = 50


class GroupsWidget(forms.CheckboxSelectMultiple):
    """A box to tick for each group, and one to type new groups in."""

    template_name = "web/courses/groups_widget.html"

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        existing = {group for group, _label in self.choices}
        typed = ", ".join(group for group in value or () if group and group not in existing)
        return super().get_context(name, value, attrs) | {"typed": typed}


class GroupsField(forms.Field):
    widget = GroupsWidget
    hidden_widget = forms.MultipleHiddenInput
    names: GroupNames

    def to_python(self, value: Sequence[str] | None) -> list[str]:
        parts = ([e] if e in self.names.existing else re.split("[,;]", e) for e in value or ())
        names = [name for part in parts for name in part]
        for name in names:
            forms.CharField(max_length=100, required=False).clean(name)
        return self.names.spelled(names)


class MemberForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Full name"), max_length=200, required=False)
    email = forms.EmailField(label=gettext_lazy("Email"), max_length=254, required=False)
    role = forms.ChoiceField(label=gettext_lazy("Role"), choices=Role.choices)
    groups = GroupsField(
        label=gettext_lazy("Groups"),
        help_text=gettext_lazy("An assistant sees only these."),
        required=False,
    )

    def __init__(self, course: Course, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        groups: Any = self.fields["groups"]
        groups.names = self.group_names = GroupNames(course)
        groups.widget.choices = [(name, name) for name in groups.names.existing]

    def clean_groups(self) -> list[str]:
        names: list[str] = self.cleaned_data["groups"]
        new = [name for name in names if name not in self.group_names.existing]
        if new and self.cleaned_data.get("role") == Role.ASSISTANT:
            message = _("The course has no group {name}. Tick the assistant's groups in the list.")
            raise forms.ValidationError(message.format(name=new[0]))
        return names


class NewMemberForm(MemberForm):
    login = forms.CharField(label=gettext_lazy("Login"), max_length=150)
    field_order = ("login",)

    def clean_login(self) -> str:
        login = User.normalize_username(self.cleaned_data["login"])
        User._meta.get_field("username").run_validators(login)
        return login


class EditMemberForm(EditForm, MemberForm):
    active = forms.BooleanField(
        label=gettext_lazy("In the course"),
        help_text=gettext_lazy("Clear this for someone who left. Their work and grades are kept."),
        required=False,
    )


@course_page(Role.ASSISTANT)
def index(request: HttpRequest, member: Membership) -> HttpResponseBase:
    error = None
    if request.method == "POST":
        if not member.is_instructor:
            raise PermissionDenied
        try:
            return _import(request, member)
        except InputError as refusal:
            error = _("{cause} Nothing was imported.").format(cause=refusal)
    context = {
        "page": page_of(request, matching(request, _visible(member))),
        "teachers": unproved_teachers(member.course),
        "error": error,
    }
    return render(request, "web/courses/members.html", context, status=400 if error else 200)


@previewed
def _import(request: HttpRequest, member: Membership) -> HttpResponse:
    return import_sent_roster(request, member) or redirect(member.course.url("students"))


def sends_a_roster(request: HttpRequest) -> bool:
    return "roster" in request.FILES or "rows" in request.POST or bool(_pasted(request))


def _pasted(request: HttpRequest) -> bytes:
    text = request.POST.get("pasted", "")
    return text.encode("utf-8-sig") if text.strip() else b""  # so that no encoding is guessed


def import_sent_roster(request: HttpRequest, member: Membership) -> HttpResponse | None:
    """Or changes nothing, and returns a page of questions that sends the same form again.

    A browser cannot be given the file back, so questions and the preview carry its rows.
    """
    salt, file = f"roster of {member.course_id}", request.FILES.get("roster")
    if file or _pasted(request):
        rows, answers = roster.rows_of(file.read() if file else _pasted(request)), {}
    else:
        try:
            carried, answers = signing.loads(request.POST.get("rows", ""), salt=salt)
        except signing.BadSignature:
            raise InputError(_("Choose the roster's CSV file, or paste its table.")) from None
        rows = [roster.Row(Identity(*person), groups) for person, groups in carried]
    answers |= _answers(request)
    request.POST = sent = request.POST.copy()  # type: ignore[assignment]
    for name in ("pasted", "csrfmiddlewaretoken", *answers):
        sent.pop(name, None)
    sent["rows"] = signing.dumps([list(map(astuple, rows)), answers], salt=salt, compress=True)
    try:
        done = roster.import_roster(member, rows, answers)
    except roster.InDoubtError as doubt:
        context = {
            "sent": sent.dict().items(),
            "questions": doubt.questions[:QUESTIONS_AT_ONCE],
            "count": len(doubt.questions),
        }
        return render(request, "web/courses/roster_questions.html", context, status=409)
    message = _("Students added: {added}. Updated: {updated}.")
    messages.success(request, message.format(added=done.added, updated=done.updated))
    if done.left_alone:
        message = _("Staff and those who left the course were left alone: {logins}.")
        messages.warning(request, message.format(logins=", ".join(done.left_alone[:MOST_NAMED])))
    if pairs := [f"{listed} → {own}" for listed, own in done.other_logins.items()]:
        message = _("These sign in with another login than the roster's: {logins}.")
        messages.warning(request, message.format(logins=", ".join(pairs[:MOST_NAMED])))
    return None


def _answers(request: HttpRequest) -> dict[str, str]:
    return {k: v for k, v in request.POST.dict().items() if k.startswith("who-")}


@course_page(Role.INSTRUCTOR)
@previewed
def add(request: HttpRequest, member: Membership) -> HttpResponse:
    form = NewMemberForm(member.course, request.POST or None)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        given = form.cleaned_data
        row = roster.Row(Identity(given["login"], given["name"], given["email"]), given["groups"])
        try:
            user = roster.add_member(member, row, given["role"], _answers(request))
            return redirect(member.course.url("student", user.pk))
        except roster.InDoubtError as doubt:
            context["questions"] = doubt.questions
    return render(request, "web/courses/edit_member.html", context)


@course_page(Role.INSTRUCTOR)
@previewed
def edit(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    other = _member(member, pk)
    initial = {key: getattr(other, key) for key in ("name", "email", "role", "active")}
    initial["groups"] = sorted(other.group_names)
    form = EditMemberForm(member.course, request.POST or None, initial=initial)
    if form.is_valid():
        changed = {key: form.cleaned_data[key] for key in form.changed_data}
        roster.change_members(member, [MemberState(other.user, **changed)], Source.HAND)
        return _saved(request, member, pk)
    return render(request, "web/courses/edit_member.html", {"form": form, "other": other})


@course_page(Role.INSTRUCTOR)
@require_POST
@previewed
def follow_platform(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    follow_the_platform(_member(member, pk))
    return _saved(request, member, pk)


def _saved(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    """Someone who changed their own role may no longer see their own page."""
    messages.success(request, _("Saved."))
    return redirect("home" if pk == member.user_id else member.course.url("student", pk))


@course_page(Role.ASSISTANT)
@locked
def person(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    other = _member(member, pk)
    form = ExtensionForm(other, request.POST or None)
    if form.is_valid():
        task = form.cleaned_data["task"]
        grant_extension(member, other.user, task, form.cleaned_data["deadline"])
        messages.success(request, _("The extension is granted."))
        say_what_is_hidden(request, task, pk)
        return redirect(member.course.url("student", pk))
    extensions = other.user.extensions.filter(task__assignment__course=member.course)
    on_platform = member.course.connections.filter(enrolments__account__user=pk).exists()
    context = {
        "other": other,
        "form": form,
        "standings": standings(other.user, tasks_of(member.course)),
        "extensions": extensions.select_related("task__problem__live"),
        "may_link": member.is_instructor
        and (other.needs_link or in_care_of(member.user, other.user)),
        "sources": [
            (Change.Kind(fact).label, Source(source).label)
            for fact, source in other.sources.items()
        ],
        "overrides_platform": on_platform and set(other.sources.values()) - {Source.PLATFORM},
    }
    return render(request, "web/courses/member.html", context)


@course_page(Role.INSTRUCTOR)
def links(request: HttpRequest, member: Membership) -> HttpResponse:
    context = {
        "page": page_of(request, _links(request, member)),
        "groups": member.course.groups.all(),
        "local": urlsplit(origin(request)).hostname in LOOPBACK,
    }
    return render(request, "web/courses/links.html", context)


@course_page(Role.INSTRUCTOR)
def links_file(request: HttpRequest, member: Membership) -> HttpResponseBase:
    rows = [(m.user.username, m.name, m.email, link) for m, link in _links(request, member)]
    return csv_response(request, "sign-in-links.csv", ("login", "name", "email", "link"), rows)


def _links(request: HttpRequest, member: Membership) -> list[tuple[Membership, str]]:
    students = matching(request, students_for(member).filter(active=True))
    return first_links(students, origin(request), member.user)


@course_page(Role.INSTRUCTOR, when_archived=True)
@require_POST
def link(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    other = _member(member, pk)
    if sets_password := in_care_of(member.user, other.user):
        made = invitation(other.user, origin(request), member.user)
    elif other.needs_link:
        made = confirmation(other, origin(request), member.user)
    else:
        raise PermissionDenied
    record(member.course, member.user, Change.Kind.LINK, person=pk)
    context = {"other": other, "link": made, "sets_password": sets_password}
    return render(request, "web/courses/link.html", context)


def _visible(member: Membership) -> QuerySet[Membership]:
    return member.course.members.all() if member.is_instructor else students_for(member)


def _member(member: Membership, user: int) -> Membership:
    return get_object_or_404(_visible(member).select_related("user", "course"), user=user)
