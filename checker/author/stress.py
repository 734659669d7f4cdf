"""Looks for a small valid input on which a program fails."""

import itertools
import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from checker.author.random_cases import RandomCase, RandomCases
from checker.author.solutions import compile_failure
from checker.judge.judge import BuiltProgram, open_program
from checker.judge.result import CaseResult, Transcript, Verdict
from checker.package.model import Program
from checker.report.counterexample import Counterexample, StressResult
from sokol_i18n import _

SMALL_LINES = 20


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
