"""The pages of a final test: its progress and time left, its card on a submission, the choice."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Avg, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from checker.judge.result import Result, Verdict
from checker.package.catalogue import spelling
from checker.report.document import CaseView
from checker.report.feedback import Audience, case_view
from checker.web.courses.access import course_page, students_for, submission_page
from checker.web.final import schedule
from checker.web.final.making import least_cases
from checker.web.grades.gradebook import tasks_of
from checker.web.grades.records import Deadlines, records_of
from checker.web.grades.rules import Basis, Entrant, Grade, Record, outcome
from checker.web.marks import decisions
from checker.web.marks.views import ReasonForm, cleaned
from checker.web.models import (
    Course,
    FinalResult,
    Job,
    Judgement,
    Membership,
    Package,
    Role,
    Submission,
    Task,
)
from checker.web.pages.lists import matching, page_of
from checker.web.problems.package_store import problem_of
from checker.web.work.estimates import SETUP_S
from checker.web.work.queue import live_nodes, working_slots
from sokol_i18n import _, ngettext

SAMPLED = 50  # results from the term
ENOUGH_RUNS = 10  # to go by their own times


def _tested(course: Course, name: str) -> Task:
    for task in tasks_of(course):
        if task.problem.name == spelling(name) and task.has_final_test:
            return task
    raise Http404


@course_page(Role.INSTRUCTOR)
def progress(request: HttpRequest, member: Membership, name: str) -> HttpResponse:
    task = _tested(member.course, name)
    if request.method == "POST":
        schedule.retry(member, task.problem)
        return redirect(member.course.url("final", task.problem.name))
    package, students, deadlines = task.problem.live, students_for(member), Deadlines([task])
    assert package
    active = dict(students.values_list("user", "active"))
    records = records_of([task], active).items()
    found = {who: entrant for (who, _task), own in records if (entrant := outcome(own).entrant)}
    left = [entrant.attempt.submission for entrant in found.values() if not entrant.finished]
    begun = any(entrant.closed for entrant in found.values())
    others = 0 if begun else sum(active[who] for who in active.keys() - found.keys())
    expected = estimate(package, left, others)
    page = page_of(request, matching(request, students))
    making = Job.objects.filter(kind=Job.Kind.FINAL_SET, final_set=package.final_set_id).first()
    context = {
        "task": task,
        "cases": package.final_set,
        "making": making,
        "first_deadline": deadlines.earliest(task),
        "done": sum(entrant.score is not None for entrant in found.values()),
        "all": len(found),
        "failed": sum(entrant.failed for entrant in found.values()),
        "judge_errors": _judge_errors(task).exists(),
        "running": making or any(each.closed and not each.finished for each in found.values()),
        "estimate": expected,
        "duration": _duration(expected.seconds),
        "nodes": list(live_nodes()),
        "page": page,
        "rows": [(s, deadlines.deadline(s.user_id, task), found.get(s.user_id)) for s in page],
    }
    return render(request, "web/final/progress.html", context)


def _judge_errors(task: Task) -> QuerySet[Judgement]:
    judged = Judgement.objects.in_force().filter(submission__problem=task.problem_id)
    return judged.filter(verdict=Verdict.JE, submission__void=None)


def _duration(seconds: float) -> str:
    minutes = max(1, math.ceil(seconds / 60))
    if minutes < 120:
        return ngettext("{n} minute", "{n} minutes", minutes).format(n=minutes)
    hours = round(minutes / 60)
    return ngettext("{n} hour", "{n} hours", hours).format(n=hours)


@submission_page(Role.STUDENT)
@require_POST
def choose(request: HttpRequest, member: Membership, submission: Submission) -> HttpResponse:
    if member.role == Role.ASSISTANT:
        raise PermissionDenied
    task = _tested(member.course, submission.problem.name)
    if "withdraw" in request.POST and member.is_instructor:
        decisions.withdraw_choice(member, task, submission)
        messages.success(request, _("The choice is withdrawn."))
        return redirect("submission", submission.pk)
    reason = cleaned(ReasonForm(request.POST))["reason"] if member.is_instructor else ""
    decisions.choose(member, task, submission, reason)
    messages.success(request, _("This submission is chosen for the final test."))
    return redirect("submission", submission.pk)


@dataclass(frozen=True)
class FinalCard:
    """What one reader may see of the final test on a submission's page."""

    entrant: Entrant | None
    counts: bool  # this is the submission that takes the test
    is_open: bool  # the student's deadline has not passed
    imposed: bool  # an instructor chose this one
    grade: Grade | None = None
    verdicts: Sequence[tuple[str, int]] = ()
    cases: Sequence[CaseView] = ()
    failure: str = ""


def final_card(reader: Membership, task: Task, submission: Submission, own: Record) -> FinalCard:
    entrant = outcome(own).entrant
    counts = bool(entrant and entrant.attempt.submission == submission.pk)
    imposed = own.instructors_choice == submission.pk
    card = FinalCard(entrant, counts, not own.is_late(timezone.now()), imposed)
    if not (entrant and counts and entrant.finished and task.problem.live):
        return card
    results = FinalResult.objects.filter(final_set=task.problem.live.final_set_id)
    result = results.get(submission=submission).result
    verdicts = Counter(case.verdict for case in result.cases if case.name.startswith("secret/"))
    return replace(
        card,
        grade=own.grade(entrant.attempt, entrant.score, Basis.FINAL),
        verdicts=verdicts.most_common(),
        cases=_cases(reader, task, result),
        failure=str(result.message) if entrant.failed and reader.is_instructor else "",
    )


def _cases(reader: Membership, task: Task, result: Result) -> list[CaseView]:
    """A cost can tell of its case, so students get none until every deadline has passed."""
    if reader.is_instructor:
        return [case_view(case, Audience.STAFF) for case in result.cases]
    deadlines, now = Deadlines([task]), timezone.now()
    students = reader.course.students.values_list("user", flat=True)
    if not all(deadlines.is_late(who, task, now) for who in students):
        return []
    return [case_view(case, Audience.STUDENT, shown=False) for case in result.cases]


@dataclass(frozen=True)
class TimeEstimate:
    runs: int
    cases: int
    slots: int  # of the workers that are running; 0 if there is none
    run_s: float

    @property
    def seconds(self) -> float:
        return self.run_s * max(self.runs / max(1, self.slots), min(1, self.runs))


def estimate(package: Package, submissions: Collection[int], others: int = 0) -> TimeEstimate:
    """For these submissions, and for so many `others` who have yet to submit.

    It goes by the final runs so far, or else by the term's, or else by the time limit.
    """
    made = package.final_set.case_count if package.final_set else 0
    cases = made or least_cases(problem_of(package))
    done = FinalResult.objects.filter(final_set=package.final_set_id or 0).exclude(points=None)
    measured = done.aggregate(mean=Avg("seconds"))["mean"] if done.count() >= ENOUGH_RUNS else None
    run_s = measured or _run_s(package, submissions, cases)
    return TimeEstimate(len(submissions) + others, cases, working_slots(), run_s)


def _run_s(package: Package, submissions: Collection[int], cases: int) -> float:
    """A final run also takes the samples."""
    problem = problem_of(package)
    graded = {case.name for case in problem.cases if case.graded}
    samples = {case.name for case in problem.samples}

    def from_the_term(judgement: Judgement) -> float:
        times = {case.name: case.wall_s for case in judgement.result.cases}
        # Containers, the compiler, the validator, and waiting for the processor.
        around_s = max(0, judgement.seconds - sum(times.values())) if judgement.seconds else SETUP_S
        graded_s, samples_s = (sum(times.get(n, 0) for n in names) for names in (graded, samples))
        return samples_s + (graded_s + around_s) * cases / max(1, len(graded))

    sample = sorted(submissions)[:: max(1, len(submissions) // SAMPLED)]
    if judged := Judgement.objects.in_force().filter(submission__in=sample):
        return fmean(map(from_the_term, judged))
    return SETUP_S + (cases + len(samples)) * (package.time_limit_s or 0)
