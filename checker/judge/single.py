"""Runs a submission on one input, and keeps all that it printed."""

import re

from checker.errors import InputError
from checker.judge.judge import judge
from checker.judge.result import Result, Verdict
from checker.package.model import Case, Problem, Program
from sandbox.pool import Sandbox

OWN = "your input"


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
    names = ", ".join(case.name for case in (found or problem.cases)[:40])
    cause = "several cases" if found else "no case"
    raise InputError(f"'{name}' fits {cause} of {problem.name}. Choose from: {names}.")


def run_case(problem: Problem, program: Program, box: Sandbox, case: Case) -> Result:
    return judge(
        problem, program, box, cases=[case], keep_traces=True, record_exchange=problem.interactive
    )


def run_input(problem: Problem, program: Program, box: Sandbox, data: bytes) -> Result:
    """There is no answer, so only an interactive validator has a say."""
    data = re.sub(rb"\r\n?", b"\n", data)
    if problem.interactive:
        args = problem.cases[0].output_validator_args if problem.cases else ()
        result = run_case(problem, program, box, Case(OWN, data, b"", output_validator_args=args))
        if result.cases and result.verdict is Verdict.JE:
            words = result.cases[0].message or result.cases[0].judge_message
            raise InputError(
                f"The judge of {problem.name} failed on your input. It must be the judge's hidden "
                f"input, such as `sokol stress` saves, not what your program reads.\n{words}"
            )
        return result
    case = Case(OWN, data, b"")
    return judge(problem, program, box, cases=[case], keep_traces=True, check_output=False)
