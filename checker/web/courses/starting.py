"""One form makes an empty course into a whole term: its students, problems and deadlines."""

from datetime import date, datetime, time, timedelta
from typing import Any, ClassVar

from django import forms
from django.db import transaction
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy

from checker.errors import InputError
from checker.message import Message
from checker.package.catalogue import BUNDLED
from checker.package.documents import read_document
from checker.package.read import translated
from checker.web.courses.access import course_page
from checker.web.courses.changes import locked, record
from checker.web.courses.member_views import import_sent_roster, sends_a_roster
from checker.web.models import Change, Course, Job, Membership, Role
from checker.web.pages.editing import DayField, EditForm, time_zones
from checker.web.problems.adding import add_bundled
from sokol_i18n import _, language

PLAN = "term.yaml"  # among the bundled problems


class CourseForm(EditForm, forms.ModelForm[Course]):
    time_zone = forms.ChoiceField(choices=time_zones, label=gettext_lazy("Time zone"))

    class Meta:
        model = Course
        fields = ("title", "slug", "time_zone")
        labels: ClassVar = {"title": gettext_lazy("Title"), "slug": gettext_lazy("Short name")}
        help_texts: ClassVar = {"slug": gettext_lazy("For addresses, such as anneal-2027.")}
        error_messages: ClassVar = {
            "slug": {"unique": gettext_lazy("Another course has this name.")}
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.fields["slug"].required = False
            self.fields["slug"].disabled = self.instance.problems.exists()  # links depend on it

    def clean_slug(self) -> str:
        return str(self.cleaned_data["slug"] or self.instance.slug).lower()


class TermForm(forms.Form):
    starts = DayField(label=gettext_lazy("The first week begins on"), initial=timezone.localdate)


def may_start(member: Membership) -> bool:
    course = member.course
    in_use = course.archived or course.problems.exists() or course.assignments.exists()
    return member.is_instructor and not in_use


def start(request: HttpRequest, pk: int) -> HttpResponseBase:
    """The address has the course's number, since the form may rename it and then come again."""
    return _start(request, get_object_or_404(Course, pk=pk).slug)


@course_page(Role.INSTRUCTOR)
@locked
def _start(request: HttpRequest, member: Membership) -> HttpResponseBase:
    if not may_start(member):
        return redirect(member.course.url("deadlines"))
    return form_page(request, member, request.POST or None)


def form_page(request: HttpRequest, member: Membership, sent: Any = None) -> HttpResponseBase:
    course, error = Course.objects.get(pk=member.course_id), None
    unnamed = course.title in Message.of(lambda: _("Course")).versions.values()
    form = CourseForm(sent, instance=course, initial={"title": ""} if unnamed else {})
    term = TermForm(sent)
    if form.is_valid() and term.is_valid():
        try:
            with transaction.atomic():
                if sends_a_roster(request) and (questions := import_sent_roster(request, member)):
                    return questions
                form.save()
                _set_the_term(course, member, term.cleaned_data["starts"])
            return redirect(course.url("deadlines"))
        except InputError as refusal:
            error = _("{cause} Nothing was created.").format(cause=refusal)
    context = {"form": form, "term": term, "error": error}
    return render(request, "web/courses/start.html", context, status=400 if sent else 200)


def _set_the_term(course: Course, by: Membership, starts: date) -> None:
    """A problem stays hidden until a worker has made its private cases."""
    plan = read_document(BUNDLED, PLAN, dict)
    opens = datetime.combine(starts, time(), course.zone)
    for place, planned in enumerate(plan["assignments"]):
        closes = opens + timedelta(weeks=planned["weeks"])
        deadline = closes - timedelta(minutes=1)
        assignment = course.assignments.create(
            title=translated(planned["title"], language()), opens=opens, libraries=plan["libraries"]
        )
        record(course, by.user, Change.Kind.OPENS, None, opens, subject=assignment)
        for name in planned["problems"]:
            package = add_bundled(course, name)
            task = assignment.tasks.create(problem=package.problem, deadline=deadline)
            record(course, by.user, Change.Kind.DEADLINE, None, deadline, subject=task)
            # Later weeks' cases must not hold up an upload, or another course's first week.
            Job.objects.filter(package=package).update(background=place > 0)
        opens = closes
