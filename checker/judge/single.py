"""Runs a submission on one input, and keeps all that it printed."""

import re
from dataclasses import replace

from checker.errors import InputError
from checker.judge.judge import open_program
from checker.judge.package_program import open_package_program
from checker.judge.result import CaseResult, JudgeError, Result, Verdict
from checker.judge.validation import validate
from checker.package.model import Case, Problem, Program
from sandbox.pool import Sandbox
from sokol_i18n import _

OWN_INPUT = "your input"  # the name of the case that `run_input` makes
MOST_NAMES_LISTED = 40


def find_case(problem: Problem, name: str | None) -> Case:
    """By its whole name, or by any part of it that fits one case only."""
    if not name and problem.cases:
        return problem.cases[0]
    part = (name or "").lower().removesuffix(".in")
    for found in (
        [case for case in problem.cases if part == case.name.lower()],
        [case for case in problem.cases if case.name.lower().endswith(f"/{part}")],
        [case for case in problem.cases if part in case.name.lower()],
    ):
        if len(found) == 1:
            return found[0]
    names = ", ".join(case.name for case in (found or problem.cases)[:MOST_NAMES_LISTED])
    if found:
        text = _("'{name}' fits several cases of {problem}. Choose from: {names}.")
    else:
        text = _("'{name}' fits no case of {problem}. Choose from: {names}.")
    raise InputError(text.format(name=name, problem=problem.name, names=names))


def run_case(
    problem: Problem,
    program: Program,
    box: Sandbox,
    case: Case,
    seed: int = 0,
    *,
    check_output: bool = True,
) -> Result:
    with open_program(problem, program, box, jobs=1, check_output=check_output) as built:
        if built.compile_error:
            return built.result([], skipped=1)
        return built.result([built.run(case, seed, record_exchange=problem.interactive)])


def run_input(
    problem: Problem, program: Program, box: Sandbox, data: bytes, seed: int = 0
) -> Result:
    """Run on an input that has no answer. A scored problem gives the cost, but no best known."""
    args = problem.cases[0].output_validator_args if problem.cases else ()
    case = Case(OWN_INPUT, re.sub(rb"\r\n?", b"\n", data), b"", output_validator_args=args)
    result = run_case(problem, program, box, case, seed, check_output=False)
    if not result.cases:
        return result
    (own,) = result.cases
    if problem.interactive and own.verdict is Verdict.JE:
        text = _(
            "The judge of {problem} failed on your input. It must be the judge's hidden "
            "input, such as `sokol stress` saves, not what your program reads."
        ).format(problem=problem.name)
        raise InputError(f"{text}\n{own.message or own.judge_message}")
    if problem.scoring and own.verdict is Verdict.AC and not problem.interactive:
        own = _with_cost(problem, box, case, own)
    # The validator's own note names a best known cost too.
    own = replace(own, best=None, judge_message="" if own.best is not None else own.judge_message)
    return replace(result, verdict=own.verdict, cases=(own,))


def _with_cost(problem: Problem, box: Sandbox, case: Case, own: CaseResult) -> CaseResult:
    """Has the validator cost the output, which it also gets as the missing answer."""
    if not (problem.output_validator and own.transcript) or problem.multi_pass:
        return own
    output = own.transcript.output
    try:
        with open_package_program(problem, problem.output_validator, box) as validator:
            validation = validate(validator, replace(case, answer=output), output)
        cost, baseline = validation.objective()[:2]
    except JudgeError:
        return replace(own, message=_("The validator cannot read this input, so there is no cost."))
    if not validation.accepted:
        # In other packages an answer file need not be a solution, so that may be the fault.
        ours = problem.settings.score or problem.settings.search
        return replace(own, verdict=Verdict.WA, message=validation.message) if ours else own
    if cost is None and problem.legacy:
        cost = validation.raw_score()
    transcript = replace(own.transcript, feedback=validation.feedback)
    return replace(
        own, objective=cost, baseline=baseline, message=validation.message, transcript=transcript
    )
