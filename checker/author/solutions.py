"""Gets outputs from a package's reference, and costs from its output validator."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace

from checker.author.package import AuthorPackage
from checker.errors import InputError
from checker.judge.judge import LONGEST_UNLIMITED_S, BuiltProgram, open_program, timed
from checker.judge.package_program import open_package_program
from checker.judge.result import CaseResult, JudgeError, Verdict
from checker.judge.validation import Validation, validate
from checker.package.model import Case
from checker.report.words import verdict_words
from sandbox.pool import Sandbox
from sokol_i18n import _

# The cost of a solution in the form of an answer file; None if the validator gives none.
# Raises JudgeError if it is no valid solution.
CostOf = Callable[[Case, bytes], float | None]


@contextmanager
def open_reference(
    package: AuthorPackage, box: Sandbox, jobs: int, *, check_output: bool = False
) -> Iterator[BuiltProgram]:
    """The reference, with far more time than the limit. InputError if it does not compile."""
    problem = timed(package.problem, max(LONGEST_UNLIMITED_S, package.problem.limits.time_s or 0))
    with open_program(
        problem, package.reference(), box, jobs=jobs, check_output=check_output, trusted=True
    ) as built:
        require_compiled(built)
        yield built


def require_compiled(built: BuiltProgram) -> None:
    if built.compile_error:
        raise InputError(compile_failure(built))


def compile_failure(built: BuiltProgram) -> str:
    words = _("{name} does not compile:").format(name=built.program.name)
    return f"{words}\n{built.compile_error}"


def reference_output(reference: BuiltProgram, result: CaseResult) -> bytes:
    """InputError if the reference failed."""
    if result.verdict is not Verdict.AC or not result.transcript:
        words = _("submissions/{name} fails on {failure}")
        raise InputError(words.format(name=reference.program.name, failure=failure(result)))
    return result.transcript.output


def failure(result: CaseResult) -> str:
    words = result.message or result.judge_message
    return f"{result.name} ({verdict_words(result.verdict)})" + (f":\n{words}" if words else ".")


def rejection(validation: Validation) -> str:
    return validation.message or validation.text("judgemessage.txt") or verdict_words(Verdict.WA)


@contextmanager
def open_costs(package: AuthorPackage, box: Sandbox, jobs: int = 1) -> Iterator[CostOf]:
    problem, program = package.problem, package.problem.output_validator

    def by_exchange(case: Case, solution: bytes) -> float | None:
        # An interactive validator gives the answer file's cost only after a run of a program.
        result = reference.run(replace(case, answer=solution))
        if result.verdict is not Verdict.AC:
            raise JudgeError(result.message or result.judge_message)
        return result.best

    def by_validator(case: Case, solution: bytes) -> float | None:
        validation = validate(validator, replace(case, answer=solution), solution)
        if not validation.accepted:
            raise JudgeError(rejection(validation))
        return validation.objective()[0]

    if problem.interactive or problem.multi_pass:
        with open_reference(package, box, jobs, check_output=True) as reference:
            yield by_exchange
    else:
        with open_package_program(problem, program, box) if program else nullcontext() as validator:
            yield by_validator
