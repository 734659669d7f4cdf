"""Setting a grade, voiding a submission, and commenting on its lines."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from checker.errors import InputError
from checker.judge.points import FULL
from checker.package.catalogue import spelling
from checker.submission.notebook import shown_name
from checker.submission.submitted import is_code
from checker.submission.text import as_text
from checker.web import limits
from checker.web.courses.access import course_page, students_for, submission_page
from checker.web.courses.changes import locked
from checker.web.grades.records import record_of
from checker.web.grades.rules import Record, hidden, outcome
from checker.web.marks import decisions
from checker.web.models import Comment, Mark, Membership, Role, Submission, Task
from checker.web.pages.editing import EditForm, PointsField
from checker.web.pages.lists import number
from checker.web.pages.responses import back_or
from checker.web.submissions.files import submitted_of
from sokol_i18n import _


def cleaned(form: forms.Form) -> dict[str, Any]:
    """For a form that a browser has checked already, and that has no page to return to."""
    if form.is_valid():
        return form.cleaned_data
    faults = (f"{field.label}: {error}" for field in form for error in field.errors)
    raise InputError(" ".join(faults))


class ReasonForm(forms.Form):
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=limits.COMMENT_CHARACTERS)


class GradeForm(EditForm, forms.Form):
    points = PointsField(label=gettext_lazy("Points"), min_value=0, max_value=FULL)
    reason = forms.CharField(
        label=gettext_lazy("Reason, which the student sees"),
        max_length=limits.COMMENT_CHARACTERS,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, mark: Mark | None, data: Any = None) -> None:
        initial = {"points": mark.points, "reason": mark.text} if mark else {}
        super().__init__(data, initial=initial, auto_id=False)


class CommentForm(forms.Form):
    file = forms.ChoiceField(label=gettext_lazy("File"))
    line = forms.IntegerField(label=gettext_lazy("Line"), min_value=1)
    text = forms.CharField(label=gettext_lazy("Comment"), max_length=limits.COMMENT_CHARACTERS)

    def __init__(self, files: Mapping[str, Sequence[str]], *args: Any) -> None:
        super().__init__(*args)
        self._files = files
        file: Any = self.fields["file"]
        file.choices = [(name, name) for name in files]

    def clean_line(self) -> int:
        line, lines = self.cleaned_data["line"], self._files.get(self.cleaned_data.get("file", ""))
        if lines is not None and line > len(lines):
            raise forms.ValidationError(_("The file ends at line {n}.").format(n=len(lines)))
        return int(line)


@dataclass(frozen=True)
class SubmittedFiles:
    files: dict[str, list[str]]  # the lines of each, by the name that pages show
    data_files: list[str]


def code_of(submission: Submission) -> SubmittedFiles:
    files = submitted_of(submission).files
    return SubmittedFiles(
        {shown_name(n): as_text(data).splitlines() for n, data in files.items() if is_code(n)},
        [name for name in files if not is_code(name)],
    )


def commented(
    code: SubmittedFiles, comments: Sequence[Comment]
) -> dict[str, list[tuple[str, list[Comment]]]]:
    at = defaultdict(list)
    for comment in comments:
        at[comment.file, comment.line].append(comment)
    return {
        name: [(line, at.get((name, number), [])) for number, line in enumerate(lines, 1)]
        for name, lines in code.files.items()
    }


def grade_panel(
    task: Task, student: int, own: Record, back_to: int | None = None
) -> dict[str, Any]:
    """For the templates `marks/standing.html` and `marks/grade_form.html`."""
    marks = task.problem.marks.filter(student=student)
    mark, computed = marks.first() if own.mark else None, outcome(own).computed
    url = task.assignment.course.url("set-grade", student, task.problem.name)
    return {
        "task": task,
        "computed": computed,
        "pinned": own.pin is not None and own.pin.grade == computed,
        "mark": mark,
        "hidden": _hidden_words(own),
        "grade_form": GradeForm(mark),
        "grade_url": f"{url}?from={back_to}" if back_to else url,
    }


def _hidden_words(own: Record) -> list[str]:
    found, words = hidden(own, timezone.now()), []
    if found.voids:
        message = _("The grade set by hand hides that these submissions are void: {numbers}.")
        words.append(message.format(numbers=", ".join(map(str, found.voids))))
    if found.choice and own.mark:
        message = _("The grade set by hand hides an instructor's choice of submission {id}.")
        words.append(message.format(id=found.choice))
    elif found.choice:
        message = _("An instructor chose submission {id}, but it is void, so it does not count.")
        words.append(message.format(id=found.choice))
    if found.extension:
        words.append(_("The grade set by hand hides the extension: no work can change it."))
    return words


def say_what_is_hidden(request: HttpRequest, task: Task, student: int) -> None:
    """For a page that does not show it anyway."""
    for words in _hidden_words(record_of(student, task)):
        messages.warning(request, words)


@course_page(Role.ASSISTANT)
@locked
def grade(request: HttpRequest, member: Membership, pk: int, name: str) -> HttpResponse:
    """It has a page of its own, since a student with no submission can be given a grade too."""
    student = get_object_or_404(students_for(member), user=pk)
    task = get_object_or_404(Task, problem__course=member.course, problem__name=spelling(name))
    submission = number(request, "from")
    context = {"other": student, **grade_panel(task, pk, record_of(pk, task), submission)}
    if request.method != "POST":
        return render(request, "web/marks/grade.html", context)
    form = GradeForm(context["mark"], request.POST)
    if "withdraw" in request.POST:
        if form.changed_by_others:
            messages.error(request, _("Someone changed this grade while your page was open."))
            return render(request, "web/marks/grade.html", context, status=400)
        decisions.set_grade(member, task, pk, (None, ""))
        messages.success(request, _("The computed grade counts again."))
    elif form.is_valid():
        given = form.cleaned_data
        decisions.set_grade(member, task, pk, (given["points"], given["reason"]))
        messages.success(request, _("The grade is set."))
    else:
        return render(request, "web/marks/grade.html", context | {"grade_form": form}, status=400)
    if submission:
        return redirect("submission", submission)
    say_what_is_hidden(request, task, pk)
    return redirect(member.course.url("student", pk))


@submission_page(Role.ASSISTANT)
@require_POST
def void(request: HttpRequest, member: Membership, submission: Submission) -> HttpResponse:
    _require_own_student(member, submission)
    own = submission.problem.submissions.filter(student=submission.student_id).defer("source")
    submissions = list(own) if "all" in request.POST else [submission]
    if "restore" in request.POST:
        decisions.restore(member, submissions)
    else:
        decisions.void(member, submissions, cleaned(ReasonForm(request.POST))["reason"])
    return _back(request, submission)


@submission_page(Role.ASSISTANT)
@require_POST
def comment(request: HttpRequest, member: Membership, submission: Submission) -> HttpResponse:
    _require_own_student(member, submission)
    given = cleaned(CommentForm(code_of(submission).files, request.POST))
    added = decisions.add_comment(member, submission, given["file"], given["line"], given["text"])
    return _back(request, submission, f"#comment-{added.pk}")


@submission_page(Role.ASSISTANT)
@require_POST
def delete_comment(
    request: HttpRequest, member: Membership, submission: Submission, comment: int
) -> HttpResponse:
    _require_own_student(member, submission)
    decisions.delete_comment(member, get_object_or_404(submission.comments, pk=comment))
    return _back(request, submission, "#code")


def _back(request: HttpRequest, submission: Submission, anchor: str = "") -> HttpResponse:
    return back_or(request, reverse("submission", args=[submission.pk]), anchor)


def _require_own_student(member: Membership, submission: Submission) -> None:
    """Staff also see their own submissions, which nobody marks."""
    get_object_or_404(students_for(member), user=submission.student_id)
