"""Setting a grade, voiding a submission, and commenting on its lines."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from checker.package.catalogue import spelling
from checker.web.courses.access import course_page, students_for, submission_page
from checker.web.grades.gradebook import computed_grades
from checker.web.marks import decisions
from checker.web.marks.code import code_of
from checker.web.marks.forms import CommentForm, GradeForm, ReasonForm, cleaned
from checker.web.models import Membership, Role, Submission, Task
from checker.web.pages.lists import number
from sokol_i18n import _


def grade_panel(task: Task, student: int) -> dict[str, Any]:
    """For the template `marks/grade_form.html`, which calls `computed` if it is shown."""
    return {
        "task": task,
        "student_id": student,
        "computed": lambda: computed_grades([task], [student]).get((student, task.key)),
        "mark": task.problem.marks.filter(student=student).select_related("author").first(),
    }


@course_page(Role.ASSISTANT)
def grade(request: HttpRequest, member: Membership, pk: int, name: str) -> HttpResponse:
    """It has a page of its own, since a student with no submission can be given a grade too."""
    student = get_object_or_404(students_for(member), user=pk)
    task = get_object_or_404(Task, problem__course=member.course, problem__name=spelling(name))
    if request.method != "POST":
        return render(request, "web/marks/grade.html", {"other": student, **grade_panel(task, pk)})
    if "withdraw" in request.POST:
        decisions.set_marks(member, task, {pk: (None, "")})
        messages.success(request, _("The computed grade counts again."))
    else:
        given = cleaned(GradeForm(request.POST))
        decisions.set_marks(member, task, {pk: (given["points"], given["reason"])})
        messages.success(request, _("The grade is set."))
    if submission := number(request, "from"):
        return redirect("submission", submission)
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
    return redirect("submission", submission.pk)


@submission_page(Role.ASSISTANT)
@require_POST
def comment(request: HttpRequest, member: Membership, submission: Submission) -> HttpResponse:
    _require_own_student(member, submission)
    given = cleaned(CommentForm(code_of(submission).files, request.POST))
    added = decisions.add_comment(member, submission, given["file"], given["line"], given["text"])
    return redirect(f"{reverse('submission', args=[submission.pk])}#comment-{added.pk}")


@submission_page(Role.ASSISTANT)
@require_POST
def delete_comment(
    request: HttpRequest, member: Membership, submission: Submission, comment: int
) -> HttpResponse:
    _require_own_student(member, submission)
    decisions.delete_comment(member, get_object_or_404(submission.comments, pk=comment))
    return redirect(f"{reverse('submission', args=[submission.pk])}#code")


def _require_own_student(member: Membership, submission: Submission) -> None:
    """Staff also see their own submissions, which nobody marks."""
    get_object_or_404(students_for(member), user=submission.student_id)
