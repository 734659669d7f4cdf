"""The life of a course: starting one, copying it to a new term, and archiving it."""

from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from checker.errors import InputError
from checker.web.courses.changes import lock, record, refuse_if_archived
from checker.web.courses.members import MemberState, enrol
from checker.web.final.entrants import refuse_if_unfinished
from checker.web.models import (
    Assignment,
    Change,
    Course,
    HandColumn,
    Job,
    Problem,
    Rejudge,
    Role,
    Task,
    User,
)
from checker.web.problems.adding import add_with_new_cases
from sokol_i18n import _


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

    def shifted(moment: datetime) -> datetime:
        return (moment.astimezone(old.zone) + shift).replace(tzinfo=new.zone)

    new.copied_from = old
    new.save()
    instructors = old.members.filter(role=Role.INSTRUCTOR, active=True).select_related("user")
    enrol(new, actor, [MemberState(m.user, Role.INSTRUCTOR, active=True) for m in instructors])
    problems: dict[int, Problem] = {}
    for problem in old.problems.select_related("live"):
        if package := problem.live or problem.packages.first():
            problems[problem.pk] = add_with_new_cases(new, package).problem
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
            )


def _copied(row: Assignment | Task | HandColumn, **changes: object) -> Model:
    """With every plain column, so that a rule which is added later is copied too."""
    plain = (f.name for f in row._meta.fields if not (f.primary_key or f.is_relation))
    columns = {name: getattr(row, name) for name in plain}
    return type(row)._default_manager.create(**columns | changes)


@transaction.atomic
def archive(course: Course, actor: User) -> None:
    refuse_if_archived(lock(course.pk))
    if Rejudge.objects.filter(problem__course=course, open=True).exists():
        raise InputError(_("A preview awaits your decision. Apply or discard it first."))
    jobs = Job.objects.filter(submission__problem__course=course)
    packages = Job.objects.filter(package__problem__course=course).exclude(kind=Job.Kind.COPIES)
    if jobs.exists() or packages.exists():
        raise InputError(_("Work is still being judged. Archive the course when that is done."))
    refuse_if_unfinished(course)
    Course.objects.filter(pk=course.pk).update(archived=timezone.now())
    record(course, actor, Change.Kind.ARCHIVE)
