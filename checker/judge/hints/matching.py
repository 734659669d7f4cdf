"""Runs a kept wrong solution beside a submission's results, for as long as the two agree."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from checker.errors import InputError
from checker.judge.case import Bench, Trial, judge_case
from checker.judge.hints.same_failure import Pair
from checker.judge.judge import trace_share
from checker.judge.package_program import Tool, open_tool
from checker.judge.result import CaseResult, Verdict
from checker.judge.submission import submission_source
from checker.package.kept import Kept
from checker.package.model import Case, Problem
from sandbox.build import Build
from sandbox.pool import Sandbox
from sandbox.records import Limits

Sample = Sequence[tuple[Case, CaseResult]]  # the submission's


@dataclass(frozen=True)
class Watch:
    box: Sandbox
    time_limit_s: float
    deadline: float


class Suspect:
    """A kept wrong solution, and its results so far."""

    def __init__(self, problem: Problem, kept: Kept) -> None:
        self.kept, self._problem = kept, problem
        self._lock = threading.Lock()
        self._build: Build | None = None
        self._seen: dict[str, CaseResult] = {}

    def may_get(self, verdict: Verdict) -> bool:
        try:
            submission_source(self._problem, self.kept.program)
        except InputError:  # in a language that we lack
            return False
        return all(verdict in e.permitted for e in self.kept.expectations if e.cases is None)

    def follow(self, sample: Sample, watch: Watch, differ: Callable[[Pair], bool]) -> list[Pair]:
        """Its results beside the submission's; nothing once they differ."""
        pairs: list[Pair] = []
        with self._lock, ExitStack() as stack:
            run = None
            for case, own in sample:
                if case.name not in self._seen:
                    if time.monotonic() > watch.deadline:
                        raise TimeoutError
                    run = run or self._runner(watch, stack)
                    self._seen[case.name] = run(case)
                if self._seen[case.name].verdict is Verdict.TLE:
                    break  # it tells nothing here, and larger cases would go the same way
                pairs.append(Pair(case, own, self._seen[case.name]))
                if differ(pairs[-1]):
                    return []
        return pairs

    def _runner(self, watch: Watch, stack: ExitStack) -> Callable[[Case], CaseResult]:
        problem, box, program = self._problem, watch.box, self.kept.program
        limits = problem.limits
        validator, checker = None, problem.output_validator
        if checker and problem.interactive:
            leader, follower = stack.enter_context(box.pair())
            bench, validator = Bench(follower, leader), Tool(problem, checker, box, ())
        else:
            # The package's solutions share warm containers, which no submission ever enters.
            bench = Bench(stack.enter_context(box.slot((problem.root, "submissions"))))
            validator = stack.enter_context(open_tool(problem, checker, box)) if checker else None
        self._build = self._build or box.build(
            bench.slot,
            submission_source(problem, program),
            limits.compilation_time_s,
            limits.compilation_memory_mib,
        )
        if not self._build.outcome.succeeded:
            return lambda case: CaseResult(case.name, Verdict.CE)
        run_limits = Limits(watch.time_limit_s, limits.memory_mib, limits.output_mib)
        largest = trace_share(problem.cases)
        trial = Trial(problem, program, self._build, run_limits, validator, largest)
        return partial(judge_case, trial, bench)
