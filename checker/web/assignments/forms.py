"""The forms for assignments, deadlines and extensions."""

from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy

from checker.web.grades.records import Deadlines
from checker.web.models import Assignment, Course, Group, Membership, Task
from checker.web.pages.fields import MomentField
from sokol_i18n import _


class AssignmentForm(forms.ModelForm[Assignment]):
    opens = MomentField(
        label=gettext_lazy("Opening time"),
        help_text=gettext_lazy("Students see its problems from then on."),
    )

    class Meta:
        model = Assignment
        fields = ("title", "opens", "late_penalty")
        labels: ClassVar = {
            "title": gettext_lazy("Title"),
            "late_penalty": gettext_lazy("Late penalty, percent a day"),
        }
        help_texts: ClassVar = {
            "late_penalty": gettext_lazy(
                "Taken for each day begun after the deadline. 100 makes the deadline hard."
            )
        }


class TaskForm(forms.ModelForm[Task]):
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
        )
        labels: ClassVar = {
            "problem": gettext_lazy("Problem"),
            "weight": gettext_lazy("Weight"),
            "full_marks_at": gettext_lazy("Score for full marks"),
            "final_test": gettext_lazy("Final test"),
            "partial": gettext_lazy("Points for each case"),
            "editorial_released": gettext_lazy("Editorial released"),
        }
        widgets: ClassVar = {"full_marks_at": forms.NumberInput({"placeholder": "100"})}
        error_messages: ClassVar = {
            "problem": {"unique": gettext_lazy("This problem is already in an assignment.")}
        }

    def __init__(self, *args: Any, course: Course, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        problem: Any = self.fields["problem"]
        problem.queryset = course.problems.all()
        # Its extensions were granted for this problem, and must not pass to another.
        problem.disabled = bool(self.instance.pk)
        live = self.instance.problem.live if self.instance.pk else None
        if live and not live.can_have_final_test:
            del self.fields["final_test"]


TaskForms = forms.inlineformset_factory(Assignment, Task, TaskForm, extra=4, can_delete_extra=False)


class GroupDeadlineForm(forms.Form):
    group = forms.ModelChoiceField(Group.objects.none(), label=gettext_lazy("Group"))
    task = forms.ModelChoiceField(
        Task.objects.none(),
        label=gettext_lazy("Problem"),
        required=False,
        empty_label=gettext_lazy("All of them"),
    )
    deadline = MomentField(label=gettext_lazy("Deadline"))

    def __init__(self, assignment: Assignment, *args: Any) -> None:
        super().__init__(*args)
        fields: Any = self.fields
        fields["group"].queryset = assignment.course.groups.all()
        fields["task"].queryset = assignment.tasks.select_related("problem")


class ExtensionForm(forms.Form):
    task = forms.ModelChoiceField(Task.objects.none(), label=gettext_lazy("Problem"))
    deadline = MomentField(label=gettext_lazy("New deadline"))

    def __init__(self, student: Membership, *args: Any) -> None:
        super().__init__(*args)
        self._student = student.user_id
        task: Any = self.fields["task"]
        task.queryset = Task.objects.filter(assignment__course=student.course_id).select_related(
            "problem"
        )

    def clean(self) -> None:
        task, deadline = self.cleaned_data.get("task"), self.cleaned_data.get("deadline")
        if not (task and deadline):
            return
        usual = Deadlines([task], [self._student]).usual(self._student, task)
        if usual is None:
            self.add_error("task", _("This problem has no deadline to extend."))
        elif deadline <= usual:
            self.add_error("deadline", _("An extension must end after the usual deadline."))
