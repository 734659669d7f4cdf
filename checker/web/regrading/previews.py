"""A rejudge or a rescore makes new results beside those in force, and swaps them in one step.

The swap changes one row, and all the rest is done by workers in small batches, so the site never
waits for it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Abs

from checker.errors import InputError
from checker.judge.result import CaseResult, Result, Verdict
from checker.report.words import verdict_words
from checker.web.courses.changes import lock, record, refuse_if_archived
from checker.web.final.schedule import advance
from checker.web.grades import pins
from checker.web.grades.changes import Move, changing_grades, moves
from checker.web.grades.gradebook import item_grades, tasks_of
from checker.web.grades.rules import Basis, Grade, differ
from checker.web.models import (
    Assignment,
    Change,
    Course,
    FinalResult,
    Job,
    Judgement,
    Package,
    Pin,
    Problem,
    Rejudge,
    Task,
    User,
)
from checker.web.problems.adding import carried_best, judge_alike
from checker.web.problems.package_store import problem_of, unpacked
from checker.web.regrading.libraries import keeps_to, with_wanted_libraries
from checker.web.work.queue import enqueue, enqueue_all
from sokol_i18n import _

MOST_NAMED = 3

Results = Mapping[tuple[int, bool], Result]  # by submission, and whether it is the final run


@transaction.atomic
def start_rejudge(package: Package) -> Rejudge:
    """On the live version again, or on another. A version that is only reworded runs nothing."""
    lock(package.problem.course_id)
    live, package = package.problem.live or package, with_wanted_libraries(package)
    runs = (
        package == live
        or not keeps_to(live, package.libraries)
        or not judge_alike(unpacked(live), unpacked(package))
    )
    drops_costs = runs and package.problem.pins.filter(awaits=Pin.Awaits.REJUDGE).exists()
    return _start(package, runs, {} if drops_costs else carried_best(live, package))


@transaction.atomic
def follow_libraries(assignment: Assignment, tasks: Iterable[Task] | None = None) -> None:
    """Gives its list to these tasks, or all: at once, or by a preview if there are submissions."""
    lock(assignment.course_id)
    wanted = assignment.libraries
    for task in assignment.tasks.all() if tasks is None else tasks:
        problem = Problem.objects.select_related("live").get(pk=task.problem_id)
        if not (problem.live and problem.submissions.exists()):
            problem.packages.update(libraries=wanted)
            continue
        # A new version that is being previewed stays so, under this list.
        earlier = problem.rejudges.filter(open=True).first()
        package = earlier.package if earlier else problem.live
        if keeps_to(package, wanted):
            continue
        if earlier and with_wanted_libraries(package) == problem.live:
            discard(earlier)
        else:
            start_rejudge(package)


def start_rescore(package: Package, costs: Mapping[str, float]) -> Rejudge:
    """With these best known costs, and with today's rule for points."""
    return _start(package, False, package.best | dict(costs))


@transaction.atomic
def _start(package: Package, runs: bool, best: Mapping[str, float]) -> Rejudge:
    """Replaces any earlier preview of the same problem."""
    refuse_if_archived(lock(package.problem.course_id))
    for earlier in package.problem.rejudges.filter(open=True):
        discard(earlier)
    rejudge = Rejudge.objects.create(problem=package.problem, package=package, runs=runs, best=best)
    enqueue(Job.Kind.PREVIEW, rejudge=rejudge, background=True)
    advance(package.problem)
    return rejudge


def changed_results(rejudge: Rejudge) -> QuerySet[Judgement]:
    """Those that differ, with `verdict_before`, `points_before`, `points_after`."""
    by_case = Task.objects.filter(problem=rejudge.problem_id, partial=True).exists()
    column = "partial_points" if by_case else "points"
    new = Judgement.objects.filter(submission__problem=rejudge.problem_id, generation=rejudge.pk)
    paired = new.filter(submission__judgements__generation=rejudge.problem.generation).annotate(
        verdict_before=F("submission__judgements__verdict"),
        points_before=F(f"submission__judgements__{column}"),
        points_after=F(column),
    )
    graded_once = Q(points_before__isnull=True) ^ Q(points_after__isnull=True)
    return (
        paired.alias(gap=Abs(F("points_after") - F("points_before")))
        .filter(~Q(verdict=F("verdict_before")) | Q(gap__gt=1e-9) | graded_once)
        .select_related("submission__student")
        .defer("data", "submission__source")
        .order_by("submission_id")
    )


def changed_grades(rejudge: Rejudge) -> list[Move]:
    """The gradebook's cells that would differ. Meaningful once every job is done."""
    tasks = tasks_of(rejudge.problem.course, problem=rejudge.problem_id)
    before = item_grades(tasks)
    for task in tasks:
        task.problem.live = rejudge.package_as_applied()
    return moves(before, pins.grades_without(_pins_ended_by(rejudge), tasks, rejudge.pk))


def _pins_ended_by(rejudge: Rejudge) -> QuerySet[Pin]:
    """Those that await results which it gives. Costs that it keeps are taken to be linear."""
    ended = rejudge.problem.pins.exclude(awaits=Pin.Awaits.NOTHING)
    return ended if rejudge.runs or rejudge.best else ended.filter(awaits=Pin.Awaits.RESCORE)


def apply(rejudge: Rejudge, actor: User) -> None:
    """Make the package live, and put the previewed results in force."""
    problem, kind = rejudge.problem, Change.Kind.REJUDGE if rejudge.runs else Change.Kind.RESCORE
    task = Task.objects.filter(problem=problem).select_related("assignment").first()
    assignment = task.assignment if task else None
    with changing_grades(problem.course, actor, kind, assignment=assignment):
        if not Rejudge.objects.filter(pk=rejudge.pk, open=True, failure="").exists():
            raise InputError(_("This preview has failed, or was already applied or discarded."))
        if rejudge.jobs.exists():
            raise InputError(_("Submissions are still being tried. Apply it when they are done."))
        final_set = Rejudge.objects.get(pk=rejudge.pk).package_as_applied().final_set_id
        Package.objects.filter(pk=rejudge.package_id).update(best=rejudge.best, final_set=final_set)
        pins.end(_pins_ended_by(rejudge))
        Problem.objects.filter(pk=problem.pk).update(live=rejudge.package, generation=rejudge.pk)
        record(problem.course, actor, kind, subject=problem)
        discard(rejudge)


@transaction.atomic
def discard(rejudge: Rejudge) -> None:
    """Close it, and have the results that are not in force deleted."""
    lock(rejudge.problem.course_id)
    if Rejudge.objects.filter(pk=rejudge.pk, open=True).update(open=False):
        rejudge.jobs.all().delete()
        enqueue(Job.Kind.CLEANUP, rejudge=rejudge, background=True)


def judge_errors(course: Course) -> QuerySet[Judgement]:
    return Judgement.objects.in_force().filter(
        submission__problem__course=course, verdict=Verdict.JE
    )


@transaction.atomic
def retry_judge_errors(course: Course, actor: User) -> int:
    """They have no grade to lose, so there is no preview. Returns how many were queued."""
    refuse_if_archived(lock(course.pk))
    queued = Job.objects.filter(kind=Job.Kind.SUBMISSION, rejudge=None).values("submission")
    failed = (
        judge_errors(course).exclude(submission__in=queued).values_list("submission", flat=True)
    )
    jobs = [Job(submission_id=pk, background=True) for pk in failed]
    enqueue_all(jobs)
    record(course, actor, Change.Kind.RETRY)
    return len(jobs)


# Why a preview moves a grade, in words


def reasons_for(rejudge: Rejudge, moves: Sequence[Move]) -> dict[Move, list[str]]:
    live = rejudge.problem.live
    assert live
    grades = [grade for move in moves for grade in (move.old, move.new) if grade]
    old = _results(grades, live, rejudge.problem.generation)
    new = _results(grades, rejudge.package_as_applied(), rejudge.pk)
    changed = _changed_cases(live, rejudge.package)
    return {move: list(_reasons(move, old, new, changed)) for move in moves}


def _results(grades: Sequence[Grade], package: Package, generation: int) -> Results:
    submissions = {grade.submission for grade in grades}
    term = Judgement.objects.filter(submission__in=submissions, generation=generation)
    final = FinalResult.objects.filter(
        submission__in=submissions, final_set=package.final_set_id or 0, finished=True
    )
    results = {(each.submission_id, False): each.result for each in term}
    return results | {(each.submission_id, True): each.result for each in final}


def _changed_cases(live: Package, package: Package) -> set[str]:
    if live == package:
        return set()
    before = {case.name: case for case in problem_of(live).cases}
    return {
        case.name
        for case in problem_of(package).cases
        if case.name in before and case.read_input() != before[case.name].read_input()
    }


def _reasons(move: Move, old: Results, new: Results, changed: set[str]) -> Iterator[str]:
    grades = [grade for grade in (move.old, move.new) if grade]
    finals = {grade.basis is Basis.FINAL for grade in grades}
    if len(finals) > 1:
        lost = grades[0].basis is Basis.FINAL
        yield (
            _("No final run gives the grade now.")
            if lost
            else _("A final run gives the grade now.")
        )
        return
    final, submissions = finals.pop(), list(dict.fromkeys(grade.submission for grade in grades))
    if len(submissions) > 1:
        words = _("Submission {new} counts in place of {old}.")
        yield words.format(old=submissions[0], new=submissions[1])
    found = [
        _("Submission {id}: {difference}").format(id=submission, difference=difference)
        for submission in submissions
        if (key := (submission or 0, final)) in old and key in new
        for difference in _differences(old[key], new[key], set() if final else changed)
    ]
    yield from found or [_("The results are the same, but they turn into other points.")]


def _differences(old: Result, new: Result, changed: set[str]) -> Iterator[str]:
    if not (old.cases and new.cases):  # it did not compile, or the judge failed
        if old.verdict != new.verdict:
            yield f"{verdict_words(old.verdict)} → {verdict_words(new.verdict)}."
        return
    before, after = ({case.name: case for case in result.cases} for result in (old, new))
    cases_by_cause = defaultdict(list)
    for name in sorted({*before, *after}):
        if cause := _cause(before.get(name), after.get(name), name in changed):
            cases_by_cause[cause].append(name)
    for cause, names in cases_by_cause.items():
        yield f"{cause} ({', '.join(names[:MOST_NAMED])}{', …' * (len(names) > MOST_NAMED)})."


def _cause(old: CaseResult | None, new: CaseResult | None, new_input: bool) -> str:
    if not (old and new):
        return _("a case was added") if new else _("a case was removed or not reached")
    if old.verdict != new.verdict:
        verdicts = f"{verdict_words(old.verdict)} → {verdict_words(new.verdict)}"
        return _("{change} on a changed case").format(change=verdicts) if new_input else verdicts
    if not differ(old.score, new.score):
        return ""
    if new_input:
        return _("the case changed")
    if differ(old.best, new.best):
        return _("the best known cost changed")
    if old.output_sha256 != new.output_sha256:
        return _("the program printed another answer this time")
    return _("the same answer is scored differently")
