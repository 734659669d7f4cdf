"""The one function that judges a submission; every command and the server call it."""

import math
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial

from checker.errors import InputError
from checker.judge.case import Bench, Trial, judge_case
from checker.judge.failures import compile_failure
from checker.judge.package_program import Tool, open_tool, run_grader
from checker.judge.result import CaseResult, Result, Verdict
from checker.judge.score import total
from checker.judge.submission import UnknownLanguage, submission_source
from checker.package.model import Case, Problem, Program
from sandbox.build import Source, preloads
from sandbox.languages import FUSED_GO, GO
from sandbox.pool import Sandbox, default_jobs
from sandbox.records import Limits

TIMEOUTS_BEFORE_GIVING_UP = 3
TRACE_BYTES = 16 << 20  # in all, for hints and pictures
LONGEST_UNLIMITED_S = 60  # for accepted submissions, while a time limit is being derived


def judge(
    problem: Problem,
    program: Program,
    box: Sandbox,
    *,
    cases: Sequence[Case] | None = None,
    jobs: int | None = None,
    give_up: bool = True,
    keep_traces: bool = False,
    record_exchange: bool = False,
    check_output: bool = True,
    fused: bool = False,
    on_case: Callable[[CaseResult], None] | None = None,
    wanted: Callable[[Case], bool] | None = None,
) -> Result:
    """Judge the program on `cases`, by default all of the problem's.

    `give_up` stops a pass-fail problem after three time-outs. `record_exchange` puts an
    interactive exchange in the trace, at some cost in speed. Without `check_output`, any run that
    ends well is accepted: for inputs that have no answer yet. `fused` builds Go with
    GOAMD64=v3. `on_case` hears of each case as it ends, from any thread, one at a time.
    `wanted` is asked just before each case would start, and may turn it down.

    Raises InputError if the program cannot be submitted, and SandboxError if the sandbox fails.
    """
    source = submission_source(problem, program)
    if fused and source.language is GO:
        source = replace(source, language=FUSED_GO)
    whole = problem
    if not check_output and not problem.interactive:
        problem = replace(problem, output_validator=None, scoring=False)
    limits = problem.limits
    cases = problem.cases if cases is None else cases
    jobs = max(1, min(jobs or default_jobs(), len(cases)))

    with _benches(problem, source, box, jobs) as (benches, validator):
        build = box.build(
            benches[0].slot, source, limits.compilation_time_s, limits.compilation_memory_mib
        )
        done: dict[str, CaseResult] = {}
        if build.outcome.succeeded:
            # No derived limit is under one step, so a quicker program needs none derived.
            time_s = limits.time_s or limits.time_resolution_s
            run_limits = Limits(time_s, limits.memory_mib, limits.output_mib)
            keep = math.inf if keep_traces or record_exchange else trace_share(cases)
            trial = Trial(
                problem, program, build, run_limits, validator, keep, record_exchange, check_output
            )
            run = partial(_run_cases, benches=benches, on_case=on_case, wanted=wanted)
            if limits.time_s is None:
                done = run(trial, cases=cases, most_timeouts=0)
                if len(done) < len(cases):
                    limits = with_time_limit(whole, box).limits
                    trial = replace(trial, limits=replace(run_limits, cpu_s=limits.time_s or 0))
            most = TIMEOUTS_BEFORE_GIVING_UP if give_up and not problem.scoring else math.inf
            done |= run(trial, cases=[c for c in cases if c.name not in done], most_timeouts=most)
    results = [done[case.name] for case in cases if case.name in done]

    summary = total(problem, results, partial(run_grader, problem, box))
    compiled = build.outcome.succeeded
    fault = next((case.message for case in results if case.verdict is Verdict.JE), summary.message)
    return Result(
        problem=problem.name,
        submission=program.name,
        language=build.toolchain,
        sandbox=box.name,
        verdict=summary.verdict if compiled else Verdict.CE,
        cases=tuple(results),
        skipped=len(cases) - len(results),
        score=summary.score,
        max_score=summary.max_score,
        group_scores=summary.group_scores,
        time_limit_s=limits.time_s,
        message=fault if compiled else compile_failure(build, program, limits),
    )


def trace_share(cases: Sequence[Case]) -> int:
    return TRACE_BYTES // max(1, len(cases))


def with_time_limit(problem: Problem, box: Sandbox) -> Problem:
    """The problem with a time limit. Deriving one is slow, so call this once for many judgings."""
    limits = problem.limits
    if limits.time_s is not None:
        return problem
    from checker.package.kept import kept_submissions

    unlimited = replace(problem, limits=replace(limits, time_s=LONGEST_UNLIMITED_S))
    times: list[float] = []
    for kept in kept_submissions(problem):
        if cases := [case for case in problem.cases if kept.lower_bounds_time_limit(case.name)]:
            try:
                result = judge(unlimited, kept.program, box, cases=cases)
            except UnknownLanguage:
                continue
            times += [case.cpu_s for case in result.cases if case.verdict is not Verdict.TLE]
    if not times:
        raise InputError(
            f"{problem.name} states no time limit, and has no accepted submission that Sokol can "
            "run to derive one. Set limits.time_limit in problem.yaml, or add such a submission."
        )
    return replace(problem, limits=replace(limits, time_s=time_limit_for(problem, max(times))))


def time_limit_for(problem: Problem, slowest_accepted_s: float) -> float:
    step = problem.limits.time_resolution_s
    return step * max(1, math.ceil(slowest_accepted_s * problem.limits.ac_to_time_limit / step))


@contextmanager
def _benches(
    problem: Problem, source: Source, box: Sandbox, jobs: int
) -> Iterator[tuple[list[Bench], Tool | None]]:
    # numpy stays in a runner that has imported it, and must not count against the next program.
    owner = ("submissions", "numpy" in preloads(source)) if box.reuse else None
    with ExitStack() as stack:
        program, validator = problem.output_validator, None
        if program and problem.interactive:
            validator = Tool(problem, program, box, ())
            pairs = [stack.enter_context(box.pair(owner)) for _ in range(jobs)]
            benches = [Bench(follower, leader) for leader, follower in pairs]
        else:
            benches = [Bench(stack.enter_context(box.slot(owner))) for _ in range(jobs)]
            if program:
                validator = stack.enter_context(open_tool(problem, program, box, (jobs + 1) // 2))
        yield benches, validator


def _run_cases(
    trial: Trial,
    benches: Sequence[Bench],
    cases: Sequence[Case],
    most_timeouts: float,
    on_case: Callable[[CaseResult], None] | None,
    wanted: Callable[[Case], bool] | None,
) -> dict[str, CaseResult]:
    """Stops after `most_timeouts`; with 0, a case that times out is left out, as if it never ran.

    Cases start in order, so the first to fail always runs, whatever is given up.
    """
    pending = iter(cases)
    results: dict[str, CaseResult] = {}
    lock, stop = threading.Lock(), threading.Event()
    timeouts = 0

    def work(bench: Bench) -> None:
        nonlocal timeouts
        while not stop.is_set() and (case := next(pending, None)):
            if wanted and not wanted(case):
                continue
            result = judge_case(trial, bench, case)
            with lock:
                if result.verdict is Verdict.TLE:
                    timeouts += 1
                    if timeouts >= most_timeouts:
                        stop.set()
                    if not most_timeouts:
                        return
                results[case.name] = result
                if on_case:
                    on_case(result)

    with ThreadPoolExecutor(len(benches), "sokol-case") as threads:
        try:
            for worker in as_completed([threads.submit(work, bench) for bench in benches]):
                worker.result()
        except BaseException:
            stop.set()
            for bench in benches:  # wakes the workers that are waiting for a program
                bench.slot.close()
            raise
    return results
