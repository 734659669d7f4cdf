"""The gradebook as the API sends it."""

from checker.web.api.schemas import AssignmentView, GradebookRow, GradebookView, GradeView
from checker.web.courses.access import students_for
from checker.web.courses.members import listed
from checker.web.grades.gradebook import gradebook
from checker.web.grades.rules import Grade
from checker.web.models import Membership


def gradebook_view(member: Membership, group: str) -> GradebookView:
    students = students_for(member)
    book = gradebook(
        member.course, listed(students.filter(groups__name=group) if group else students)
    )
    assignments = [
        AssignmentView(id=each.pk, title=each.title, weights={str(t): t.weight for t in tasks})
        for each, tasks in book.assignments
    ]
    rows = [
        GradebookRow(
            login=row.member.user.username,
            name=row.member.user.name,
            email=row.member.user.email,
            groups=row.member.group_names,
            active=row.member.active,
            problems={str(task): _grade(row.grades[task.pk]) for task in book.tasks},
            assignments=row.totals,
            total=row.total,
        )
        for row in book.rows
    ]
    return GradebookView(course=member.course.slug, assignments=assignments, students=rows)


def _grade(grade: Grade | None) -> GradeView | None:
    if grade is None:
        return None
    return GradeView(points=grade.points, late_penalty=grade.penalty, submission=grade.submission)
