"""The progress of a final test, and choosing the submission for it."""

import math

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from checker.judge.result import Verdict
from checker.package.catalogue import spelling
from checker.web.courses.access import course_page, students_for, submission_page
from checker.web.final import entrants, schedule
from checker.web.final.estimate import estimate
from checker.web.grades.gradebook import tasks_of
from checker.web.grades.records import Deadlines
from checker.web.marks.forms import ReasonForm, cleaned
from checker.web.models import Course, Job, Judgement, Membership, Role, Submission, Task
from checker.web.pages.lists import matching, page_of
from checker.web.work.queue import live_nodes
from sokol_i18n import _, ngettext


def _tested(course: Course, name: str) -> Task:
    for task in tasks_of(course):
        if task.problem.name == spelling(name) and task.has_final_test:
            return task
    raise Http404


@course_page(Role.INSTRUCTOR)
def progress(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    task = _tested(member.course, name)
    if request.method == "POST":
        schedule.retry(member, task.problem)
        return redirect(member.course.url("final", task.problem.name))
    package, students, deadlines = task.problem.live, students_for(member), Deadlines([task])
    assert package
    active = dict(students.values_list("user", "active"))
    found = entrants.entrants(task, active, deadlines)
    left = [entrant.attempt.submission for entrant in found.values() if not entrant.finished]
    begun = any(entrant.entered for entrant in found.values())
    others = 0 if begun else sum(active[who] for who in active.keys() - found.keys())
    expected = estimate(package, left, others)
    page = page_of(request, matching(request, students))
    making = Job.objects.filter(kind=Job.Kind.FINAL_SET, final_set=package.final_set_id).first()
    context = {
        "task": task,
        "cases": package.final_set,
        "making": making,
        "first_deadline": deadlines.earliest(task),
        "done": sum(entrant.score is not None for entrant in found.values()),
        "all": len(found),
        "failed": sum(entrant.failed for entrant in found.values()),
        "judge_errors": _judge_errors(task).exists(),
        "running": making or any(each.entered and not each.finished for each in found.values()),
        "estimate": expected,
        "duration": _duration(expected.seconds),
        "nodes": list(live_nodes()),
        "page": page,
        "rows": [(s, deadlines.deadline(s.user_id, task), found.get(s.user_id)) for s in page],
    }
    return render(request, "web/final/progress.html", context)


def _judge_errors(task: Task) -> QuerySet[Judgement]:
    judged = Judgement.objects.in_force().filter(submission__problem=task.problem_id)
    return judged.filter(verdict=Verdict.JE, submission__void=None)


def _duration(seconds: float) -> str:
    minutes = max(1, math.ceil(seconds / 60))
    if minutes < 120:
        return ngettext("{n} minute", "{n} minutes", minutes).format(n=minutes)
    hours = round(minutes / 60)
    return ngettext("{n} hour", "{n} hours", hours).format(n=hours)


@submission_page(Role.STUDENT)
@require_POST
def choose(request: HttpRequest, member: Membership, submission: Submission) -> HttpResponse:
    if member.role == Role.ASSISTANT:
        raise PermissionDenied
    task = _tested(member.course, submission.problem.name)
    reason = cleaned(ReasonForm(request.POST))["reason"] if member.is_instructor else ""
    entrants.choose(member, task, submission, reason)
    messages.success(request, _("This submission is chosen for the final test."))
    return redirect("submission", submission.pk)
