"""Changing results after the fact: a rejudge, or a new best known cost."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from checker.errors import InputError
from checker.package.catalogue import spelling
from checker.web import rejudging, results
from checker.web.models import Package, Problem, Rejudge


@require_POST
def start(request: HttpRequest, pk: int) -> HttpResponse:
    package = get_object_or_404(Package, pk=pk, state=Package.State.VERIFIED)
    rejudging.start(package)
    return redirect("rejudge", package.problem.name)


def preview(request: HttpRequest, name: str) -> HttpResponse:
    problem = get_object_or_404(Problem, name=spelling(name))
    rejudge = Rejudge.objects.filter(problem=problem).first()
    if rejudge is None:
        return redirect("versions", problem.name)
    left, done = rejudge.jobs.count(), rejudge.judgements.count()
    context = {
        "problem": problem,
        "rejudge": rejudge,
        "left": left,
        "done": done,
        "all": left + done,
        "changes": rejudging.changes(rejudge),
        "grades": [] if left else rejudging.grade_changes(rejudge),
    }
    return render(request, "web/rejudge.html", context)


@require_POST
def apply(request: HttpRequest, pk: int) -> HttpResponse:
    rejudge = get_object_or_404(Rejudge, pk=pk)
    name = rejudge.problem.name
    try:
        rejudging.apply(rejudge)
    except InputError as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, "The rejudge is applied.")
    return redirect("rejudge", name)


@require_POST
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    rejudge = get_object_or_404(Rejudge, pk=pk)
    rejudging.discard(rejudge)
    messages.success(request, "The rejudge is discarded. Nothing has changed.")
    return redirect("versions", rejudge.problem.name)


def best(request: HttpRequest, name: str) -> HttpResponse:
    problem = get_object_or_404(Problem, name=spelling(name), live__scoring=True)
    assert problem.live
    records = results.records(problem.live)
    form = forms.Form(request.POST or None)
    for record in records:
        lowest = record.lowest if record.best is None else min(record.lowest, record.best)
        form.fields[record.case] = forms.FloatField(
            initial=lowest, required=False, max_value=record.baseline
        )
    if form.is_valid():
        costs = {
            record.case: cost
            for record in records
            if (cost := form.cleaned_data[record.case]) not in (None, record.best)
        }
        changed = results.set_best(problem.live, costs)
        messages.success(request, f"Rescored. Submissions whose points changed: {changed}.")
        return redirect("best", problem.name)
    rows = [(record, form[record.case]) for record in records]
    return render(request, "web/best.html", {"problem": problem, "rows": rows})
