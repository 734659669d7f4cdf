"""The job of running a trial: on the samples, the open cases or the student's own input."""

from dataclasses import replace

from django.db import transaction

from checker.course.outcome import Judging, judge_error, judge_handin, readable, trimmed
from checker.errors import InputError
from checker.judge.result import CaseResult, Result, Transcript, Verdict
from checker.judge.single import run_input
from checker.package.model import Program
from checker.report.feedback import Audience
from checker.search.trace import without_trace
from checker.web.models import Job, Trial
from checker.web.models.results import packed, unpacked
from checker.web.problems.package_store import hints_of, problem_of
from checker.web.submissions.results import Drawn, with_stored_entry
from checker.web.work import queue
from checker.web.work.estimates import is_slow, samples_are_crowded, slot_seconds
from checker.web.work.node import require_room
from sandbox.pool import Sandbox
from sokol_i18n import in_language

SHOWN_BYTES = 20_000  # of each stream


def run(job: Job, box: Sandbox, lease: queue.Lease) -> None:
    trial = job.trial
    assert trial
    problem = problem_of(trial.package)
    cases = problem.open_cases if trial.cases == Trial.Cases.OPEN else problem.samples
    left = cases[len(unpacked(trial.data).cases) if trial.data else 0 :]
    only_first = job.kind == Job.Kind.EARLY and is_slow(trial.package.problem)
    now = left[:1] if only_first else left
    # A replay costs more than all else around a run, and a submission's whole result will have one.
    judging = Judging(problem, box, hints_of(trial.package), cases=now, chart=not trial.submission)
    with in_language(trial.picture_language):
        handin = with_stored_entry(judging, trial.submission or trial)
        if handin.program and trial.cases == Trial.Cases.OWN:
            result = _on_own_input(judging, handin.program, bytes(trial.input))
            _store(job, result, Drawn(), slot_seconds(result, lease))
            return
        whole: list[CaseResult] = []

        def after_case(case: CaseResult) -> None:
            whole.append(case)
            lease.make_way()

        outcome = judge_handin(judging, handin, jobs=queue.jobs_for_one(), on_case=after_case)
    # A few cases add up to no score.
    result = replace(outcome.result, score=None, max_score=None, group_scores={})
    result = _with_error_streams(result, whole)
    more = bool(result.cases) and len(now) < len(left) and not samples_are_crowded()
    _store(job, result, Drawn.of(outcome.pictures), slot_seconds(result, lease), more=more)


def give_up(job: Job, cause: str) -> None:
    assert job.trial
    outcome = judge_error(job.trial.package.problem.name, job.trial.filename, cause)
    _store(job, outcome.result, Drawn())


def _with_error_streams(result: Result, whole: list[CaseResult]) -> Result:
    """A trial is for debugging, and all of its cases are the student's to see."""
    streams = {c.name: without_trace(c.transcript.errors) for c in whole if c.transcript}

    def restored(case: CaseResult) -> CaseResult:
        if not (errors := readable(streams.get(case.name, b""), SHOWN_BYTES)):
            return case
        return replace(case, transcript=replace(case.transcript or Transcript(), errors=errors))

    return replace(result, cases=tuple(map(restored, result.cases)))


def _on_own_input(judging: Judging, program: Program, given: bytes) -> Result:
    problem = judging.problem
    try:
        whole = run_input(problem, program, judging.box, given)
    except InputError as error:  # the input's fault, which only a CE may show to a student
        words = str(error).partition("\n")[0]  # the rest is the validator's, for staff alone
        return Result(problem.name, program.name, "", "", Verdict.CE, message=words)
    result = trimmed(problem, whole, Audience.AUTHOR)
    if not (whole.cases and (printed := whole.cases[0].transcript)):
        return result
    output, errors = printed.output or printed.exchange, without_trace(printed.errors)
    transcript = Transcript(readable(output, SHOWN_BYTES), readable(errors, SHOWN_BYTES))
    # A validator writes its note to the judge for staff alone.
    return replace(
        result, cases=(replace(result.cases[0], transcript=transcript, judge_message=""),)
    )


@transaction.atomic
def _store(
    job: Job, result: Result, drawn: Drawn, seconds: float = 0, *, more: bool = False
) -> None:
    """Adds to what the trial has so far. With `more`, the other cases wait as an ordinary trial."""
    if result.verdict is Verdict.JE or not result.language:
        require_room()
    if not (queue.finish(job) and (trial := job.trial)):
        return
    if trial.data:
        begun = unpacked(trial.data)
        deciding = result if begun.verdict is Verdict.AC else begun
        result = replace(deciding, cases=(*begun.cases, *result.cases))
    trial.data, trial.seconds = packed(result), trial.seconds + seconds
    trial.save(update_fields=["data", "seconds"])
    drawn.store(trial=trial)
    if more:
        job.kind = Job.Kind.TRIAL
        queue.continue_later(job)
