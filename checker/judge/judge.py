"""Judges a program on a problem's cases."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from checker.judge.built import BuiltProgram, open_program
from checker.judge.result import CaseResult, Result, Verdict
from checker.package.model import Case, Problem, Program, input_size
from sandbox.pool import Sandbox, default_jobs

TIMEOUTS_BEFORE_GIVING_UP = 3
LARGE_INPUT_BYTES = 100_000
TRANSCRIPT_BYTES = 16 << 20  # in one result, for hints and pictures


def judge(
    problem: Problem,
    program: Program,
    box: Sandbox,
    *,
    cases: Sequence[Case] | None = None,
    jobs: int | None = None,
) -> Result:
    """Build the program and judge it on `cases`, by default all of the problem's."""
    cases = problem.cases if cases is None else cases
    jobs = max(1, min(jobs or default_jobs(), len(cases)))
    with open_program(problem, program, box, jobs=jobs) as built:
        return judge_cases(built, cases)


def judge_cases(
    built: BuiltProgram,
    cases: Sequence[Case] | None = None,
    *,
    seed: int = 0,
    give_up: bool = True,
    on_case: Callable[[CaseResult], None] | None = None,
) -> Result:
    """Judge a built program on `cases`, by default all of the problem's.

    `give_up` stops an exact problem after three time-outs. Cases start in order, but for one large
    one, so the first that fails always runs. `on_case` is told of each case as it ends.
    """
    cases = built.problem.cases if cases is None else cases
    done: dict[str, CaseResult] = {}
    timeouts, seen = 0, {Verdict.AC}

    def worth_running(_case: Case) -> bool:
        hopeless = give_up and not built.problem.scoring and timeouts >= TIMEOUTS_BEFORE_GIVING_UP
        return not (hopeless or built.compile_error)

    order = _largest_first(cases) if built.jobs > 1 else cases
    for result in built.run_all((case, seed) for case in takewhile(worth_running, order)):
        timeouts += result.verdict is Verdict.TLE
        # Hints need what the first failure of each kind printed, however much that is.
        keep_whole = result.verdict not in seen
        seen.add(result.verdict)
        done[result.name] = result if keep_whole else without_large_transcript(result, len(cases))
        if on_case:
            on_case(result)
    return built.result([done[c.name] for c in cases if c.name in done], len(cases) - len(done))


def _largest_first(cases: Sequence[Case]) -> Sequence[Case]:
    """The largest case usually comes last, where it would run alone while the other slots wait."""
    largest = max(cases, key=input_size, default=None)
    if largest is None or input_size(largest) < LARGE_INPUT_BYTES:
        return cases
    return [largest, *(case for case in cases if case is not largest)]


def without_large_transcript(result: CaseResult, case_count: int) -> CaseResult:
    """Drops a transcript that is larger than one case's share of TRANSCRIPT_BYTES."""
    if result.transcript and result.transcript.size * case_count > TRANSCRIPT_BYTES:
        return replace(result, transcript=None)
    return result
