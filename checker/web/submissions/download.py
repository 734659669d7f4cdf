"""All submissions as one zip, which `sokol grade` reads."""

import tempfile
from collections.abc import Iterator

from django.db.models import Max, QuerySet
from django.http import FileResponse, HttpRequest
from django.http.response import HttpResponseBase

from checker.course.exports.server import ServerSubmission, write_submissions
from checker.message import Message
from checker.package.catalogue import spelling
from checker.web.courses.access import course_page, students_for
from checker.web.courses.members import listed
from checker.web.grades.gradebook import item_grades, tasks_of
from checker.web.grades.records import Deadlines
from checker.web.models import Course, Membership, Role, Submission
from checker.web.pages.lists import matching, number
from checker.web.submissions.files import packed_program, with_files


@course_page(Role.ASSISTANT)
def everything(request: HttpRequest, member: Membership) -> HttpResponseBase:
    """Without void submissions, and without the staff's own."""
    students = [each.user_id for each in matching(request, students_for(member))]
    found = Submission.objects.filter(
        problem__course=member.course, student__in=students, void=None
    )
    if problem := spelling(request.GET.get("problem", "")):
        found = found.filter(problem__name=problem)
    if student := number(request, "student"):
        found = found.filter(student=student)
    file = tempfile.TemporaryFile()  # noqa: SIM115, since the response closes it
    write_submissions(file, _described(found, member.course))
    file.seek(0)
    return FileResponse(file, filename="submissions.zip", as_attachment=True)


def _described(
    found: QuerySet[Submission], course: Course
) -> Iterator[tuple[ServerSubmission, bytes, dict[str, bytes]]]:
    tasks, members = tasks_of(course), {m.user_id: m for m in listed(course.members.all())}
    counted = {grade.submission for grade in item_grades(tasks).values() if grade.submission}
    last = found.order_by().values("student", "problem").annotate(last=Max("pk"))
    whole = counted.union(last.values_list("last", flat=True))
    by_problem, deadlines = {task.problem_id: task for task in tasks}, Deadlines(tasks)
    for each, files in with_files(found.select_related("problem"), whole):
        task = by_problem.get(each.problem_id)
        sent = ServerSubmission(
            number=each.pk,
            problem=each.problem.name,
            login=members[each.student_id].login,
            name=members[each.student_id].name,
            email=members[each.student_id].email,
            filename=each.filename,
            submitted_at=each.created,
            late=bool(task and deadlines.is_late(each.student_id, task, each.created)),
            counts=each.pk in counted,
            language=each.language,
            unread=tuple(str(Message(words)) for words in each.unread),
        )
        yield sent, packed_program(each), files
