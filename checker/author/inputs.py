"""Puts inputs to a package's input validators."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import PurePosixPath

from checker.judge.failures import excerpt, how_it_ended
from checker.judge.package_program import PackageProgram, open_package_program, package_source
from checker.judge.validation import ACCEPTED
from checker.package.model import Case, Problem, Program
from checker.package.programs import case_files, input_validators
from checker.submission.source import UnknownLanguage
from sandbox.pool import Sandbox
from sokol_i18n import _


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
