"""Makes and withdraws decisions about one student's work, each on record.

Each keeps its maker's rank at the time, so a later change of role neither frees nor protects it.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from checker.errors import InputError
from checker.web.courses.changes import record
from checker.web.grades import pins
from checker.web.grades.changes import changing_grades, changing_own_grade
from checker.web.grades.gradebook import GradeItem, tasks_of
from checker.web.grades.records import record_of
from checker.web.grades.rules import Act, InstructorsDecisions, Record, outcome
from checker.web.models import (
    Change,
    Comment,
    Extension,
    FinalEntry,
    FinalResult,
    HandColumn,
    Mark,
    Membership,
    Reinstatement,
    Submission,
    Task,
    User,
    Void,
    Withdrawal,
)
from sokol_i18n import _

Kind = Change.Kind
Given = tuple[float | None, str]  # points and their reason; no points take the mark away


def set_grade(by: Membership, task: Task, student: int, given: Given) -> None:
    with _deciding(by, student, task.problem_id, Kind.MARK, given[1]):
        _check_rank(by, student, task.problem_id, Act.UNMARK if given[0] is None else Act.MARK)
        _store_marks(by, task, {student: given})


def set_marks(by: Membership, column: HandColumn, given: Mapping[int, Given]) -> None:
    """`given` is by user id."""
    reasons = {reason for _points, reason in given.values()}
    shared = reasons.pop() if len(reasons) == 1 else ""
    with changing_grades(
        by.course, by.user, Kind.MARK, assignment=column.assignment, students=given, reason=shared
    ):
        _refuse_assistant(by, column.marks.filter(student__in=given, by_instructor=True).exists())
        marked = [student for student, (points, _reason) in given.items() if points is not None]
        _refuse_assistant(by, column.withdrawals.filter(student__in=marked).exists())
        _store_marks(by, column, given)


def _store_marks(by: Membership, item: GradeItem, given: Mapping[int, Given]) -> None:
    marked = item.problem if isinstance(item, Task) else item
    marks = marked.marks
    held = dict(marks.filter(student__in=given).values_list("student", "points"))
    marks.filter(student__in=given).delete()
    for student, (points, reason) in given.items():
        before = held.get(student)
        if points is not None:
            marks.create(student_id=student, points=points, text=reason, **_signed(by))
        elif before is not None and by.is_instructor:
            marked.withdrawals.get_or_create(student_id=student, kind=Kind.MARK)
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
    """They are one student's, to one problem. An instructor's void replaces an assistant's."""
    student, problem = submissions[0].student_id, submissions[0].problem_id
    with _deciding(by, student, problem, Kind.VOID, reason):
        _check_rank(by, student, problem, Act.VOID, [each.pk for each in submissions])
        Reinstatement.objects.filter(submission__in=submissions).delete()
        earlier = Void.objects.filter(submission__in=submissions)
        if by.is_instructor:
            earlier.filter(by_instructor=False).delete()
        already = dict(earlier.values_list("submission", "text"))
        if len(already) == len(submissions) and reason not in already.values():
            message = _("Someone made this void while your page was open, and their reason stays.")
            raise InputError(message)
        for submission in (each for each in submissions if each.pk not in already):
            Void.objects.create(submission=submission, text=reason, **_signed(by))
            _record(by, submission, Kind.VOID, False, True, reason)
        _choose_anew(student, problem)


def restore(by: Membership, submissions: Sequence[Submission]) -> None:
    """They are one student's, to one problem."""
    student, problem = submissions[0].student_id, submissions[0].problem_id
    with _deciding(by, student, problem, Kind.VOID):
        _check_rank(by, student, problem, Act.RESTORE, [each.pk for each in submissions])
        voids = Void.objects.filter(submission__in=submissions).select_related("submission")
        for each in voids:
            _record(by, each.submission, Kind.VOID, True, False)
            if by.is_instructor:
                Reinstatement.objects.create(submission=each.submission)
        voids.delete()
        _choose_anew(student, problem)


def grant_extension(by: Membership, student: User, task: Task, until: datetime | None) -> None:
    """None withdraws it."""
    with _deciding(by, student.pk, task.problem_id, Kind.EXTENSION):
        held = task.extensions.filter(student=student)
        before = held.values_list("deadline", flat=True).first()
        shortens = before is not None and (until is None or until < before)
        _check_rank(by, student.pk, task.problem_id, Act.SHORTEN if shortens else Act.EXTEND)
        held.delete()  # so that a Withdraw button on an older page cannot reach the new one
        if until:
            task.extensions.create(student=student, deadline=until, by_instructor=by.is_instructor)
        elif before and by.is_instructor:
            task.problem.withdrawals.get_or_create(student=student, kind=Kind.EXTENSION)
        record(by.course, by.user, Kind.EXTENSION, before, until, subject=task, person=student.pk)


def choose(by: Membership, task: Task, submission: Submission, reason: str = "") -> None:
    """A student chooses until their deadline. An instructor chooses at any time, late work too."""
    student, problem, kind = submission.student_id, task.problem_id, Kind.FINAL_CHOICE
    with (
        _deciding(by, student, problem, kind, reason)
        if by.is_instructor
        else changing_own_grade(by.course, by.user, kind, student, problem)
    ):
        own = record_of(student, task)
        scored = (a.submission for a in own.attempts if a.score is not None and not a.void)
        if submission.pk not in scored:
            raise InputError(_("Only a submission that has a score and is not void can be chosen."))
        if not by.is_instructor:
            _check_students_choice(own, submission)
        whose = "instructors_choice" if by.is_instructor else "students_choice"
        FinalEntry.objects.update_or_create(
            problem_id=problem, student_id=student, defaults={whose: submission}
        )
        if by.is_instructor:
            _choose_anew(student, problem)
        old, new = _counted(own), submission.pk
        record(by.course, by.user, kind, old, new, subject=task, person=student, reason=reason)


def _check_students_choice(own: Record, submission: Submission) -> None:
    if own.is_late(timezone.now()):
        raise InputError(_("Your deadline has passed, so the choice is closed."))
    if own.instructors_choice and own.instructors_choice == _counted(own):
        raise InputError(_("An instructor decided this, so only an instructor can change it."))
    same = Q(submission=submission)
    if submission.digest:  # equal programs share a run
        same |= Q(submission__digest=submission.digest)
    runs = FinalResult.objects.filter(
        same, submission__student=submission.student_id, submission__problem=submission.problem_id
    )
    run_as = set(runs.values_list("submission", flat=True))
    kept = {_counted(own), own.entry.submission if own.entry else None}
    if run_as and not run_as & kept:
        raise InputError(_("You gave up this program's final run for another, and cannot go back."))


def withdraw_choice(by: Membership, task: Task, submission: Submission) -> None:
    """An instructor's. The student's own choice, if they made one, then counts again."""
    student, kind = submission.student_id, Kind.FINAL_CHOICE
    with _deciding(by, student, task.problem_id, kind):
        entry = task.problem.final_entries.filter(instructors_choice=submission)
        if not entry.update(instructors_choice=None, binding=False):
            raise InputError(_("This submission is no longer the instructor's choice."))
        record(by.course, by.user, kind, submission.pk, subject=task, person=student)


def _counted(own: Record) -> int | None:
    entrant = outcome(own).entrant
    return entrant.attempt.submission if entrant else None


def _choose_anew(student: int, problem: int) -> None:
    FinalEntry.objects.filter(student=student, problem=problem).update(binding=False)


def add_comment(by: Membership, submission: Submission, file: str, line: int, text: str) -> Comment:
    with _commenting(by, submission):
        _record(by, submission, Kind.COMMENT, None, f"{file}:{line}", text)
        return submission.comments.create(file=file, line=line, text=text, **_signed(by))


def delete_comment(by: Membership, comment: Comment) -> None:
    with _commenting(by, comment.submission):
        _refuse_assistant(by, comment.by_instructor)
        place = f"{comment.file}:{comment.line}"
        _record(by, comment.submission, Kind.COMMENT, place, None, comment.text)
        comment.delete()


def _commenting(by: Membership, submission: Submission) -> AbstractContextManager[None]:
    """A comment moves no grade, but platforms get it with the grade."""
    student, problem = submission.student_id, submission.problem_id
    return changing_own_grade(by.course, by.user, Kind.COMMENT, student, problem)


@contextmanager
def _deciding(
    by: Membership, student: int, problem: int, kind: str, reason: str = ""
) -> Iterator[None]:
    with changing_own_grade(by.course, by.user, kind, student, problem, reason):
        yield
        pins.end_by_decision(student, problem)


def _signed(by: Membership) -> dict[str, object]:
    return {"author": by.user, "by_instructor": by.is_instructor}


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


def _check_rank(
    by: Membership, student: int, problem: int, act: Act, submissions: Collection[int] = ()
) -> None:
    if by.is_instructor:
        return
    own = Submission.objects.filter(student=student, problem=problem).values_list("pk", flat=True)
    about = {"student": student, "problem": problem}
    let_count = set(own.exclude(reinstatement=None))
    extensions = Extension.objects.filter(
        student=student, task__problem=problem, by_instructor=True
    )
    extension = extensions.values_list("deadline", flat=True).first()
    sent = own.values_list("pk", "created")  # also what is not judged yet
    has_late_work = False
    for task in tasks_of(by.course, problem=problem):
        work = record_of(student, task)
        has_late_work = any(work.is_late(moment) for _pk, moment in sent)
        if work.instructors_choice:
            let_count.add(work.instructors_choice)
        if extension:
            let_count.update(pk for pk, moment in sent if work.owes_to_extension(moment))
    withdrawn = set(Withdrawal.objects.filter(**about).values_list("kind", flat=True))
    decided = InstructorsDecisions(
        mark=Mark.objects.filter(**about, by_instructor=True).exists(),
        voids=set(own.filter(void__by_instructor=True)),
        let_count=let_count,
        extension=extension,
        withdrew_mark=Kind.MARK in withdrawn,
        withdrew_extension=Kind.EXTENSION in withdrawn,
        has_late_work=has_late_work,
    )
    _refuse_assistant(by, decided.overruled_by(act, submissions, timezone.now()))


def _refuse_assistant(by: Membership, overrules: bool) -> None:
    if overrules and not by.is_instructor:
        raise InputError(
            _("That would undo what an instructor decided here, so only an instructor can do it.")
        )
