"""The forms."""

from typing import Any, ClassVar

import django_stubs_ext
from django import forms

from checker.web.models import Assignment, Extension, Task

django_stubs_ext.monkeypatch()


def _moment() -> forms.DateTimeInput:
    return forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")


class AssignmentForm(forms.ModelForm[Assignment]):
    class Meta:
        model = Assignment
        fields = ("title", "opens", "late_penalty")
        widgets: ClassVar = {"opens": _moment()}


class TaskForm(forms.ModelForm[Task]):
    class Meta:
        model = Task
        fields = ("problem", "deadline", "weight", "partial")
        widgets: ClassVar = {"deadline": _moment()}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Its extensions were granted for this problem, and must not pass to another.
        self.fields["problem"].disabled = bool(self.instance.pk)


TaskForms = forms.inlineformset_factory(Assignment, Task, TaskForm, extra=4, can_delete_extra=False)


class ExtensionForm(forms.ModelForm[Extension]):
    task = forms.ModelChoiceField(
        Task.objects.exclude(deadline=None).select_related("problem"), label="Problem"
    )

    class Meta:
        model = Extension
        fields = ("task", "deadline")
        labels: ClassVar = {"deadline": "New deadline"}
        widgets: ClassVar = {"deadline": _moment()}

    def clean(self) -> None:
        task, deadline = self.cleaned_data.get("task"), self.cleaned_data.get("deadline")
        if task and deadline and deadline <= task.deadline:
            self.add_error("deadline", "An extension must end after the problem's own deadline.")
