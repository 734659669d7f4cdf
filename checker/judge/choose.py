"""Chooses among a student's programs by trying them on the samples, and never on secret cases."""

import re
from functools import partial
from statistics import fmean

from checker.errors import InputError
from checker.judge.judge import judge
from checker.judge.result import Verdict
from checker.package.model import Problem, Program
from checker.submission.choose import Choice, SampleOutcome, choose
from checker.submission.source import language_for
from checker.submission.submitted import Submitted
from sandbox.pool import Sandbox


def choose_program(problem: Problem, submitted: Submitted, box: Sandbox) -> Choice:
    """Nothing is run if only one file could be the solution."""
    return choose(submitted, problem, partial(try_on_samples, problem, box))


def try_on_samples(problem: Problem, box: Sandbox, program: Program) -> SampleOutcome:
    try:
        result = judge(problem, program, box, cases=problem.samples, jobs=1)
    except InputError:  # it is too large, or in a language that the problem does not take
        return SampleOutcome(accepted=-1)
    accepted = [case for case in result.cases if case.verdict is Verdict.AC]
    silent = [
        case.verdict is Verdict.WA and case.transcript and not case.transcript.output.strip()
        for case in result.cases
    ]
    gaps = [
        (case.objective - case.best) / (case.baseline - case.best)
        for case in accepted
        if case.objective is not None and case.best is not None and case.baseline is not None
        if case.goal.beats(case.best, case.baseline)
    ]
    failed = len(problem.samples) - len(accepted)
    errors = "\n".join([result.message, *(case.message for case in result.cases)])
    missing = re.search(language_for(program).not_found, errors, re.M)
    return SampleOutcome(
        len(accepted),
        failed,
        bool(silent) and all(silent),
        fmean(gaps or [0]),
        missing[1] if missing else "",
    )
