"""Shows the grades that a change would move, before it moves them."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import wraps
from typing import Any, NamedTuple

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import render

from checker.web.courses.access import View, students_for
from checker.web.courses.changes import lock
from checker.web.courses.members import listed
from checker.web.grades.changes import Move
from checker.web.grades.gradebook import Gradebook, StudentRow, gradebook, tasks_of
from checker.web.grades.rules import differ
from checker.web.models import Course, Membership
from sokol_i18n import _

SEEN = "previewed"  # the field that tells which moves the instructor has seen


class MoveRow(NamedTuple):
    """For the template `parts/moves.html`."""

    student: str
    subject: str
    before: float | None
    after: float | None
    reasons: Sequence[str] = ()


def move_rows(course: Course, reasons: Mapping[Move, Sequence[str]]) -> list[MoveRow]:
    tasks = {task.key: str(task) for task in tasks_of(course)}
    return [
        MoveRow(course.name_of(move.student), tasks[move.item], move.before, move.after, why)
        for move, why in reasons.items()
    ]


def previewed(view: View) -> View:
    """For a view of `(request, member, ...)` that changes settings and then redirects.

    The view really runs, so the preview cannot differ from the change. If it moved grades that its
    author has not seen, it is rolled back, and they get those grades and a button that sends the
    same form again. The form must have no file.
    """

    @wraps(view)
    def page(request: HttpRequest, member: Membership, **arguments: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, member, **arguments)
        with transaction.atomic():
            lock(member.course_id)
            students = listed(students_for(member))
            before = gradebook(member.course, students)
            response = view(request, member, **arguments)
            if not isinstance(response, HttpResponseRedirect):
                return response
            rows = _moved(before, gradebook(member.course, students))
            digest = hashlib.sha256(repr(rows).encode()).hexdigest()
            if not rows or request.POST.get(SEEN) == digest:
                return response
            transaction.set_rollback(True)
        list(messages.get_messages(request))  # the view's "Saved." is marked as read, and not shown
        sent = dict(request.POST.lists()) | {SEEN: [digest]}
        sent.pop("csrfmiddlewaretoken", None)
        context = {"moves": rows, "sent": list(sent.items()), "again": SEEN in request.POST}
        return render(request, "web/grades/preview.html", context | {"messages": ()})

    return page


def _moved(before: Gradebook, after: Gradebook) -> list[MoveRow]:
    """A student's totals are listed only if no part of them moved, as when a weight changes."""
    rows = []
    for old, new in zip(before.rows, after.rows, strict=True):
        cells = [(str(i), _points(old, i.key), _points(new, i.key)) for i in before.items]
        totals = [
            (f"Σ {a}", old.totals[a.pk], new.totals.get(a.pk)) for a, _own in before.assignments
        ]
        # Setting new work lowers everyone's total until they do it, which is no news.
        graded = any(old.grades.values()) and new.grades.keys() <= old.grades.keys()
        overall = [(_("Total"), old.total if graded else None, new.total)]
        for level in (cells, totals, overall):
            if moved := [each for each in level if each[1] is not None and differ(*each[1:])]:
                rows += [MoveRow(str(old.member), *each) for each in moved]
                break
    return rows


def _points(row: StudentRow, key: str) -> float | None:
    grade = row.grades.get(key)
    return grade.points if grade else None
