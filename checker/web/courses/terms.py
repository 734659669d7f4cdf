"""The life of a course: starting one, copying it to a new term, and archiving it."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import Model, Q
from django.utils import timezone

from checker.errors import InputError
from checker.web.courses.changes import lock, record, refuse_if_archived
from checker.web.courses.members import MemberState, enrol, listed
from checker.web.grades.gradebook import tasks_of
from checker.web.grades.records import records_of
from checker.web.grades.rules import Basis, Record, outcome
from checker.web.models import (
    Assignment,
    Change,
    Course,
    HandColumn,
    Job,
    Problem,
    Role,
    Task,
    User,
)
from checker.web.pages.filters import moment
from checker.web.problems.adding import add_with_new_cases
from sokol_i18n import N_, _

MOST_NAMED = 20


@transaction.atomic
def start(course: Course, instructor: User) -> None:
    course.save()
    enrol(course, instructor, [MemberState(instructor, Role.INSTRUCTOR, active=True)])


def first_day(course: Course) -> date | None:
    first = course.assignments.first()
    return first.opens.astimezone(course.zone).date() if first else None


@transaction.atomic
def copy(old: Course, new: Course, actor: User, starts: date | None) -> None:
    """Instructors, problems and assignments come along, and the first assignment opens on `starts`.

    Every time keeps its hour on the clock. Problems get new private cases, and stay hidden until a
    worker has made and verified those.
    """
    started = first_day(old)
    shift = starts - started if starts and started else timedelta()

    def shifted(when: datetime) -> datetime:
        return (when.astimezone(old.zone) + shift).replace(tzinfo=new.zone)

    new.copied_from = old
    new.save()
    instructors = old.members.filter(role=Role.INSTRUCTOR, active=True).select_related("user")
    enrol(new, actor, [MemberState(m.user, Role.INSTRUCTOR, active=True) for m in instructors])
    problems: dict[int, Problem] = {}
    for problem in old.problems.select_related("live"):
        if package := problem.live or problem.packages.first():
            problems[problem.pk] = add_with_new_cases(new, package).problem
            for given in problem.handed_out.values("filename", "source"):
                problems[problem.pk].handed_out.create(**given)
    for assignment in old.assignments.prefetch_related("tasks", "columns"):
        copied = _copied(assignment, course=new, opens=shifted(assignment.opens))
        for column in assignment.columns.all():
            _copied(column, assignment=copied)
        for task in assignment.tasks.all():
            _copied(
                task,
                assignment=copied,
                problem=problems[task.problem_id],
                deadline=task.deadline and shifted(task.deadline),
                editorial_released=False,
                names_shown=False,
                gallery_open=False,
            )


def _copied(row: Assignment | Task | HandColumn, **changes: object) -> Model:
    """With every plain column, so that a rule which is added later is copied too."""
    plain = (f.name for f in row._meta.fields if not (f.primary_key or f.is_relation))
    columns = {name: getattr(row, name) for name in plain}
    return type(row)._default_manager.create(**columns | changes)


@transaction.atomic
def archive(course: Course, actor: User) -> None:
    refuse_if_archived(lock(course.pk))
    if still_open := [*_open_work(course), *_open_grades(course)]:
        raise InputError("\n".join([_("The course cannot be archived yet."), *still_open]))
    Course.objects.filter(pk=course.pk).update(archived=timezone.now())
    record(course, actor, Change.Kind.ARCHIVE)


def _open_work(course: Course) -> Iterator[str]:
    for problem in course.problems.filter(rejudges__open=True):
        yield _("{problem}: a preview awaits your decision. Apply or discard it.").format(
            problem=problem
        )
    jobs = Job.objects.exclude(kind=Job.Kind.COPIES)
    busy = Q(pk__in=jobs.values("submission__problem")) | Q(pk__in=jobs.values("package__problem"))
    for problem in course.problems.filter(busy):
        yield _("{problem}: work is still being judged.").format(problem=problem)


def _open_grades(course: Course) -> Iterator[str]:
    """An archive would keep provisional grades for ever, and cut extensions short."""
    students = {each.user_id: each for each in listed(course.students)}
    names, now = defaultdict(list), timezone.now()
    for (who, task), own in records_of(tasks_of(course), students).items():
        if why := _why_open(own, now):
            until = f" ({moment(own.deadline)})" if own.deadline and not own.is_late(now) else ""
            names[task, why].append(f"{students[who]}{until}")
    for (task, why), own_names in names.items():
        more = ", …" if len(own_names) > MOST_NAMED else ""
        yield _(why).format(problem=task, names=", ".join(own_names[:MOST_NAMED]) + more)


def _why_open(own: Record, now: datetime) -> str:
    grade = outcome(own).grade
    if own.mark:
        return ""
    if own.extended_from and not own.is_late(now):
        return N_("{problem}: an extension is still open for {names}. Wait, or withdraw it.")
    if not (grade and grade.basis is Basis.PROVISIONAL):
        return ""
    if own.pin and own.pin.grade == grade:
        return N_(
            "{problem}: a provisional grade is kept from before the upgrade for {names}. Apply the "
            "new one, from the gradebook."
        )
    if own.deadline is None:
        return N_(
            "{problem}: the final test has no deadline for {names}. Give it one, or turn it off in "
            "the assignment."
        )
    return N_(
        "{problem}: the final test has not finished for {names}. Wait for it, set their grades, or "
        "turn it off in the assignment."
    )
