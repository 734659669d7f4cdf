"""Runs a submission on one input and keeps all that it printed, or judges one given output."""

import re
from contextlib import nullcontext
from dataclasses import replace

from checker.errors import InputError
from checker.judge.judge import open_program
from checker.judge.package_program import open_package_program
from checker.judge.result import CaseResult, JudgeError, Result, Transcript, Verdict
from checker.judge.score import case_score
from checker.judge.validation import validate
from checker.package.model import Case, Problem, Program
from sandbox.pool import Sandbox
from sokol_i18n import _

OWN_INPUT = "your input"  # the name of the case that `run_input` makes
MOST_NAMES_LISTED = 40
_PRINTS = b"import sys\nsys.stdout.buffer.write(open('output.txt', 'rb').read())\n"
PRINTER = Program("main.py", {"main.py": _PRINTS}, entrypoint="main.py")  # of a given output


def find_case(problem: Problem, name: str | None) -> Case:
    """By its whole name or label, or by any part of it that fits one case only."""
    if not name and problem.cases:
        return problem.cases[0]
    part = (name or "").lower().removesuffix(".in")
    named = [(case, case.name.lower(), case.label.lower()) for case in problem.cases]
    for found in (
        [case for case, own, label in named if part == own or f"/{part}".endswith(f"/{label}")],
        [case for case, own, _label in named if own.endswith(f"/{part}")],
        [case for case, own, label in named if part in own or part in label],
    ):
        if len(found) == 1:
            return found[0]
    names = ", ".join(case.label for case in (found or problem.cases)[:MOST_NAMES_LISTED])
    if found:
        text = _("'{name}' fits several cases of {problem}. Choose from: {names}.")
    else:
        text = _("'{name}' fits no case of {problem}. Choose from: {names}.")
    raise InputError(text.format(name=name, problem=problem.name, names=names))


def visible_case(problem: Problem, name: str | None) -> Case:
    """An open case or a sample. By default it is the first open one."""
    if not (cases := (*problem.open_cases, *problem.samples)):
        raise InputError(_("{name} has no open case and no sample.").format(name=problem.name))
    return find_case(replace(problem, cases=cases), name)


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
    case = _own_case(problem, data)
    result = run_case(problem, program, box, case, seed, check_output=False)
    if not result.cases:
        return result
    own = _on_own_input(problem, box, case, *result.cases)
    return replace(result, verdict=own.verdict, cases=(own,))


def judge_output(problem: Problem, box: Sandbox, given: Case | bytes, output: bytes) -> CaseResult:
    """As if a program had printed it, on a case or on an input that has no answer."""
    case = given if isinstance(given, Case) else _own_case(problem, given)
    if problem.interactive or problem.multi_pass:  # such a validator needs a program to talk to
        printer = replace(PRINTER, files={**PRINTER.files, "output.txt": output})
        roomy = replace(problem.limits, code_kib=len(output) // 1024 + 2)
        lenient = replace(problem, limits=roomy, languages=None, included={})
        with open_program(lenient, printer, box, jobs=1, check_output=case is given) as built:
            result = built.run(case)
    elif case is given:
        result = _validated(problem, box, case, output)
    else:
        result = CaseResult(case.name, Verdict.AC, transcript=Transcript(output))
    result = replace(result, goal=problem.goal)
    return result if case is given else _on_own_input(problem, box, case, result)


def _validated(problem: Problem, box: Sandbox, case: Case, output: bytes) -> CaseResult:
    program = problem.output_validator
    try:
        with open_package_program(problem, program, box) if program else nullcontext() as validator:
            validation = validate(validator, case, output)
        cost, baseline, best = validation.objective()
        score = case_score(problem, case, validation.accepted, validation.feedback)
    except JudgeError as error:
        return CaseResult(case.name, Verdict.JE, message=error.message)
    return CaseResult(
        case.name,
        Verdict.AC if validation.accepted else Verdict.WA,
        score=score,
        objective=cost,
        baseline=baseline,
        best=best,
        message=validation.message,
        judge_message=validation.judge_message,
        transcript=Transcript(output, feedback=validation.feedback),
        is_open=case.is_open,
    )


def _own_case(problem: Problem, data: bytes) -> Case:
    args = problem.cases[0].output_validator_args if problem.cases else ()
    return Case(OWN_INPUT, re.sub(rb"\r\n?", b"\n", data), b"", output_validator_args=args)


def _on_own_input(problem: Problem, box: Sandbox, case: Case, own: CaseResult) -> CaseResult:
    """Completes a result whose output has not been checked."""
    if problem.interactive and own.verdict is Verdict.JE:
        text = _(
            "The judge of {problem} failed on your input. It must be the judge's hidden "
            "input, such as `sokol stress` saves, not what your program reads."
        ).format(problem=problem.name)
        raise InputError(f"{text}\n{own.message or own.judge_message}")
    if problem.scoring and own.verdict is Verdict.AC and not problem.interactive:
        own = _with_cost(problem, box, case, own)
    # The validator's own note names a best known cost too.
    return replace(own, best=None, judge_message="" if own.best is not None else own.judge_message)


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
