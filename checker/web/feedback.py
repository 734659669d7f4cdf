"""The one place that decides how much of a result a student sees. Pages and the API show this.

Of a secret case they get the verdict, the points and the validator's cost. Messages quote its
data, and a program can spell data out in its time and memory, so those are all withheld.
"""

import math

from checker.judge.result import CaseResult, Result, Verdict
from checker.web.grades import Grade, Terms
from checker.web.models import Job, Judgement, Package, Submission, Task, User
from checker.web.schemas import CaseView, PictureView, SubmissionView
from checker.web.work.queue import ahead_of

JUDGE_FAILED = (
    "The judge failed, which is no fault of your program. Ask your instructor to rejudge."
)


def is_open(case: CaseResult, package: Package) -> bool:
    """The format shares samples always, and other `full_feedback` cases once they are failed."""
    shared = case.name.startswith("sample/") or case.verdict != Verdict.AC
    return shared and case.name in package.open_cases


def view_of(submission: Submission, viewer: User, language: str = "en") -> SubmissionView:
    view = SubmissionView(
        id=submission.pk,
        problem=submission.problem.name,
        filename=submission.filename,
        created=submission.created,
    )
    # The job first: it goes in the transaction that stores the judgement.
    if job := submission.jobs.filter(rejudge=None).first():
        _add_progress(view, job, submission.problem.live)
        return view
    task = Task.objects.filter(problem=submission.problem_id).select_related("assignment").first()
    if task:
        terms = Terms([task], [submission.student])
        view.late_penalty = terms.penalty(submission.student_id, task, submission.created)
    judgement = submission.judgements.select_related("package").get(rejudge=None)
    raw = judgement.partial_points if task and task.partial else judgement.points
    view.points = Grade(submission.pk, raw, view.late_penalty).points
    _add_result(view, judgement, viewer.is_staff, language)
    return view


def _add_progress(view: SubmissionView, job: Job, package: Package | None) -> None:
    view.state = "running" if job.holder else "waiting"
    view.ahead = 0 if job.holder else ahead_of(job)
    view.case_count = package.case_count if package else 0
    view.cases = [CaseView(name=name, verdict=verdict) for name, verdict in sorted(job.progress)]


def _add_result(view: SubmissionView, judgement: Judgement, staff: bool, language: str) -> None:
    result, package = judgement.result, judgement.package
    view.verdict, view.score, view.language = result.verdict, result.score, result.language
    view.case_count = package.case_count
    view.time_used = _time_used(result)
    if staff or result.verdict == Verdict.CE:  # a compiler sees no cases
        view.message = result.message
    elif result.verdict == Verdict.JE:
        view.message = JUDGE_FAILED
    view.time_advice, *view.hints = (
        package.hints.get(text, {}).get(language, text)
        for text in (result.time_advice, *result.hints)
    )
    view.cases = [_case(case, staff, is_open(case, package)) for case in result.cases]
    view.pictures = [PictureView(**row) for row in judgement.pictures.values("id", "case")]


def _case(case: CaseResult, staff: bool, is_open: bool) -> CaseView:
    view = CaseView(name=case.name, verdict=case.verdict, score=case.score)
    if staff or case.verdict == Verdict.AC:
        view.objective, view.best = case.objective, case.best
    if staff or (is_open and case.verdict != Verdict.JE):
        view.cpu_s, view.memory_mib, view.message = case.cpu_s, case.memory_mib, case.message
    if staff:
        view.judge_message = case.judge_message
    return view


def _time_used(result: Result) -> int | None:
    if not (result.cases and result.time_limit_s):
        return None
    quarters = math.ceil(4 * max(case.cpu_s for case in result.cases) / result.time_limit_s)
    return 25 * max(1, quarters) if quarters <= 4 else None
