"""The roster, and one student's standing and extensions."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from checker.errors import InputError
from checker.web.accounts import invitation
from checker.web.forms import ExtensionForm
from checker.web.grades import all_tasks, standing
from checker.web.models import Extension, User
from checker.web.roster import enrol, read_roster
from checker.web.views.accounts import origin
from checker.web.views.downloads import csv_response
from checker.web.views.lists import matching, page_of


def roster(request: HttpRequest) -> HttpResponse:
    error = None
    if request.method == "POST":
        try:
            if not (file := request.FILES.get("roster")):
                raise InputError("Choose the roster's CSV file.")
            done = enrol(read_roster(file.read()))
        except InputError as refusal:
            error = f"{refusal} Nothing was imported."
        else:
            messages.success(request, f"Students added: {done.added}. Updated: {done.updated}.")
            if done.left_alone:
                names = ", ".join(done.left_alone)
                messages.warning(request, f"Instructors and closed accounts left alone: {names}.")
            return redirect("students")
    context = {"page": page_of(request, matching(request, User.objects.all())), "error": error}
    return render(request, "web/students.html", context, status=400 if error else 200)


def links(request: HttpRequest) -> HttpResponseBase:
    """For a mail merge: a link for each student who has no password yet."""
    site = origin(request)
    rows = [
        (user.username, user.name, user.email, invitation(user, site))
        for user in User.objects.students()
        if not user.has_usable_password()
    ]
    return csv_response(request, "sign-in-links.csv", ("login", "name", "email", "link"), rows)


def person(request: HttpRequest, pk: int) -> HttpResponse:
    student = get_object_or_404(User, pk=pk)
    form = ExtensionForm(request.POST or None)
    if form.is_valid():
        Extension.objects.update_or_create(
            student=student, task=form.instance.task, defaults={"deadline": form.instance.deadline}
        )
        messages.success(request, "The extension is granted.")
        return redirect("student", pk)
    context = {
        "student": student,
        "form": form,
        "standing": standing(student, all_tasks()),
        "extensions": student.extensions.select_related("task__problem"),
    }
    return render(request, "web/student.html", context)


@require_POST
def link(request: HttpRequest, pk: int) -> HttpResponse:
    student = get_object_or_404(User, pk=pk)
    context = {"student": student, "link": invitation(student, origin(request))}
    return render(request, "web/link.html", context)


@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    extension = get_object_or_404(Extension, pk=pk)
    extension.delete()
    messages.success(request, "The extension is withdrawn.")
    return redirect("student", extension.student_id)
