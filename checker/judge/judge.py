"""Builds a program once and judges it on cases. All that judges a program goes through here."""

import math
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from itertools import takewhile
from queue import SimpleQueue

from checker.errors import InputError
from checker.judge.case import Setup, Slots, judge_case
from checker.judge.failures import compile_failure
from checker.judge.package_program import PackageProgram, open_package_program, run_grader
from checker.judge.result import CaseResult, Result, Verdict
from checker.judge.score import total
from checker.package.libraries import as_packaged
from checker.package.model import Case, Limits, Problem, Program, input_size
from checker.submission.source import UnknownLanguage, submission_source
from sandbox.build import Build, Source
from sandbox.cores import FEW_JOBS
from sandbox.languages import FUSED_GO, GO
from sandbox.pool import Sandbox
from sandbox.slot import Slot
from sokol_i18n import _

TIMEOUTS_BEFORE_GIVING_UP = 3
LARGE_INPUT_BYTES = 100_000
TRANSCRIPT_BYTES = 16 << 20  # in one result, for hints and pictures
MOST_REPEATS_WHEN_STARVED = 2
USUAL_BUILD_MIB = 512  # enough to compile nearly any program
LONGEST_UNLIMITED_S = 60  # for accepted submissions, while a time limit is being derived


class BuiltProgram:
    """Made by `open_program`. Several threads may run cases at once; each waits for a slot."""

    def __init__(self, problem: Problem, setup: Setup, slots: Sequence[Slots], box: Sandbox):
        self.problem, self.program, self.jobs = problem, setup.program, len(slots)
        self.time_limit_s = problem.limits.time_s  # None until one has to be derived
        self.compile_error = compile_failure(setup.build, setup.program, problem.limits)
        self._setup, self._slots, self._box = setup, slots, box
        self._free: SimpleQueue[Slots] = SimpleQueue()
        for each in slots:
            self._free.put(each)
        self._deriving, self._running_alone = threading.Lock(), threading.Lock()
        self._threads = ThreadPoolExecutor(self.jobs, "sokol-case")

    def run(self, case: Case, seed: int = 0, *, record_exchange: bool = False) -> CaseResult:
        """Judge one case. `record_exchange` keeps an interactive exchange, which is slower."""
        if self.compile_error:
            return CaseResult(case.name, Verdict.CE, message=self.compile_error, seed=seed)
        # No derived limit is under one step, so a program that is quicker needs none derived.
        limit_s = self.time_limit_s or self.problem.limits.time_resolution_s
        setup = replace(
            self._setup, time_limit_s=limit_s, seed=seed, record_exchange=record_exchange
        )
        result = self._run_in(1, setup, case)
        if result.verdict is Verdict.TLE and self._derived_limit() > limit_s:
            return self.run(case, seed, record_exchange=record_exchange)
        for _repeat in range(MOST_REPEATS_WHEN_STARVED):
            if not result.starved or (result.verdict is Verdict.AC and not self.problem.scoring):
                break
            with self._running_alone:  # our own other cases may be what starved it
                again = self._run_in(self.jobs, setup, case)
            result = max(result, again, key=lambda each: (not each.starved, each.cpu_s))
        return result

    def run_all(self, runs: Iterable[Case | tuple[Case, int]]) -> Iterator[CaseResult]:
        """Judge cases, or cases with seeds, side by side, and yield each result as it is ready.

        The next run is taken from `runs` only when a slot is free, so a generator can choose it
        by the results so far. The caller may stop at any time.
        """
        running: set[Future[CaseResult]] = set()
        for each in runs:
            case, seed = each if isinstance(each, tuple) else (each, 0)
            if self.jobs == 1:
                yield self.run(case, seed)
                continue
            running.add(self._threads.submit(self.run, case, seed))
            if len(running) == self.jobs:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
        while running:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)

    def result(self, cases: Iterable[CaseResult], skipped: int = 0) -> Result:
        """The verdict and the score that these results, one for each case, add up to."""
        results = tuple(cases)
        summary = total(self._setup.problem, results, partial(run_grader, self.problem, self._box))
        fault = next((c.message for c in results if c.verdict is Verdict.JE), summary.message)
        return Result(
            problem=self.problem.name,
            submission=self.program.name,
            language=self._setup.build.toolchain,
            sandbox=self._box.name,
            verdict=Verdict.CE if self.compile_error else summary.verdict,
            cases=results,
            skipped=skipped,
            score=summary.score,
            max_score=summary.max_score,
            group_scores=summary.group_scores,
            time_limit_s=self.time_limit_s,
            message=self.compile_error or fault,
        )

    def close(self) -> None:
        """Stop the runs that are still going, whose results nobody waits for."""
        if self._free.qsize() < self.jobs:
            for slots in self._slots:
                slots.program.close()
        self._threads.shutdown(cancel_futures=True)

    def _run_in(self, count: int, setup: Setup, case: Case) -> CaseResult:
        """Run the case in one slot, while holding `count` of them."""
        held: list[Slots] = []
        try:
            held.extend(self._free.get() for _slot in range(count))
            return judge_case(setup, held[0], case)
        finally:
            for slots in held:
                self._free.put(slots)

    def _derived_limit(self) -> float:
        with self._deriving:
            if self.time_limit_s is None:
                self.time_limit_s = derive_time_limit(self.problem, self._box)
            return self.time_limit_s


@contextmanager
def open_program(
    problem: Problem,
    program: Program,
    box: Sandbox,
    *,
    jobs: int | None = None,
    check_output: bool = True,
    fused: bool = False,
    trusted: bool = False,
) -> Iterator[BuiltProgram]:
    """Build the program, with slots for `jobs` cases at once.

    Without `check_output`, any run that ends well is accepted: for inputs that have no answer yet.
    `fused` builds Go with fused multiply-add. A `trusted` program is the package's own, so its
    build is kept and it shares containers with the package's other solutions.

    Raises InputError if the program cannot be submitted, and SandboxError if the sandbox fails.
    """
    source = submission_source(problem, program)
    if fused and source.language is GO:
        source = replace(source, language=FUSED_GO)
    judged = problem
    if not check_output and not problem.interactive:
        judged = replace(problem, output_validator=None, scoring=False)
    jobs = jobs or max(1, min(few_jobs(problem, box), len(problem.cases)))
    # A library stays in a runner that has imported it, and must not count against the next program.
    owner = ("submissions", None if box.reuse else problem.root, source.libraries, source.allowed)
    box.expect_memory(problem.limits.memory_mib)
    with _open_slots(judged, box, jobs, owner if box.reuse or trusted else None) as (
        slots,
        checker,
    ):
        build = _build(box, slots[0].program, source, problem.limits, keep=trusted)
        setup = Setup(judged, program, build, checker, check_output, time_limit_s=0)
        built = BuiltProgram(problem, setup, slots, box)
        try:
            yield built
        finally:
            built.close()


def few_jobs(problem: Problem, box: Sandbox) -> int:
    return box.capacity.jobs(problem.limits.memory_mib, FEW_JOBS)


def _build(box: Sandbox, slot: Slot, source: Source, limits: Limits, keep: bool) -> Build:
    """Most compilers need no more memory than the cases get, which spares changing the limit."""
    time_s, most_mib = limits.compilation_time_s, limits.compilation_memory_mib
    if USUAL_BUILD_MIB <= limits.memory_mib < most_mib:
        build = box.build(slot, source, time_s, limits.memory_mib, keep)
        if build.outcome.stopped != "memory":
            return build
    return box.build(slot, source, time_s, most_mib, keep)


@contextmanager
def _open_slots(
    problem: Problem, box: Sandbox, jobs: int, owner: Hashable
) -> Iterator[tuple[list[Slots], PackageProgram | None]]:
    """Slots for the program, and the output validator with slots of its own."""
    with ExitStack() as stack:
        program, validator = problem.output_validator, None
        if program and problem.interactive:
            validator = PackageProgram(problem, program, box, ())
            pairs = [stack.enter_context(box.pair(owner)) for _job in range(jobs)]
            slots = [Slots(follower, leader) for leader, follower in pairs]
        else:
            slots = [Slots(stack.enter_context(box.slot(owner))) for _job in range(jobs)]
            if program:
                validator = stack.enter_context(
                    open_package_program(problem, program, box, (jobs + 1) // 2)
                )
        yield slots, validator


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
    jobs = max(1, min(jobs or few_jobs(problem, box), len(cases)))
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


def timed(problem: Problem, seconds: float) -> Problem:
    return replace(problem, limits=replace(problem.limits, time_s=seconds))


def with_time_limit(problem: Problem, box: Sandbox) -> Problem:
    """The problem with a time limit. Deriving one is slow, so call this once for many programs."""
    return problem if problem.limits.time_s else timed(problem, derive_time_limit(problem, box))


def derive_time_limit(problem: Problem, box: Sandbox) -> float:
    from checker.package.kept import kept_submissions

    unlimited = timed(as_packaged(problem), LONGEST_UNLIMITED_S)
    times: list[float] = []
    for kept in kept_submissions(problem):
        if cases := [case for case in problem.cases if kept.lower_bounds_time_limit(case.name)]:
            try:
                with open_program(unlimited, kept.program, box, trusted=True) as built:
                    results = () if built.compile_error else built.run_all(cases)
                    times += [case.cpu_s for case in results if case.verdict is not Verdict.TLE]
            except UnknownLanguage:
                continue
    if not times:
        raise InputError(
            _(
                "{problem} states no time limit, and has no accepted submission that Sokol can "
                "run to derive one. Set limits.time_limit in problem.yaml, or add such a "
                "submission."
            ).format(problem=problem.name)
        )
    return time_limit_for(problem, max(times))


def time_limit_for(problem: Problem, slowest_accepted_s: float) -> float:
    step = problem.limits.time_resolution_s
    return step * max(1, math.ceil(slowest_accepted_s * problem.limits.ac_to_time_limit / step))
