"""Changing results after the fact: a rejudge, a rescore, or a retry of judge errors."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from checker.errors import InputError
from checker.goal import Goal
from checker.web.courses.access import course_page
from checker.web.grades.previews import move_rows
from checker.web.models import Judgement, Membership, Package, Rejudge, Role
from checker.web.pages.lists import page_of
from checker.web.problems.package_views import own_package, own_problem
from checker.web.regrading import previews
from checker.web.regrading.best_costs import best_costs, require_known_rule
from checker.web.regrading.libraries import keeps_to
from checker.web.work.queue import live_nodes
from sokol_i18n import _

PAGE_ROWS = 100


@course_page(Role.INSTRUCTOR)
@require_POST
def start(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    package = own_package(member, pk)
    if package.state != Package.State.VERIFIED:
        raise Http404
    if "points" in request.POST and package == package.problem.live:
        previews.start_rescore(package, {})
    else:
        previews.start_rejudge(package)
    return redirect(member.course.url("rejudge", package.problem.name))


@course_page(Role.INSTRUCTOR)
def preview(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    problem = own_problem(member, name)
    rejudge = problem.rejudges.filter(open=True).first()
    if rejudge is None:
        return redirect(member.course.url("versions", problem.name))
    working = rejudge.jobs.exists()
    results = Judgement.objects.filter(submission__problem=problem, generation=rejudge.pk)
    context: dict[str, Any] = {
        "problem": problem,
        "rejudge": rejudge,
        "new_libraries": problem.live and not keeps_to(problem.live, rejudge.package.libraries),
        "working": working,
        "done": results.count(),
        "all": problem.submissions.count(),
        "nodes": list(live_nodes()),
    }
    if not (working or rejudge.failure):
        moves = Paginator(previews.changed_grades(rejudge), PAGE_ROWS)
        grades = moves.get_page(request.GET.get("grades"))
        rows = move_rows(member.course, previews.reasons_for(rejudge, list(grades)))
        context |= {"grades": grades, "moves": rows}
        context["page"] = page_of(request, previews.changed_results(rejudge), PAGE_ROWS)
    return render(request, "web/regrading/preview.html", context)


@course_page(Role.INSTRUCTOR)
@require_POST
def apply(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    rejudge = get_object_or_404(Rejudge, pk=pk, problem__course=member.course)
    try:
        previews.apply(rejudge, member.user)
    except InputError as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("The change is applied."))
    return redirect(member.course.url("rejudge", rejudge.problem.name))


@course_page(Role.INSTRUCTOR)
@require_POST
def discard(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    rejudge = get_object_or_404(Rejudge, pk=pk, problem__course=member.course)
    previews.discard(rejudge)
    messages.success(request, _("The preview is closed."))
    return redirect(member.course.url("versions", rejudge.problem.name))


@course_page(Role.INSTRUCTOR)
@require_POST
def retry(request: HttpRequest, member: Membership) -> HttpResponse:
    count = previews.retry_judge_errors(member.course, member.user)
    messages.success(request, _("Submissions to be judged again: {count}.").format(count=count))
    return redirect(member.course.url("gradebook"))


@course_page(Role.INSTRUCTOR)
def best(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    problem = own_problem(member, name)
    if not (problem.live and problem.live.scoring):
        raise Http404
    found = best_costs(problem)
    form = forms.Form(request.POST or None)
    for each in found:
        form.fields[each.case] = forms.FloatField(
            initial=each.reached if each.is_better else each.best,
            required=False,
            min_value=each.baseline if each.goal is Goal.MAX else None,
            max_value=each.baseline if each.goal is Goal.MIN else None,
        )
    if form.is_valid():
        require_known_rule(problem)
        costs = {
            each.case: cost
            for each in found
            if (cost := form.cleaned_data[each.case]) not in (None, each.best)
        }
        previews.start_rescore(problem.live, costs)
        return redirect(member.course.url("rejudge", problem.name))
    rows = [(each, form[each.case]) for each in found]
    return render(request, "web/regrading/best.html", {"problem": problem, "rows": rows})
