"""The whole term's dates on one page."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from checker.web.courses.access import course_page
from checker.web.courses.changes import record
from checker.web.grades.changes import changing_grades
from checker.web.grades.gradebook import tasks_of
from checker.web.grades.previews import previewed
from checker.web.models import Assignment, Change, Membership, Role, Task
from checker.web.pages.editing import EditForm, MomentField
from checker.web.problems.preparation import preparation
from sokol_i18n import _


class DatesForm(EditForm, forms.Form):
    """An assignment's opening time, and its problems' deadlines under their keys."""

    def __init__(self, assignment: Assignment, tasks: list[Task], request: HttpRequest) -> None:
        self.assignment, self.tasks = assignment, {task.key: task for task in tasks}
        initial = {"opens": assignment.opens} | {task.key: task.deadline for task in tasks}
        super().__init__(
            request.POST or None, initial=initial, prefix=f"a{assignment.pk}", label_suffix=""
        )
        labels = {"opens": _("Opening time")} | {task.key: task.title for task in tasks}
        for name, label in labels.items():
            # What a colleague has added since the page was shown is not in the request.
            if not self.is_bound or self.add_prefix(name) in self.data:
                self.fields[name] = MomentField(
                    label=label, required=name == "opens", show_hidden_initial=True
                )

    def clean(self) -> None:
        opens = self.cleaned_data.get("opens")
        for key in self.tasks:
            deadline, changed = self.cleaned_data.get(key), {"opens", key} & {*self.changed_data}
            if changed and opens and deadline and deadline <= opens:
                self.add_error(key, _("This is before the assignment opens."))

    def save(self, by: Membership) -> None:
        for name in self.changed_data:
            row = self.tasks.get(name, self.assignment)
            kind = Change.Kind.DEADLINE if name in self.tasks else Change.Kind.OPENS
            moment = self.cleaned_data[name]
            record(by.course, by.user, kind, self.initial[name], moment, subject=row)
            setattr(row, kind, moment)
            row.save(update_fields=[kind])


@course_page(Role.INSTRUCTOR)
@previewed
def page(request: HttpRequest, member: Membership) -> HttpResponse:
    course, tasks = member.course, tasks_of(member.course)
    dates = [
        DatesForm(each, [task for task in tasks if task.assignment_id == each.pk], request)
        for each in course.assignments.all()
    ]
    if request.POST and all(form.is_valid() for form in dates):
        with changing_grades(course, member.user, Change.Kind.DEADLINE):
            for form in dates:
                form.save(member)
        messages.success(request, _("Saved."))
        return redirect(course.url("deadlines"))
    context = {
        "dates": dates,
        "preparation": preparation(course.problems.all()),
        "nobody_came": not course.students.filter(user__last_login__isnull=False).exists(),
    }
    return render(request, "web/courses/deadlines.html", context)
