"""How far each problem's review has come, and the page on which one student is marked."""

import sys
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from checker.errors import InputError
from checker.submission.submitted import Submitted, is_code
from checker.submission.syntax import read_outline
from checker.web.copies.flags import flags_of
from checker.web.copies.searching import search_if_due
from checker.web.courses.access import (
    course_page,
    groups_for,
    students_for,
    submissions_for,
    visible_problem,
)
from checker.web.courses.changes import locked
from checker.web.courses.members import listed
from checker.web.grades.gradebook import tasks_of
from checker.web.models import Membership, Review, Role, Submission, Task
from checker.web.pages.filters import points
from checker.web.pages.lists import matching, number
from checker.web.review.marking import MarkingForm, usual_comments
from checker.web.review.queue import Place, neighbours, queues
from checker.web.submissions.files import submitted_of
from checker.web.submissions.views import page_parts
from sandbox.languages import language_of_program
from sandbox.languages.python_imports import program_imports
from sokol_i18n import _


@course_page(Role.ASSISTANT)
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    search_if_due(member.course)
    tasks = [task for task in tasks_of(member.course) if task.problem.live]
    students = matching(request, students_for(member))
    rows = [{"task": task} | _counts(own) for task, own in queues(member, tasks, students).items()]
    context = {"rows": rows, "groups": groups_for(member), "students": len(students)}
    return render(request, "web/review/index.html", context)


def _counts(places: Sequence[Place]) -> dict[str, Any]:
    return {
        "sent": len(places),
        "reviewed": sum(each.reviewed for each in places),
        "flagged": sum(each.flagged for each in places),
    }


@course_page(Role.ASSISTANT)
@locked
def problem(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    """`student` says whose program. Without it, the first one that waits."""
    tasks = tasks_of(member.course, problem=visible_problem(member, name).pk)
    if not tasks:
        raise Http404
    task, shown = tasks[0], request.GET.get("show", "")
    places = queues(member, tasks, matching(request, students_for(member)))[task]
    among = [each for each in places if each.is_among(shown)]
    context = {"task": task, "groups": groups_for(member), "among": among} | _counts(places)
    context["filters"] = _address(request, "")
    if student := number(request, "student"):
        place = _place_of(member, task, student, places)
    elif among:
        place = min(among, key=lambda each: each.reviewed)
    else:
        return render(request, "web/review/problem.html", context)
    student = place.student.user_id
    before, after = neighbours(places, student, shown)
    # A form is about the submission that its page showed, though another may count by now.
    own = submissions_for(member).filter(problem=task.problem_id, student=student)
    sent = request.POST or None
    wanted = number(request, "submission") if sent else None
    submission = get_object_or_404(own, pk=wanted or place.submission)
    form = MarkingForm(member, task, submission, sent)
    if sent and _saved(form, member, submission, sent.get("go", "")):
        if submission.pk != place.submission:
            words = _("Saved, but another submission counts by now. Here it is.")
            messages.warning(request, words)
            return redirect(_address(request, student))
        return _move_on(request, member, place, before, after)
    if not sent:
        search_if_due(member.course)
    parts = page_parts(member, submission, without=form.own_comment)
    computed = points(parts["computed"].points) if parts["computed"] else "—"
    form.fields["points"].widget.attrs["placeholder"] = _("If empty: {points}").format(
        points=computed
    )
    reviews = Review.objects.filter(submission__in=own).order_by("created")
    context |= parts | {
        "place": place,
        "position": among.index(place) + 1 if place in among else None,
        "before": before,
        "after": after,
        "here": _address(request, student),
        "form": form,
        "usual": usual_comments(member, task),
        "review": reviews.filter(submission=submission).first() or reviews.last(),
        "imports": imports_of(submitted_of(submission)),
        "flags": flags_of(member, task.problem, student),
    }
    return render(request, "web/review/problem.html", context, status=400 if sent else 200)


def _place_of(member: Membership, task: Task, student: int, places: Sequence[Place]) -> Place:
    """Also of a student who has left the chosen group since the page was opened."""
    found = [each for each in places if each.student.user_id == student]
    found = found or queues(member, [task], listed(students_for(member).filter(user=student)))[task]
    if not found:
        raise Http404
    return found[0]


def _saved(form: MarkingForm, by: Membership, submission: Submission, button: str) -> bool:
    """Whole or not at all. To step past a program without a word is not to review it."""
    if not form.is_valid():
        return False
    try:
        with transaction.atomic():
            form.save()
    except InputError as refusal:
        form.add_error(None, str(refusal))
        return False
    if button == "reopen":
        Review.objects.filter(submission=submission).delete()
    elif button == "done" or form.has_changed():
        signed = {"author": by.user, "created": timezone.now()}
        Review.objects.update_or_create(submission=submission, defaults=signed)
    return True


def _move_on(
    request: HttpRequest, member: Membership, here: Place, before: Place | None, after: Place | None
) -> HttpResponse:
    target = {"back": before or here, "reopen": here}.get(request.POST.get("go", ""), after)
    if target:
        return redirect(f"{_address(request, target.student.user_id)}#review")
    messages.success(request, _("That was the last student in the queue."))
    return redirect(f"{member.course.url('review')}?{_filters(request, 'q', 'group')}")


def _address(request: HttpRequest, student: int | str) -> str:
    return f"{request.path}?{_filters(request, 'q', 'group', 'show')}student={student}"


def _filters(request: HttpRequest, *names: str) -> str:
    given = ((name, request.GET.get(name)) for name in names)
    return "".join(f"{name}={quote(value)}&" for name, value in given if value)


def imports_of(program: Submitted) -> dict[str, bool]:
    """Each name, with whether it is from outside the language's standard library. Those lead."""
    files, language = program.files, language_of_program(program.files, program.entry)
    if language is None:
        return {}
    sources = [name for name in files if is_code(name)]
    if language.grammar != "python":
        outlines = [read_outline(language, files[name]) for name in sources]
        names = {name for each in outlines for name in (*each.imports, *each.system_headers)}
        return dict.fromkeys(sorted(names), False)
    entries = [program.entry] if program.entry in sources else sources
    names = {name for entry in entries for name in program_imports(files, entry).modules}
    standard = {name.partition(".")[0] for name in names} & {*sys.stdlib_module_names, "sokol"}
    libraries = sorted(name for name in names if name.partition(".")[0] not in standard)
    return dict.fromkeys(libraries, True) | dict.fromkeys(sorted(standard), False)
