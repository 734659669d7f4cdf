"""Setting assignments."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from checker.web.filters import moment
from checker.web.forms import AssignmentForm, TaskForms
from checker.web.models import Assignment, Judgement, Task


def index(request: HttpRequest) -> HttpResponse:
    assignments = Assignment.objects.prefetch_related("tasks__problem__live")
    return render(request, "web/assignments.html", {"assignments": assignments})


def edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    assignment = get_object_or_404(Assignment, pk=pk) if pk else Assignment()
    form = AssignmentForm(request.POST or None, instance=assignment)
    tasks = TaskForms(request.POST or None, instance=assignment)
    if form.is_valid() and tasks.is_valid():
        with transaction.atomic():
            form.save()
            tasks.save()
        messages.success(request, f"“{assignment.title}” is saved.")
        for task in assignment.tasks.filter(deadline__lte=assignment.opens):
            messages.warning(
                request,
                f"{task} is due {moment(task.deadline)}, before the assignment opens, "
                "so new submissions will all be late. Check both dates.",
            )
        for task in (each.instance for each in tasks if "partial" in each.changed_data):
            _warn_of_skipped_cases(request, task)
        return redirect("assignments")
    return render(request, "web/assignment.html", {"form": form, "tasks": tasks})


def _warn_of_skipped_cases(request: HttpRequest, task: Task) -> None:
    """Under all or nothing, judging stops after three time-outs."""
    judged = Judgement.objects.filter(rejudge=None, submission__problem=task.problem_id)
    if task.partial and (
        stopped := judged.exclude(verdict="CE").filter(data__skipped__gt=0).count()
    ):
        messages.warning(
            request,
            f"Submissions to {task} that were stopped after three time-outs: {stopped}. "
            "Rejudge it, so that their other cases can earn points.",
        )
