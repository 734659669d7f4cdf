"""Runs one of a package's kept wrong solutions on the cases that a submission ran on."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from checker.errors import InputError
from checker.hints.same_failure import Pair
from checker.judge.judge import open_program, timed, without_large_transcript
from checker.judge.result import CaseResult, Verdict
from checker.package.kept import Kept
from checker.package.model import Case, Problem
from checker.submission.source import submission_source
from sandbox.pool import Sandbox


@dataclass(frozen=True)
class Comparing:
    """A submission's results that kept solutions are compared with, and where those run."""

    cases: Sequence[tuple[Case, CaseResult]]
    box: Sandbox
    time_limit_s: float
    deadline: float  # by time.monotonic(); a run that would start later raises TimeoutError


class KeptRuns:
    """A kept wrong solution and its results so far. It runs on each case at most once."""

    def __init__(self, problem: Problem, kept: Kept) -> None:
        self.kept, self._problem = kept, problem
        self._lock = threading.Lock()
        self._results: dict[str, CaseResult] = {}

    def may_get(self, verdict: Verdict) -> bool:
        try:
            submission_source(self._problem, self.kept.program)
        except InputError:  # in a language that Sokol lacks
            return False
        return all(verdict in e.permitted for e in self.kept.expectations if e.cases is None)

    def pairs(self, comparing: Comparing, differ: Callable[[Pair], bool]) -> list[Pair]:
        """Its results beside the submission's; none if they differ on any case."""
        pairs: list[Pair] = []
        with self._lock, ExitStack() as stack:
            built = None
            for case, own in comparing.cases:
                if case.name not in self._results:
                    if time.monotonic() > comparing.deadline:
                        raise TimeoutError
                    problem = timed(self._problem, comparing.time_limit_s)
                    built = built or stack.enter_context(
                        open_program(
                            problem, self.kept.program, comparing.box, jobs=1, trusted=True
                        )
                    )
                    result = without_large_transcript(built.run(case), len(problem.cases))
                    self._results[case.name] = result
                if self._results[case.name].verdict is Verdict.TLE:
                    break  # a time-out shows no mistake, and larger cases would time out too
                pairs.append(Pair(case, own, self._results[case.name]))
                if differ(pairs[-1]):
                    return []
        return pairs
