"""Looks for a small valid input on which a program fails."""

import itertools
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from checker.author.package import AuthorPackage
from checker.author.running import (
    GENERATOR_LIMITS,
    case_seed,
    compile_failure,
    failure,
    open_input_validators,
    open_reference,
    output_of,
    refusal,
)
from checker.errors import InputError
from checker.judge.judge import BuiltProgram, open_program, with_time_limit
from checker.judge.package_program import PackageProgram, open_package_program
from checker.judge.result import CaseResult, JudgeError, Transcript, Verdict
from checker.package.model import Case, Program
from checker.report.counterexample import Counterexample, StressResult
from sandbox.pool import Sandbox, in_parallel
from sokol_i18n import _

FIRST_BATCH, LARGEST_BATCH = 4, 64  # inputs of one size; each round has twice as many
SMALL_LINES = 20


@dataclass(frozen=True)
class RandomCase:
    case: Case
    generator_args: tuple[str, ...]


@dataclass
class RandomCases:
    """The cases depend on the seed, and not on the machine."""

    package: AuthorPackage
    box: Sandbox
    jobs: int
    seed: int
    generator: PackageProgram
    reference: BuiltProgram | None  # None where a validator needs no answers

    def batch(self, size: int, turn: int) -> list[RandomCase]:
        """Shortest first. `size` is the number of a line of `stress` in `sokol.yaml`."""
        numbers = range(min(FIRST_BATCH << turn, LARGEST_BATCH))
        seeds = (case_seed(f"stress/{size}/{turn}/{n}", str(self.seed)) for n in numbers)
        calls = [(str(seed), *self.package.settings.stress[size]) for seed in seeds]
        make = partial(output_of, self.generator, limits=GENERATOR_LIMITS)
        made = dict(
            zip(in_parallel((partial(make, c) for c in calls), self.jobs), calls, strict=True)
        )
        # Random cases take the last case's options, since the last group allows the largest inputs.
        model = replace(self.package.problem.cases[-1], answer=b"", files=None, aggregation=None)
        named = ((f"stress/{n:03}", data) for n, data in enumerate(sorted(made, key=len)))
        batch = {
            name: RandomCase(replace(model, name=name, input=data), made[data])
            for name, data in named
        }
        if self.reference:
            for result in self.reference.run_all([each.case for each in batch.values()]):
                each = batch[result.name]
                self._require_passed(each, result)
                answer = (result.transcript or Transcript()).output
                batch[result.name] = replace(each, case=replace(each.case, answer=answer))
        return list(batch.values())

    def judge_reference(self, each: RandomCase) -> CaseResult:
        """Its run with the output validator. InputError unless it is accepted."""
        with open_reference(self.package, self.box, 1, check_output=True) as reference:
            result = reference.run(each.case, record_exchange=self.package.problem.interactive)
        self._require_passed(each, result)
        return result

    def require_valid(self, each: RandomCase) -> None:
        problem = self.package.problem
        with open_input_validators(problem, self.box) as validators:
            try:
                cause = refusal(problem, validators, each.case, each.case.read_input())
            except JudgeError as error:
                cause = str(error)
        if cause:
            words = _("The package is at fault: the input from {call} is invalid. {cause}")
            raise InputError(words.format(call=self._call(each), cause=cause))

    def _require_passed(self, each: RandomCase, reference: CaseResult) -> None:
        if reference.verdict is not Verdict.AC:
            self.require_valid(each)
            words = _("The package is at fault: its reference fails on the input from {failure}")
            raise InputError(
                words.format(failure=failure(replace(reference, name=self._call(each))))
            )

    def _call(self, each: RandomCase) -> str:
        return f"`{' '.join([self.generator.name, *each.generator_args])}`"


@contextmanager
def open_random_cases(
    package: AuthorPackage, box: Sandbox, *, jobs: int | None = None, seed: int = 0
) -> Iterator[RandomCases]:
    problem = package.problem
    jobs = jobs or box.capacity.jobs(problem.limits.memory_mib)
    if not package.settings.stress:
        words = _(
            "{name} has no generator of small inputs (`stress` in sokol.yaml). "
            "Try an input of your own with `sokol run --input`."
        )
        raise InputError(words.format(name=problem.name))
    package = replace(package, problem=with_time_limit(problem, box))
    with ExitStack() as stack:
        generator = stack.enter_context(
            open_package_program(problem, package.generator(), box, jobs)
        )
        reference = None
        if not (problem.interactive or problem.multi_pass):
            reference = stack.enter_context(open_reference(package, box, jobs))
        yield RandomCases(package, box, jobs, seed, generator, reference)


def stress(cases: RandomCases, program: Program, seconds: float) -> StressResult:
    """Goes through the sizes in rounds, smallest first; the first round is always whole.

    After a failure on a long input, the time that is left goes to the smaller sizes.
    """
    started, tried, found = time.monotonic(), 0, None
    problem = cases.package.problem
    sizes = len(problem.settings.stress)
    with open_program(problem, program, cases.box, jobs=cases.jobs) as built:
        if built.compile_error:
            return StressResult(0, time.monotonic() - started, None, compile_failure(built))
        for turn, size in ((t, s) for t in itertools.count() for s in range(sizes)):
            if turn and time.monotonic() - started > seconds:
                break
            if size >= sizes:
                continue
            batch = {each.case.name: each for each in cases.batch(size, turn)}
            results = _until_failure(built, batch.values())
            tried += len(results)
            if failed := [result for result in results if result.verdict is not Verdict.AC]:
                shortest = min(failed, key=lambda result: result.name)
                found, sizes = _examine(cases, built, batch[shortest.name], shortest), size
                if found.lines <= SMALL_LINES or not sizes:
                    break
    return StressResult(tried, time.monotonic() - started, found)


def _until_failure(built: BuiltProgram, batch: Iterable[RandomCase]) -> list[CaseResult]:
    """Runs that have started may finish, so the first failure is the same on any machine."""
    results: list[CaseResult] = []
    going = (each.case for each in batch if all(r.verdict is Verdict.AC for r in results))
    for result in built.run_all(going):
        results.append(result)
    return results


def _examine(
    cases: RandomCases, built: BuiltProgram, failed: RandomCase, result: CaseResult
) -> Counterexample:
    """Before the program is blamed, the input must be valid and the reference must pass it."""
    problem, case = cases.package.problem, failed.case
    cases.require_valid(failed)
    expected = _shown(cases.judge_reference(failed)) if problem.output_validator else None
    # An exchange is slow to record, so only this one is.
    got = _shown(built.run(case, record_exchange=True) if problem.interactive else result)
    return Counterexample(
        case.read_input(),
        case.read_answer() if expected is None else expected,
        got,
        replace(result, name=_("this input"), transcript=None),
        failed.generator_args,
    )


def _shown(result: CaseResult) -> bytes:
    transcript = result.transcript or Transcript()
    return transcript.exchange or transcript.output


def save(found: Counterexample, folder: Path, stem: str, *, with_answer: bool) -> Path:
    """Under the first free number, unless this very input has been saved before."""
    for number in itertools.count(1):
        given, answer = (folder / f"{stem}-stress-{number}.{end}" for end in ("in", "ans"))
        if given.is_file() and given.read_bytes() == found.input:
            break
        if not any(path.exists() or path.is_symlink() for path in (given, answer)):
            folder.mkdir(parents=True, exist_ok=True)
            given.write_bytes(found.input)
            if with_answer:
                answer.write_bytes(found.expected)
            break
    return given
