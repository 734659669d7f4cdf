"""Setting assignments and their deadlines."""

from datetime import datetime
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from checker.errors import InputError
from checker.web.assignments.forms import AssignmentForm, GroupDeadlineForm, TaskForms
from checker.web.courses.access import course_page, students_for
from checker.web.courses.changes import locked, record
from checker.web.final.schedule import weigh_late_work_again
from checker.web.grades.changes import changing_grades
from checker.web.grades.previews import previewed
from checker.web.marks.decisions import grant_extension
from checker.web.models import (
    Assignment,
    Change,
    Extension,
    Group,
    GroupDeadline,
    Judgement,
    Membership,
    Role,
    Task,
)
from checker.web.pages.filters import moment
from checker.web.regrading.libraries import keeps_to
from checker.web.regrading.previews import follow_libraries
from sokol_i18n import _

Kind = Change.Kind
# Each of these kinds of change has the name of its form's field.
RECORDED_FIELDS = (
    Kind.OPENS,
    Kind.LATE_PENALTY,
    Kind.DEADLINE,
    Kind.WEIGHT,
    Kind.PARTIAL,
    Kind.FINAL_TEST,
    Kind.FULL_MARKS,
    Kind.EDITORIAL,
    Kind.HANDOUT,
    Kind.LIBRARIES,
)
SCALE_FIELDS = {Kind.PARTIAL, Kind.FULL_MARKS}  # they change what a submission is worth


@course_page(Role.ASSISTANT)
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    assignments = member.course.assignments.prefetch_related(
        "tasks__problem__live", "tasks__group_deadlines__group", "columns"
    )
    context = {
        "assignments": assignments,
        "on_other_libraries": [
            task
            for assignment in assignments
            for task in assignment.tasks.all()
            if task.problem.live and not keeps_to(task.problem.live, assignment.libraries)
        ],
        "previewed": member.course.problems.filter(rejudges__open=True).values_list(
            "pk", flat=True
        ),
    }
    return render(request, "web/assignments/index.html", context)


@course_page(Role.INSTRUCTOR)
@previewed
def edit(request: HttpRequest, member: Membership, pk: int | None = None) -> HttpResponse:
    course = member.course
    assignment = get_object_or_404(course.assignments, pk=pk) if pk else Assignment(course=course)
    form = AssignmentForm(request.POST or None, instance=assignment)
    tasks: Any = TaskForms(
        request.POST or None, instance=assignment, form_kwargs={"course": course}
    )
    if not (form.is_valid() and tasks.is_valid()):
        return render(request, "web/assignments/edit.html", {"form": form, "tasks": tasks})
    if not pk:
        form.save()
    with changing_grades(course, member.user, Kind.ASSIGNMENT, assignment=assignment):
        _record_form(member, form, assignment.title, is_new=not pk)
        for each in (each for each in tasks if each.prefix not in tasks.gone):
            if each in tasks.deleted_forms:
                record(course, member.user, Kind.ASSIGNMENT, str(each.instance), subject=assignment)
            elif each.has_changed():
                _record_form(member, each, str(each.instance), is_new=not each.instance.pk)
        form.save()
        tasks.save()
        rescaled = [task for task, names in tasks.changed_objects if SCALE_FIELDS & {*names}]
        every = "late_penalty" in form.changed_data
        weigh_late_work_again(list(assignment.tasks.all()) if every else rescaled)
        follow_libraries(
            assignment, None if "libraries" in form.changed_data else tasks.new_objects
        )
    if tasks.gone:
        messages.warning(request, _("Someone removed a problem while your page was open."))
    messages.success(request, _("“{title}” is saved.").format(title=assignment.title))
    for task in assignment.tasks.filter(deadline__lte=assignment.opens):
        message = _(
            "{problem} is due {deadline}, before the assignment opens, so new submissions will all "
            "be late. Check both dates."
        )
        messages.warning(request, message.format(problem=task, deadline=moment(task.deadline)))
    for task in (each.instance for each in tasks if "partial" in each.changed_data):
        _warn_of_skipped_cases(request, task)
    return redirect(course.url("assignments"))


def _record_form(member: Membership, form: Any, subject: str, *, is_new: bool) -> None:
    for name in form.fields if is_new else form.changed_data:
        before, after = None if is_new else form.initial.get(name), form.cleaned_data.get(name)
        if name == Kind.LIBRARIES:
            before, after = map(form.fields[name].prepare_value, (before, after))
        if name in RECORDED_FIELDS and (after or not is_new):
            record(member.course, member.user, name, before, after, subject=subject)


def _warn_of_skipped_cases(request: HttpRequest, task: Task) -> None:
    """Under all or nothing, judging stops after three time-outs."""
    judged = Judgement.objects.in_force().filter(submission__problem=task.problem_id)
    if task.partial and (stopped := judged.filter(stopped_early=True).count()):
        message = _(
            "Submissions to {problem} that were stopped after three time-outs: {count}. "
            "Rejudge it, so that their other cases can earn points."
        )
        messages.warning(request, message.format(problem=task, count=stopped))


@course_page(Role.INSTRUCTOR)
@require_POST
@previewed
def delete(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    course = member.course
    assignment = get_object_or_404(course.assignments, pk=pk)
    with changing_grades(course, member.user, Kind.ASSIGNMENT, assignment=assignment):
        record(course, member.user, Kind.ASSIGNMENT, assignment.title)
        course.assignments.filter(pk=pk).delete()
    return redirect(course.url("assignments"))


@course_page(Role.INSTRUCTOR)
@previewed
def group_deadlines(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    assignment = get_object_or_404(member.course.assignments, pk=pk)
    form = GroupDeadlineForm(assignment, request.POST or None)
    if form.is_valid():
        given = form.cleaned_data
        for task in given["tasks"]:
            _set_group_deadline(member, given["group"], task, given["deadline"])
        return redirect(member.course.url("group-deadlines", pk))
    own = GroupDeadline.objects.filter(task__assignment=assignment).order_by("group__name", "task")
    context = {
        "assignment": assignment,
        "form": form,
        "deadlines": own.select_related("group", "task__problem"),
    }
    return render(request, "web/assignments/groups.html", context)


@course_page(Role.INSTRUCTOR)
@require_POST
@previewed
def withdraw_group_deadline(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    _refuse_if_gone(GroupDeadline, pk)
    found = get_object_or_404(GroupDeadline, pk=pk, group__course=member.course)
    _set_group_deadline(member, found.group, found.task, None)
    return redirect(member.course.url("group-deadlines", found.task.assignment_id))


def _set_group_deadline(by: Membership, group: Group, task: Task, until: datetime | None) -> None:
    """None gives the group the task's own deadline again."""
    kind, students = Kind.GROUP_DEADLINE, list(group.members.values_list("user", flat=True))
    with changing_grades(by.course, by.user, kind, assignment=task.assignment, students=students):
        held = task.group_deadlines.filter(group=group)
        before = held.values_list("deadline", flat=True).first()
        held.delete()  # so that a Withdraw button on an older page cannot reach the new one
        if until:
            task.group_deadlines.create(group=group, deadline=until)
        record(by.course, by.user, kind, before, until, subject=f"{task}, {group}")


@course_page(Role.ASSISTANT)
@require_POST
@locked
def withdraw_extension(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    _refuse_if_gone(Extension, pk)
    own = Extension.objects.filter(task__assignment__course=member.course)
    if not member.is_instructor:
        own = own.filter(student__in=students_for(member).values("user"))
    extension = get_object_or_404(own, pk=pk)
    grant_extension(member, extension.student, extension.task, None)
    messages.success(request, _("The extension is withdrawn."))
    return redirect(member.course.url("student", extension.student_id))


def _refuse_if_gone(model: type[Extension | GroupDeadline], pk: int) -> None:
    if not model.objects.filter(pk=pk).exists():
        raise InputError(
            _("This was withdrawn or changed while your page was open. Go back and reload it.")
        )
