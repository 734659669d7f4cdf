"""Runs a kept wrong solution beside a submission's results, for as long as the two agree."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from checker.errors import InputError
from checker.judge.built import open_program
from checker.judge.hints.same_failure import Pair
from checker.judge.judge import without_large_transcript
from checker.judge.result import CaseResult, Verdict
from checker.judge.time_limit import timed
from checker.package.kept import Kept
from checker.package.model import Case, Problem
from checker.submission.source import submission_source
from sandbox.pool import Sandbox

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
        problem = timed(self._problem, watch.time_limit_s)
        opened = open_program(problem, self.kept.program, watch.box, jobs=1, trusted=True)
        built = stack.enter_context(opened)
        return lambda case: without_large_transcript(built.run(case), len(problem.cases))
