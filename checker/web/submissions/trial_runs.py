"""The job of running a trial: on the samples, the open cases or the student's own input."""

from dataclasses import replace

from django.db import transaction

from checker.errors import InputError
from checker.judge.result import Result, Transcript, Verdict
from checker.judge.single import run_input
from checker.report.feedback import Audience
from checker.search.trace import without_trace
from checker.web.models import Job, Trial
from checker.web.models.results import packed, unpacked
from checker.web.problems.package_store import problem_of
from checker.web.submissions.pictures import Drawn
from checker.web.submissions.results import readable, trimmed
from checker.web.submissions.running import program_of, run_on_cases, unjudged
from checker.web.work import queue
from checker.web.work.estimates import is_slow, samples_are_crowded, slot_seconds
from sandbox.pool import Sandbox
from sokol_i18n import in_language

SHOWN_BYTES = 20_000  # of each stream


def run(job: Job, box: Sandbox, lease: queue.Lease) -> None:
    trial = job.trial
    assert trial
    if trial.cases == Trial.Cases.OWN:
        result = _on_own_input(trial, box)
        _store(job, result, Drawn(), slot_seconds(result, lease))
        return
    problem = problem_of(trial.package)
    cases = problem.open_cases if trial.cases == Trial.Cases.OPEN else problem.samples
    left = cases[len(unpacked(trial.data).cases) if trial.data else 0 :]
    hurried = job.kind == Job.Kind.EARLY and is_slow(trial.package.problem)
    now = left[:1] if hurried and samples_are_crowded() else left
    # A chart costs more than all else around a run, and the whole result will have one.
    chart = trial.submission_id is None
    result, drawn = run_on_cases(trial, trial.package, box, lease, now, chart=chart)
    # A few cases add up to no score.
    result = replace(result, score=None, max_score=None, group_scores={})
    more = bool(result.cases) and len(now) < len(left)
    _store(job, result, drawn, slot_seconds(result, lease), more=more)


def give_up(job: Job, cause: str) -> None:
    assert job.trial
    _store(job, unjudged(job.trial, job.trial.package, Verdict.JE, cause), Drawn())


def _on_own_input(trial: Trial, box: Sandbox) -> Result:
    problem = problem_of(trial.package)
    try:
        with in_language(trial.picture_language):
            program = program_of(trial, problem, box)[0]
            whole = run_input(problem, program, box, bytes(trial.input))
    except InputError as error:
        return unjudged(trial, trial.package, Verdict.CE, error)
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
