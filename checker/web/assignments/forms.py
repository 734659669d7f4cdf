"""The forms for assignments, deadlines and extensions."""

from datetime import datetime
from operator import attrgetter
from typing import Any, ClassVar

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy

from checker.package.libraries import ALL, library_list
from checker.web.grades.records import Deadlines
from checker.web.models import (
    Assignment,
    Course,
    Extension,
    Group,
    GroupDeadline,
    Membership,
    Problem,
    Task,
)
from checker.web.pages.editing import EditForm, MomentField, RowForm
from checker.web.problems.adding import is_bundled
from sokol_i18n import _


class LibrariesField(forms.Field):
    """Left empty it is None, which limits nothing."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) or "none" if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[str] | None:
        if not (isinstance(value, list) or (value or "").strip()):
            return None
        try:
            return list(library_list(value))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class AssignmentForm(EditForm, forms.ModelForm[Assignment]):
    opens = MomentField(
        label=gettext_lazy("Opening time"),
        help_text=gettext_lazy("Students see its problems from then on."),
    )
    libraries = LibrariesField(
        label=gettext_lazy("Libraries"),
        required=False,
        widget=forms.TextInput({"placeholder": ", ".join(ALL)}),
        help_text=gettext_lazy(
            "All that programs may import, such as numpy, numba; or none. Empty allows any."
        ),
    )

    class Meta:
        model = Assignment
        fields = ("title", "opens", "late_penalty", "libraries")
        labels: ClassVar = {
            "title": gettext_lazy("Title"),
            "late_penalty": gettext_lazy("Late penalty, percent a day"),
        }
        help_texts: ClassVar = {
            "late_penalty": gettext_lazy(
                "Taken for each day begun after the deadline. 100 makes the deadline hard."
            )
        }


class TaskForm(EditForm, forms.ModelForm[Task]):
    deadline = MomentField(label=gettext_lazy("Deadline"), required=False)

    class Meta:
        model = Task
        fields = (
            "problem",
            "deadline",
            "weight",
            "full_marks_at",
            "final_test",
            "partial",
            "editorial_released",
            "handout_released",
        )
        labels: ClassVar = {
            "problem": gettext_lazy("Problem"),
            "weight": gettext_lazy("Weight"),
            "full_marks_at": gettext_lazy("Score for full marks"),
            "final_test": gettext_lazy("Final test"),
            "partial": gettext_lazy("Points for each case"),
            "editorial_released": gettext_lazy("Editorial released"),
            "handout_released": gettext_lazy("Handout released"),
        }
        widgets: ClassVar = {"full_marks_at": forms.NumberInput({"placeholder": "100"})}
        error_messages: ClassVar = {
            "problem": {"unique": gettext_lazy("This problem is already in an assignment.")}
        }

    def __init__(self, *args: Any, course: Course, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        problem: Any = self.fields["problem"]
        problem.queryset = course.problems.select_related("live")
        problem.label_from_instance = Problem.title
        # Its extensions were granted for this problem, and must not pass to another.
        problem.disabled = bool(self.instance.pk)
        live = self.instance.problem.live if self.instance.pk else None
        if live and not live.can_have_final_test:
            del self.fields["final_test"]
        if live and is_bundled(live):
            del self.fields["handout_released"]


class TaskRows(forms.BaseInlineFormSet[Task, Assignment, TaskForm]):
    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        """Leaves out the problems that a colleague has removed since the page was shown."""
        super().__init__(data and data.copy(), **kwargs)
        present = {str(task.pk) for task in self.get_queryset()}
        rows = map(self.add_prefix, range(min(self.initial_form_count(), self.total_form_count())))
        self.gone = [row for row in rows if data and data.get(f"{row}-id") not in present]
        for row in self.gone:
            self.data[f"{row}-DELETE"] = "on"  # type: ignore[index]


TaskForms = forms.inlineformset_factory(
    Assignment, Task, TaskForm, TaskRows, extra=4, can_delete_extra=False
)


class GroupDeadlineForm(RowForm):
    group = forms.ModelChoiceField(Group.objects.none(), label=gettext_lazy("Group"))
    task = forms.ModelChoiceField(
        Task.objects.none(),
        label=gettext_lazy("Problem"),
        required=False,
        empty_label=gettext_lazy("All of them"),
    )
    deadline = MomentField(label=gettext_lazy("Deadline"))

    def __init__(self, assignment: Assignment, *args: Any) -> None:
        own = GroupDeadline.objects.filter(task__assignment=assignment)
        super().__init__(
            {f"{d.group_id} {d.task_id}": _to_the_minute(d.deadline) for d in own}, *args
        )
        fields: Any = self.fields
        fields["group"].queryset = assignment.course.groups.all()
        fields["task"].queryset = self._tasks = assignment.tasks.select_related("problem__live")
        fields["task"].label_from_instance = attrgetter("title")

    def clean(self) -> None:
        group, task = self.cleaned_data.get("group"), self.cleaned_data.get("task")
        tasks = self.cleaned_data["tasks"] = [task] if task else list(self._tasks)
        if group:
            self.refuse_if_changed("deadline", *(f"{group.pk} {each.pk}" for each in tasks))


class ExtensionForm(RowForm):
    task = forms.ModelChoiceField(Task.objects.none(), label=gettext_lazy("Problem"))
    deadline = MomentField(label=gettext_lazy("New deadline"))

    def __init__(self, student: Membership, *args: Any) -> None:
        own = Extension.objects.filter(
            student=student.user_id, task__problem__course=student.course_id
        )
        super().__init__({str(each.task_id): _to_the_minute(each.deadline) for each in own}, *args)
        self._student = student.user_id
        task: Any = self.fields["task"]
        task.queryset = Task.objects.filter(assignment__course=student.course_id).select_related(
            "problem__live"
        )
        task.label_from_instance = attrgetter("title")

    def clean(self) -> None:
        task, deadline = self.cleaned_data.get("task"), self.cleaned_data.get("deadline")
        if not (task and deadline):
            return
        usual = Deadlines([task], [self._student]).usual(self._student, task)
        if usual is None:
            self.add_error("task", _("This problem has no deadline to extend."))
        elif deadline <= usual:
            self.add_error("deadline", _("An extension must end after the usual deadline."))
        self.refuse_if_changed("deadline", str(task.pk))


def _to_the_minute(deadline: datetime) -> str:
    return f"{timezone.localtime(deadline):%Y-%m-%d %H:%M}"
