"""Submissions: the history, and one as it is judged."""

import posixpath
import zlib
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from checker.judge.result import Verdict
from checker.package.catalogue import spelling
from checker.report.document import Feedback
from checker.report.escape import visible
from checker.report.html import feedback_html
from checker.web.api.schemas import SubmissionView
from checker.web.courses.access import (
    course_page,
    find_submission,
    groups_for,
    problems_for,
    students_for,
    submission_page,
    submissions_for,
    visitor,
)
from checker.web.final.views import final_card
from checker.web.grades.gradebook import tasks_of
from checker.web.grades.records import Deadlines
from checker.web.marks.views import code_of, commented, grade_panel
from checker.web.models import (
    Comment,
    Course,
    Judgement,
    Membership,
    Picture,
    Role,
    Submission,
    Task,
    Void,
)
from checker.web.pages.lists import matching, number, page_of
from checker.web.pages.responses import file_response
from checker.web.submissions.feedback import StudentTerms, bare_result, view_of
from checker.web.submissions.files import packed_program
from checker.web.submissions.results import image_bytes, ungraded


@course_page(Role.STUDENT)
def history(request: HttpRequest, member: Membership) -> HttpResponse:
    found = submissions_for(member)
    if problem := spelling(request.GET.get("problem", "")):
        found = found.filter(problem__name=problem)
    if student := number(request, "student"):
        found = found.filter(student=student)
    if verdict := spelling(request.GET.get("verdict", "")).upper():
        found = found.filter(judgements__in=Judgement.objects.in_force().filter(verdict=verdict))
    if "ungraded" in request.GET:
        found = ungraded(found)
    members = member.course.members.select_related("user")
    if member.is_staff and (request.GET.get("q") or request.GET.get("group")):
        found = found.filter(student__in=[each.user_id for each in matching(request, members)])
    if "late" in request.GET:
        found = found.filter(pk__in=_late(member.course, found))
    page = page_of(request, found, 50)
    rows = history_rows(list(page))
    late = _late(member.course, Submission.objects.filter(pk__in=[each.pk for each in page]))
    authors = {m.user_id: m for m in members.filter(user__in=[each.student_id for each in page])}
    for row, each in zip(rows, page, strict=True):
        row |= {"late": each.pk in late, "author": authors.get(each.student_id)}
    context = {
        "page": page,
        "rows": rows,
        "groups": groups_for(member),
        "problems": problems_for(member),
        "verdicts": list(Verdict),
    }
    return render(request, "web/submissions/history.html", context)


def _late(course: Course, submissions: QuerySet[Submission]) -> set[int]:
    """Those sent after their student's own deadline."""
    tasks = {task.problem_id: task for task in tasks_of(course)}
    deadlines = Deadlines(list(tasks.values()))
    rows = submissions.filter(problem__in=tasks).values_list("pk", "student", "problem", "created")
    return {pk for pk, who, problem, sent in rows if deadlines.is_late(who, tasks[problem], sent)}


def history_rows(submissions: Sequence[Submission]) -> list[dict[str, Any]]:
    """With points before any late penalty."""
    if not submissions:
        return []
    tasks = Task.objects.filter(problem__in={each.problem_id for each in submissions}, partial=True)
    by_case = set(tasks.values_list("problem", flat=True))
    judgements = Judgement.objects.in_force().filter(submission__in=submissions).defer("data")
    judged = {judgement.submission_id: judgement for judgement in judgements}
    void = set(Void.objects.filter(submission__in=submissions).values_list("submission", flat=True))
    rows = []
    for submission in submissions:
        row: dict[str, Any] = {"submission": submission, "verdict": None, "points": None}
        row["void"] = submission.pk in void
        if found := judged.get(submission.pk):
            row["verdict"] = found.verdict
            row["points"] = (
                found.partial_points if submission.problem_id in by_case else found.points
            )
        rows.append(row)
    return rows


@submission_page(Role.STUDENT)
def page(request: HttpRequest, member: Membership, submission: Submission) -> HttpResponse:
    polling = bool(request.htmx)  # type: ignore[attr-defined]
    template = "web/submissions/result.html" if polling else "web/submissions/submission.html"
    return render(request, template, page_parts(member, submission, polling=polling))


def page_parts(
    member: Membership,
    submission: Submission,
    *,
    polling: bool = False,
    without: Comment | None = None,
) -> dict[str, Any]:
    """For the templates of a submission's page. One that is `polling` asks only for the result."""
    terms, student = StudentTerms(submission), submission.student_id
    view = view_of(submission, member, terms)
    is_students = not member.is_staff or students_for(member).filter(user=student).exists()
    context: dict[str, Any] = {"view": view}
    if view.samples:
        context["feedback"] = feedback_fragment(view.samples)
    if view.verdict:
        context["feedback"] = feedback_fragment(view)
        context |= _beside_previous(submission, member, view, terms)
        if terms.task and view.provisional and is_students:
            context["final"] = final_card(member, terms.task, submission, terms.record)
    if is_students and terms.task and (view.verdict or not polling):
        context |= grade_panel(terms.task, student, terms.record, submission.pk)
    if polling:
        return context
    code = code_of(submission)
    comments = [each for each in submission.comments.all() if each != without]
    return context | {
        "submission": submission,
        "title": submission.problem.title(),
        "sources": commented(code, comments).items(),
        "on_the_whole": [each for each in comments if each.line == Comment.WHOLE],
        "is_late": terms.record.is_late(submission.created),
        "data_files": [] if view.files else code.data_files,
        "may_mark": member.is_staff and is_students and not member.course.archived,
    }


def feedback_fragment(document: Feedback) -> SafeString:
    return mark_safe(feedback_html(document, lambda picture: reverse("picture", args=[picture.id])))


def _beside_previous(
    submission: Submission, member: Membership, view: SubmissionView, terms: StudentTerms
) -> dict[str, Any]:
    """The student's previous result, and the cases on which this one differs from it."""
    own = submission.problem.submissions.filter(student=submission.student_id).defer("source")
    earlier = own.filter(pk__lt=submission.pk).first()
    if not (earlier and (previous := bare_result(earlier, member, terms))):
        return {}
    before = {case.name: case for case in previous.cases}
    pairs = [(before[case.name], case) for case in view.cases if case.name in before]
    changed = [
        (a, b)
        for a, b in pairs
        if (a.verdict, a.objective, a.score) != (b.verdict, b.objective, b.score)
    ]
    return {"earlier": earlier, "previous": previous, "changed": changed}


@submission_page(Role.STUDENT)
def source(request: HttpRequest, member: Membership, submission: Submission) -> HttpResponseBase:
    return file_response(submission.filename, submission.source or packed_program(submission))


@submission_page(Role.STUDENT)
def sent_file(
    request: HttpRequest, member: Membership, submission: Submission, file: int
) -> HttpResponseBase:
    found = get_object_or_404(submission.files, pk=file, as_sent=True)
    name = visible(posixpath.basename(found.path))
    response = file_response(name, zlib.decompress(found.content.data))
    response["Content-Type"] = "application/octet-stream"  # whatever its name says
    return response


def picture(request: HttpRequest, pk: int) -> HttpResponseBase:
    user = visitor(request)
    found = get_object_or_404(Picture, pk=pk)
    if not (found.trial and found.trial.student == user):
        in_force = Judgement.objects.in_force().filter(pk=found.judgement_id or 0)
        owner = found.trial or in_force.defer("data").first()
        find_submission(user, (owner and owner.submission_id) or 0)
    response = file_response(found.name, image_bytes(found), inline=True)
    response["Cache-Control"] = "private, max-age=600"  # a waiting page redraws every few seconds
    return response
