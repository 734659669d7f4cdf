"""Makes and undoes the decisions of staff, each on record."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager

from checker.errors import InputError
from checker.web.courses.changes import record
from checker.web.grades.changes import changing_grades
from checker.web.grades.rules import GradeItem
from checker.web.models import Assignment, Change, Comment, Membership, Role, Submission, Task, Void
from checker.web.models.marks import Decision
from sokol_i18n import _

Kind = Change.Kind
Given = tuple[float | None, str]  # points and their reason; no points take the mark away


def set_marks(by: Membership, item: GradeItem, given: Mapping[int, Given]) -> None:
    """`given` is by user id."""
    marks = item.problem.marks if isinstance(item, Task) else item.marks
    reasons = {reason for _points, reason in given.values()}
    shared = reasons.pop() if len(reasons) == 1 else ""
    with changing_grades(
        by.course, by.user, Kind.MARK, assignment=item.assignment, students=given, reason=shared
    ):
        held = {mark.student_id: mark for mark in marks.filter(student__in=given)}
        _refuse_to_overrule(by, held.values())
        marks.filter(student__in=given).delete()
        for student, (points, reason) in given.items():
            if points is not None:
                marks.create(student_id=student, points=points, text=reason, author=by.user)
            before = held[student].points if student in held else None
            record(
                by.course,
                by.user,
                Kind.MARK,
                before,
                points,
                subject=item,
                person=student,
                reason=reason,
            )


def void(by: Membership, submissions: Sequence[Submission], reason: str) -> None:
    """They are one student's, to one problem."""
    with _about(by, submissions[0], Kind.VOID, reason):
        earlier = Void.objects.filter(submission__in=submissions)
        already = set(earlier.values_list("submission", flat=True))
        for submission in (each for each in submissions if each.pk not in already):
            Void.objects.create(submission=submission, author=by.user, text=reason)
            _record(by, submission, Kind.VOID, False, True, reason)


def restore(by: Membership, submissions: Sequence[Submission]) -> None:
    """They are one student's, to one problem."""
    with _about(by, submissions[0], Kind.VOID):
        voids = Void.objects.filter(submission__in=submissions).select_related("submission")
        _refuse_to_overrule(by, voids)
        for each in voids:
            _record(by, each.submission, Kind.VOID, True, False)
        voids.delete()


def add_comment(by: Membership, submission: Submission, file: str, line: int, text: str) -> Comment:
    with _about(by, submission, Kind.COMMENT):
        _record(by, submission, Kind.COMMENT, None, f"{file}:{line}", text)
        return submission.comments.create(author=by.user, file=file, line=line, text=text)


def delete_comment(by: Membership, comment: Comment) -> None:
    with _about(by, comment.submission, Kind.COMMENT):
        _refuse_to_overrule(by, [comment])
        place = f"{comment.file}:{comment.line}"
        _record(by, comment.submission, Kind.COMMENT, place, None, comment.text)
        comment.delete()


def _about(
    by: Membership, submission: Submission, kind: str, reason: str = ""
) -> AbstractContextManager[None]:
    assignment = Assignment.objects.filter(tasks__problem=submission.problem_id).first()
    students = [submission.student_id]
    return changing_grades(
        by.course, by.user, kind, assignment=assignment, students=students, reason=reason
    )


def _record(
    by: Membership,
    submission: Submission,
    kind: str,
    before: str | bool | None,
    after: str | bool | None,
    reason: str = "",
) -> None:
    subject, person = f"{submission.problem} #{submission.pk}", submission.student_id
    record(by.course, by.user, kind, before, after, subject=subject, person=person, reason=reason)


def _refuse_to_overrule(by: Membership, decisions: Iterable[Decision]) -> None:
    authors = {decision.author_id for decision in decisions}
    if not by.is_instructor and by.course.members.filter(user__in=authors, role=Role.INSTRUCTOR):
        raise InputError(_("An instructor decided this, so only an instructor can change it."))
