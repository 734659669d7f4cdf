"""The gradebook as the API sends it."""

from checker.web.api.schemas import AssignmentView, GradebookRow, GradebookView, GradeView
from checker.web.courses.access import students_for
from checker.web.courses.members import listed
from checker.web.grades.gradebook import gradebook, notes_on
from checker.web.grades.rules import Grade
from checker.web.models import HandColumn, Membership, Task


def gradebook_view(member: Membership, group: str) -> GradebookView:
    students = students_for(member)
    book = gradebook(
        member.course, listed(students.filter(groups__name=group) if group else students)
    )
    assignments = [
        AssignmentView(id=each.pk, title=each.title, weights={str(i): i.weight for i in items})
        for each, items in book.assignments
    ]
    tasks = {str(item): item.key for item in book.items if isinstance(item, Task)}
    columns = {str(item): item.key for item in book.items if isinstance(item, HandColumn)}
    notes = notes_on(book.items, book.grades)
    rows = [
        GradebookRow(
            login=row.member.login,
            name=row.member.name,
            email=row.member.email,
            groups=row.member.group_names,
            active=row.member.active,
            problems={name: _grade(row.grades[key]) for name, key in tasks.items()},
            columns={name: _grade(row.grades[key]) for name, key in columns.items()},
            assignments=row.totals,
            total=row.total,
            notes=notes.get(row.member.user_id, []),
        )
        for row in book.rows
    ]
    return GradebookView(course=member.course.slug, assignments=assignments, students=rows)


def _grade(grade: Grade | None) -> GradeView | None:
    if grade is None:
        return None
    return GradeView(
        points=grade.points,
        late_penalty=grade.penalty,
        submission=grade.submission,
        basis=grade.basis,
        reason=grade.reason,
    )
