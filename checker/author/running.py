"""Runs a package's own programs for its author: generators, validators and the reference."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import replace
from pathlib import PurePosixPath

from checker.author.package import AuthorPackage
from checker.errors import InputError
from checker.judge.failures import excerpt, how_it_ended
from checker.judge.judge import LONGEST_UNLIMITED_S, BuiltProgram, open_program, timed
from checker.judge.package_program import PackageProgram, open_package_program, package_source
from checker.judge.result import CaseResult, JudgeError, Verdict
from checker.judge.validation import ACCEPTED, Validation, validate
from checker.package.model import Case, Problem, Program
from checker.package.programs import case_files, input_validators
from checker.report.words import verdict_words
from checker.submission.source import UnknownLanguage
from sandbox.pool import Sandbox
from sandbox.records import RunLimits
from sokol_i18n import _

GENERATOR_LIMITS = RunLimits(cpu_s=120, memory_mib=2048, output_mib=100)
SEARCH_LIMITS = RunLimits(cpu_s=3600, memory_mib=2048, output_mib=100)
# The cost of a solution in the form of an answer file; None if the validator gives none.
# Raises JudgeError if it is no valid solution.
CostOf = Callable[[Case, bytes], float | None]


def case_seed(name: str, salt: str = "") -> int:
    return int.from_bytes(hashlib.sha256(f"{salt}:{name}".encode()).digest()[:8], "big") >> 1


def output_of(
    program: PackageProgram, args: Sequence[str], limits: RunLimits, stdin: bytes = b""
) -> bytes:
    """What a generator or a search prints. InputError if it fails."""
    try:
        outcome = program.run(args, stdin=stdin, limits=limits)
    except JudgeError as error:
        raise InputError(str(error)) from None
    if not outcome.succeeded:
        call = " ".join([program.name, *args])
        raise InputError(f"`{call}` {how_it_ended(outcome)}.\n{excerpt(outcome.stderr)}".strip())
    return outcome.stdout


def validator_jobs(jobs: int) -> int:
    """For a validator that works beside this many programs, and is quicker than they are."""
    return (jobs + 3) // 4


def runnable(program: Program) -> bool:
    try:
        package_source(program)
    except UnknownLanguage:
        return False
    return True


@contextmanager
def open_input_validators(
    problem: Problem, box: Sandbox, jobs: int = 1
) -> Iterator[list[PackageProgram]]:
    """Those that are in a language that Sokol has."""
    with ExitStack() as stack:
        programs = filter(runnable, input_validators(problem))
        yield [
            stack.enter_context(open_package_program(problem, program, box, jobs))
            for program in programs
        ]


def refusal(
    problem: Problem, validators: Sequence[PackageProgram], case: Case, data: bytes
) -> str | None:
    """Which validator refuses `data` as the case's input, and why; None if it is valid.

    Raises JudgeError if one does not compile.
    """
    for validator in validators:
        args = case.input_validator_args
        if isinstance(args, Mapping):
            path = PurePosixPath(validator.name)
            args = args.get(path.name, args.get(path.stem, ()))
        outcome = validator.run((*args, *case.args), stdin=data, beside=case_files(problem, case))
        if outcome.stopped or outcome.status != ACCEPTED:
            words = excerpt(outcome.stderr or outcome.stdout)
            if not words or outcome.stopped or not outcome.status:
                ending = _("it {ending}, and only 42 means valid")
                words = f"{ending.format(ending=how_it_ended(outcome))}\n{words}".strip()
            return _("{name} refuses it: {cause}").format(name=validator.name, cause=words)
    return None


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
    return validation.message or validation.judge_message or verdict_words(Verdict.WA)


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
        opening = program and open_package_program(problem, program, box, validator_jobs(jobs))
        with opening or nullcontext() as validator:
            yield by_validator
