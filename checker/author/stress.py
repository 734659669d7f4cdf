"""Looks for a small valid input on which a program fails."""

import itertools
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from checker.author.inputs import open_input_validators, refusal
from checker.author.package import SETTINGS, Package
from checker.author.run_generators import (
    GENERATOR_LIMITS,
    DoesNotCompile,
    case_seed,
    failure,
    output_of,
    run_through,
    unhurried,
)
from checker.author.tasks import run_all
from checker.errors import InputError
from checker.judge.judge import with_time_limit
from checker.judge.package_program import Tool, open_tool
from checker.judge.result import CaseResult, JudgeError, Transcript, Verdict
from checker.judge.single import run_case
from checker.package.model import Case, Program
from checker.report.counterexample import Counterexample, Hunt
from sandbox.pool import Sandbox, default_jobs

SMALL_LINES = 20
FIRST_BATCH, LARGEST_BATCH = 4, 64  # inputs of one size; each round has twice as many


@dataclass(frozen=True)
class _Try:
    case: Case
    args: tuple[str, ...]


class Inputs:
    """Random cases with their answers. They depend on the seed, and not on the machine."""

    def __init__(self, package: Package, box: Sandbox, generator: Tool, jobs: int, seed: int):
        self.package, self.box, self.jobs = package, box, jobs
        self._generator, self._seed = generator, seed

    def batch(self, size: int, turn: int) -> list[_Try]:
        """Shortest first."""
        numbers = range(min(FIRST_BATCH << turn, LARGEST_BATCH))
        seeds = (case_seed(f"stress/{size}/{turn}/{n}", str(self._seed)) for n in numbers)
        calls = [(str(seed), *self.package.settings.stress[size]) for seed in seeds]
        make = partial(output_of, self._generator, limits=GENERATOR_LIMITS)
        made = dict(zip(run_all((partial(make, c) for c in calls), self.jobs), calls, strict=True))
        # The last case has the tolerances and, where groups grow, the widest bounds.
        problem = self.package.problem
        model = replace(problem.cases[-1], answer=b"", files=None, aggregation=None)
        tries = [
            _Try(replace(model, name=f"stress/{number:03}", input=data), made[data])
            for number, data in enumerate(sorted(made, key=len))
        ]
        if problem.interactive or problem.multi_pass:
            return tries
        cases = [each.case for each in tries]
        runs = run_through(unhurried(problem), self.package.reference(), self.box, cases, self.jobs)
        if failed := _first_failure(tries, runs):
            self.vouch(*failed)
        return [
            _Try(replace(each.case, answer=(run.transcript or Transcript()).output), each.args)
            for each, run in zip(tries, runs, strict=True)
        ]

    def vouch(self, each: _Try, reference: CaseResult) -> None:
        if reference.verdict is not Verdict.AC:
            self.validate(each)
            said = failure(replace(reference, name=self._origin(each)))
            raise InputError(f"The package is at fault: its reference fails on {said}")

    def validate(self, each: _Try) -> None:
        problem = self.package.problem
        with open_input_validators(problem, self.box) as validators:
            try:
                words = refusal(problem, validators, each.case, each.case.read_input())
            except JudgeError as error:
                words = str(error)
        if words:
            raise InputError(f"The package is at fault: {self._origin(each)} is invalid. {words}")

    def _origin(self, each: _Try) -> str:
        return f"the input from `{' '.join([self._generator.name, *each.args])}`"


@contextmanager
def open_inputs(
    package: Package, box: Sandbox, *, jobs: int | None = None, seed: int = 0
) -> Iterator[Inputs]:
    problem, jobs = package.problem, jobs or default_jobs()
    if not package.settings.stress:
        raise InputError(
            f"{problem.name} has no generator of small inputs (`stress` in {SETTINGS}). "
            "Try an input of your own with `sokol run --input`."
        )
    package = replace(package, problem=with_time_limit(problem, box))
    with open_tool(problem, package.helper("generator"), box, jobs) as generator:
        yield Inputs(package, box, generator, jobs, seed)


def stress(inputs: Inputs, program: Program, seconds: float) -> Hunt:
    """Goes through the sizes in rounds, smallest first; the first round is always whole.

    After a failure on a long input, the time that is left goes to the smaller sizes.
    """
    started, tried, found = time.monotonic(), 0, None
    sizes = len(inputs.package.settings.stress)
    for turn, size in ((t, s) for t in itertools.count() for s in range(sizes)):
        if turn and time.monotonic() - started > seconds:
            break
        if size >= sizes:
            continue
        tries = inputs.batch(size, turn)
        cases, problem = [each.case for each in tries], inputs.package.problem
        try:
            results = run_through(
                problem, program, inputs.box, cases, inputs.jobs, check_output=True
            )
        except DoesNotCompile as error:
            return Hunt(0, time.monotonic() - started, compiler_said=str(error))
        tried += len(results)
        if failed := _first_failure(tries, results):
            found, sizes = _examine(inputs, program, *failed), size
            if found.lines <= SMALL_LINES or not sizes:
                break
    return Hunt(tried, time.monotonic() - started, found)


def _first_failure(
    tries: Sequence[_Try], results: Sequence[CaseResult]
) -> tuple[_Try, CaseResult] | None:
    by_name = {each.case.name: each for each in tries}
    return next(((by_name[r.name], r) for r in results if r.verdict is not Verdict.AC), None)


def _examine(inputs: Inputs, program: Program, each: _Try, result: CaseResult) -> Counterexample:
    """Before the program is blamed, the input must be valid and the reference must pass it."""
    package, case = inputs.package, each.case
    problem = package.problem
    inputs.validate(each)
    expected, got = case.read_answer(), (result.transcript or Transcript()).output
    if problem.output_validator:
        (own,) = run_case(unhurried(problem), package.reference(), inputs.box, case).cases
        inputs.vouch(each, own)
        expected = _shown(own)
    if problem.interactive:  # an exchange is slow to record, so only this one is
        got = _shown(run_case(problem, program, inputs.box, case).cases[0])
    named = replace(result, name="this input", transcript=None)
    return Counterexample(case.read_input(), expected, got, named, each.args)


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
