"""The job of searching one problem's submissions for copies, and when it is due."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from checker.course.similarity.groups import copies_in_class, starter_programs
from checker.course.similarity.model import Entry, Origin
from checker.course.similarity.same_results import costs_of
from checker.errors import InputError
from checker.package.model import Program
from checker.submission.read import read_upload
from checker.web.copies.flags import code_digest
from checker.web.copies.models import CopyReport
from checker.web.courses.changes import lock
from checker.web.grades.gradebook import item_grades, tasks_of
from checker.web.models import Course, Job, Judgement, Package, Problem, Submission
from checker.web.problems.package_store import problem_of
from checker.web.submissions.files import PROGRAMS, submitted_of
from checker.web.work import queue
from sandbox.pool import Sandbox

PAUSE = timedelta(minutes=5)  # between searches that nobody has asked for


def search_if_due(course: Course, pause: timedelta = PAUSE) -> bool:
    """Staff pages call this, so reports are fresh when read. Says whether a search is under way."""
    running = Job.objects.filter(kind=Job.Kind.COPIES, package__problem__course=course)
    waiting = set(running.values_list("package__problem", flat=True))
    reports = CopyReport.objects.filter(problem__course=course).defer("links")
    last = {report.problem_id: report for report in reports}
    judged = Judgement.objects.filter(submission__problem__course=course)
    newest = dict(judged.values_list("submission__problem").annotate(Max("pk")))
    for problem in (
        course.problems.exclude(live=None).exclude(pk__in=waiting).select_related("live")
    ):
        report = last.get(problem.pk)
        rested = report is None or report.created <= timezone.now() - pause
        if rested and newest.get(problem.pk, 0) > (report.reached if report else 0):
            queue.enqueue(Job.Kind.COPIES, background=True, package=problem.live)
            waiting.add(problem.pk)
    return bool(waiting)


def run(job: Job, box: Sandbox, lease: queue.Lease) -> None:
    assert job.package
    problem, reached = job.package.problem, _newest(job)
    students = list(_entries(problem, Origin.CLASS))
    others = Problem.objects.filter(name=problem.name).exclude(pk=problem.pk)
    outside = [entry for other in others for entry in _entries(other, Origin.OTHER_COURSE)]
    given = given_code(job.package)
    groups = copies_in_class(problem_of(job.package), [*students, *outside], given, box)
    links = [
        [k.entry.key, k.other.name if k.other.is_published else k.other.key, k.share, k.by_results]
        for group in groups
        for k in group.links
    ]
    flagged = [e.key for group in groups for e in group.members if e.origin is Origin.CLASS]
    found = Submission.objects.filter(pk__in=flagged).prefetch_related(PROGRAMS)
    codes = {each.pk: code_digest(each) for each in found.iterator(200)}
    with transaction.atomic():
        lock(problem.course_id)
        if given != given_code(job.package):  # it changed meanwhile, so another search is due
            reached = 0
        _store(job, reached=reached, links=links, codes=codes, failure="")


def given_code(package: Package) -> list[Program]:
    """The package's starters, and what an instructor says was handed out."""
    named = package.problem.handed_out.all()
    handed_out = (read_upload(each.filename, bytes(each.source)) for each in named)
    starters = starter_programs(problem_of(package))
    return [*starters, *(Program(each.name, each.files) for each in handed_out)]


def give_up(job: Job, cause: str) -> None:
    _store(job, reached=_newest(job), failure=str(cause))


def entry_of(submission: Submission, origin: Origin) -> Entry:
    program = Program(submission.filename, {})
    with suppress(InputError):  # what cannot be read is like nothing else
        program = Program(submission.filename, submitted_of(submission).files)
    return Entry("", program, origin, submission.student_id, submission.created, key=submission.pk)


def _entries(problem: Problem, origin: Origin) -> Iterator[Entry]:
    """For each student, the submission that earns the grade and the latest one."""
    students = problem.course.students.values("user")
    own = problem.submissions.filter(student__in=students).order_by()
    tasks = tasks_of(problem.course, problem=problem.pk)
    chosen = {grade.submission for grade in item_grades(tasks).values()}
    chosen.update(own.values("student").annotate(last=Max("pk")).values_list("last", flat=True))
    costs = {}
    if origin is Origin.CLASS and problem.live and problem.live.scoring:
        judged = Judgement.objects.in_force().filter(submission__in=chosen).exclude(points=None)
        costs = {each.submission_id: costs_of(each.result) for each in judged.iterator(200)}
    for submission in own.filter(pk__in=chosen).prefetch_related(PROGRAMS).iterator(200):
        yield replace(entry_of(submission, origin), costs=costs.get(submission.pk, {}))


def _newest(job: Job) -> int:
    assert job.package
    judged = Judgement.objects.filter(submission__problem=job.package.problem_id)
    return judged.aggregate(newest=Max("pk"))["newest"] or 0


@transaction.atomic
def _store(job: Job, **columns: object) -> None:
    assert job.package
    if queue.finish(job):
        columns["created"] = timezone.now()
        CopyReport.objects.update_or_create(problem_id=job.package.problem_id, defaults=columns)
