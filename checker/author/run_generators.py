"""Makes inputs and answers with a package's own programs."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace

from checker.author.package import Package, timed
from checker.errors import InputError
from checker.judge.failures import excerpt, how_it_ended
from checker.judge.judge import LONGEST_UNLIMITED_S, judge
from checker.judge.package_program import Tool, open_tool
from checker.judge.result import CaseResult, JudgeError, Verdict
from checker.judge.validation import validate
from checker.package.model import Case, Problem, Program
from checker.report.text import WORDS
from sandbox.pool import Sandbox
from sandbox.records import Limits

GENERATOR_LIMITS = Limits(cpu_s=120, memory_mib=2048, output_mib=100)
SEARCH_LIMITS = Limits(cpu_s=3600, memory_mib=2048, output_mib=100)

Announce = Callable[[str], None]


class DoesNotCompile(InputError):
    """The message has the compiler's words."""


def case_seed(name: str, salt: str = "") -> int:
    return int.from_bytes(hashlib.sha256(f"{salt}:{name}".encode()).digest()[:8], "big") >> 1


def output_of(tool: Tool, args: Sequence[str], limits: Limits, stdin: bytes = b"") -> bytes:
    """What a generator or a search prints. InputError if it fails."""
    try:
        outcome = tool.run(args, stdin=stdin, limits=limits)
    except JudgeError as error:
        raise InputError(str(error)) from None
    if not outcome.succeeded:
        call = " ".join([tool.name, *args])
        raise InputError(f"`{call}` {how_it_ended(outcome)}.\n{excerpt(outcome.stderr)}".strip())
    return outcome.stdout


def run_through(
    problem: Problem,
    program: Program,
    box: Sandbox,
    cases: Sequence[Case],
    jobs: int,
    *,
    check_output: bool = False,
) -> Sequence[CaseResult]:
    """With all that it printed, up to its first failure."""
    failed: set[str] = set()
    result = judge(
        problem,
        program,
        box,
        cases=cases,
        jobs=jobs,
        keep_traces=True,
        check_output=check_output,
        on_case=lambda each: None if each.verdict is Verdict.AC else failed.add(each.name),
        wanted=lambda case: not failed,
    )
    if result.verdict is Verdict.CE:
        raise DoesNotCompile(f"{program.name} does not compile:\n{result.message}")
    return result.cases


def reference_outputs(
    package: Package, box: Sandbox, cases: Sequence[Case], jobs: int
) -> list[bytes]:
    reference, outputs = package.reference(), []
    for result in run_through(unhurried(package.problem), reference, box, cases, jobs):
        if result.verdict is not Verdict.AC:
            raise InputError(f"submissions/{reference.name} fails on {failure(result)}")
        outputs.append(result.transcript.output if result.transcript else b"")
    return outputs


def cost_of(package: Package, box: Sandbox, case: Case, solution: bytes) -> float | None:
    """The cost of a solution in the form of an answer file; None if the validator gives none.

    Raises JudgeError if it is no valid solution.
    """
    problem, case = unhurried(package.problem), replace(case, answer=solution)
    if problem.interactive or problem.multi_pass:
        # Only an exchange makes this validator speak, and then it tells the answer's cost too.
        (result,) = run_through(problem, package.reference(), box, [case], 1, check_output=True)
        if result.verdict is not Verdict.AC:
            raise JudgeError(result.message or result.judge_message)
        return result.best
    program = problem.output_validator
    with open_tool(problem, program, box) if program else nullcontext() as validator:
        judgement = validate(validator, case, solution)
    if not judgement.accepted:
        raise JudgeError(judgement.message or judgement.text("judgemessage.txt") or "wrong answer")
    return judgement.objective()[0]


def unhurried(problem: Problem) -> Problem:
    """Making an answer is no race."""
    return timed(problem, max(LONGEST_UNLIMITED_S, problem.limits.time_s or 0))


def failure(result: CaseResult) -> str:
    words = result.message or result.judge_message
    return f"{result.name} ({WORDS[result.verdict]})" + (f":\n{words}" if words else ".")
