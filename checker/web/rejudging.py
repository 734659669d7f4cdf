"""A rejudge runs beside the real results, and replaces them only when it is applied."""

from dataclasses import dataclass

from django.db import transaction

from checker.errors import InputError
from checker.web.grades import Grade, Terms
from checker.web.models import Job, Judgement, Package, Rejudge, Task, User
from checker.web.results import lock
from checker.web.work.broker import announce


@dataclass(frozen=True)
class Change:
    submission: int
    student: str
    verdict: str
    points: float
    new_verdict: str
    new_points: float


@dataclass(frozen=True)
class GradeChange:
    student: User
    before: Grade | None
    after: Grade


@transaction.atomic
def start(package: Package) -> Rejudge:
    """Replaces any earlier preview of the same problem."""
    if package.state != Package.State.VERIFIED:
        raise InputError("Only a verified package can be judged on.")
    problem = lock(package.problem_id)
    Rejudge.objects.filter(problem=problem).delete()
    rejudge = Rejudge.objects.create(problem=problem, package=package)
    jobs = Job.objects.bulk_create(
        Job(submission_id=pk, rejudge=rejudge, background=True)
        for pk in problem.submissions.order_by("id").values_list("pk", flat=True)
    )
    transaction.on_commit(lambda: announce(len(jobs)))
    return rejudge


def changes(rejudge: Rejudge) -> list[Change]:
    """The submissions whose verdict or points would differ."""
    partial = Task.objects.filter(problem=rejudge.problem_id, partial=True).exists()
    columns = ("submission_id", "verdict", "partial_points" if partial else "points")
    held = Judgement.objects.filter(rejudge=None, submission__problem=rejudge.problem_id)
    now = {pk: (verdict, points) for pk, verdict, points in held.values_list(*columns)}
    trials = rejudge.judgements.order_by("submission_id").values_list(
        *columns, "submission__student__name", "submission__student__username"
    )
    return [
        Change(pk, name or login, *now[pk], verdict, points)
        for pk, verdict, points, name, login in trials
        if pk in now and (verdict != now[pk][0] or abs(points - now[pk][1]) > 1e-9)
    ]


def grade_changes(rejudge: Rejudge) -> list[GradeChange]:
    """The gradebook's cells that would differ. Meaningful once every job is done."""
    terms = Terms(list(Task.objects.filter(problem=rejudge.problem_id)))
    before, after = terms.best(), terms.best(rejudge.pk)
    found = []
    for student in User.objects.students():
        old, new = (grades.get((student.pk, rejudge.problem_id)) for grades in (before, after))
        if new and (old is None or abs(old.points - new.points) > 1e-9):
            found.append(GradeChange(student, old, new))
    return found


@transaction.atomic
def apply(rejudge: Rejudge) -> None:
    """Make the package live, and the previewed results real."""
    problem = lock(rejudge.problem_id)
    if not Rejudge.objects.filter(pk=rejudge.pk).exists():
        raise InputError("This rejudge was already applied or discarded.")
    if left := rejudge.jobs.count():
        raise InputError(f"{left} submissions are still being tried. Apply it when they are done.")
    tried = rejudge.judgements.values("submission")
    Job.objects.filter(submission__in=tried).delete()
    Judgement.objects.filter(rejudge=None, submission__in=tried).delete()
    rejudge.judgements.update(rejudge=None)
    problem.live = rejudge.package
    problem.save(update_fields=["live"])
    rejudge.delete()


@transaction.atomic
def discard(rejudge: Rejudge) -> None:
    lock(rejudge.problem_id)
    rejudge.delete()
