"""Names a submission's mistake, when it fails just as one of the package's kept solutions does.

Interactive problems get no hints: what a program sends there depends on its own strategy, and the
validator's message already says which rule it broke.
"""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import PurePosixPath

from checker.errors import InputError
from checker.judge import evidence
from checker.judge.case import Bench, Trial, judge_case
from checker.judge.evidence import Pair
from checker.judge.judge import trace_share
from checker.judge.result import CaseResult, Result, Verdict
from checker.judge.submission import submission_source
from checker.judge.tool import open_tool
from checker.package.kept import Kept, kept_submissions
from checker.package.model import Case, Problem
from checker.package.overview import translated
from checker.package.settings import read_settings
from sandbox.build import Build
from sandbox.errors import SandboxError
from sandbox.pool import Sandbox, default_jobs
from sandbox.records import Limits

MOST_CASES = 20  # of those that failed, and again of those that passed
SMALL_INPUT_BYTES = 100_000
LARGE_FAILURES = 3  # with fewer small failures than this, large ones make up the number
PATIENCE_S = 15.0

Sample = Sequence[tuple[Case, CaseResult]]


class Hints:
    """Make one for a problem and keep it: it runs each kept solution on a case at most once.

    Safe to share between threads and between sandboxes of one kind.
    """

    def __init__(self, problem: Problem, patience_s: float = PATIENCE_S) -> None:
        """Past `patience_s` on one submission it gives no hint, for a rival may be untried."""
        self._problem, self._patience_s = problem, patience_s

    def explain(self, result: Result, box: Sandbox, language: str = "en") -> Result:
        """The result, as `judge` gave it, with its `hints`. No trouble here spoils a verdict."""
        verdicts = {case.verdict for case in result.cases}
        if self._problem.interactive or result.verdict in (Verdict.AC, Verdict.JE):
            return result
        sample = _sample(self._problem, result)
        watch = _Watch(box, result.time_limit_s or 1, time.monotonic() + self._patience_s)
        try:
            by_output, by_crash = [], []
            if Verdict.WA in verdicts:
                by_output = self._alike(Verdict.WA, sample, watch, evidence.outputs_differ)
            outputs = self._only(by_output, evidence.outputs_tell, language)
            if any(evidence.exception(case) for case in result.cases):
                # Wrong outputs beside the crashes must be the same mistake's, or explained.
                def differ(pair: Pair) -> bool:
                    return evidence.crashes_differ(pair) or (
                        not outputs and evidence.outputs_differ(pair)
                    )

                by_crash = self._alike(Verdict.RTE, sample, watch, differ)
            crashes = self._only(by_crash, evidence.crashes_tell, language)
        except (InputError, SandboxError, TimeoutError):
            return result
        return replace(result, hints=tuple(dict.fromkeys([*outputs, *crashes])))

    @cached_property
    def _suspects(self) -> list["_Suspect"]:
        found = kept_submissions(self._problem)
        wrong = (k for k in found if k.folder not in ("accepted", "time_limit_exceeded"))
        return [_Suspect(self._problem, kept) for kept in wrong]

    @cached_property
    def _texts(self) -> dict[str, dict[str, str]]:
        return read_settings(self._problem).hints

    def _alike(
        self, verdict: Verdict, sample: Sample, watch: "_Watch", differ: Callable[[Pair], bool]
    ) -> list[tuple[Kept, list[Pair]]]:
        """The kept solutions that no case tells from the submission."""
        suspects = [suspect for suspect in self._suspects if suspect.may_get(verdict)]
        # Most are ruled out by the first case that has this verdict.
        sample = sorted(sample, key=lambda each: each[1].verdict is not verdict)
        with ThreadPoolExecutor(default_jobs(), "sokol-hint") as threads:
            found = list(threads.map(lambda each: each.follow(sample, watch, differ), suspects))
        return [(s.kept, pairs) for s, pairs in zip(suspects, found, strict=True) if pairs]

    def _only(
        self,
        alike: list[tuple[Kept, list[Pair]]],
        tell: Callable[[list[Pair]], bool],
        language: str,
    ) -> list[str]:
        """The hint, if all of these make one mistake and the evidence for it is enough."""
        texts = {self._text(kept, language) for kept, _ in alike}
        return list(texts) if len(texts) == 1 and any(tell(pairs) for _, pairs in alike) else []

    def _text(self, kept: Kept, language: str) -> str:
        name = PurePosixPath(kept.name).stem
        named = f"the one that the problem's author keeps as “{name}”."
        return translated(self._texts.get(kept.name, {}), language) or named


@dataclass(frozen=True)
class _Watch:
    box: Sandbox
    time_limit_s: float
    deadline: float


class _Suspect:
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

    def follow(self, sample: Sample, watch: _Watch, differ: Callable[[Pair], bool]) -> list[Pair]:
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

    def _runner(self, watch: _Watch, stack: ExitStack) -> Callable[[Case], CaseResult]:
        problem, box, program = self._problem, watch.box, self.kept.program
        limits = problem.limits
        # The package's solutions share warm containers, which no submission ever enters.
        slot = stack.enter_context(box.slot((problem.root, "submissions")))
        self._build = self._build or box.build(
            slot,
            submission_source(problem, program),
            limits.compilation_time_s,
            limits.compilation_memory_mib,
        )
        if not self._build.outcome.succeeded:
            return lambda case: CaseResult(case.name, Verdict.CE)
        validator = None
        if problem.output_validator:
            validator = stack.enter_context(open_tool(problem, problem.output_validator, box))
        run_limits = Limits(watch.time_limit_s, limits.memory_mib, limits.output_mib)
        largest = trace_share(problem.cases)
        trial = Trial(problem, program, self._build, run_limits, validator, largest)
        return partial(judge_case, trial, Bench(slot))


def _sample(problem: Problem, result: Result) -> Sample:
    """The cases to compare on: failed ones and then passed ones, each smallest first."""
    cases = {case.name: case for case in problem.cases}
    ran = [(cases[own.name], own) for own in result.cases if own.name in cases]
    sizes = {case.name: _size(case) for case, _ in ran}
    ran.sort(key=lambda each: sizes[each[0].name])
    sample = []
    for verdict in (Verdict.WA, Verdict.RTE, Verdict.AC):
        found = [each for each in ran if each[1].verdict is verdict]
        small = sum(sizes[case.name] <= SMALL_INPUT_BYTES for case, _ in found)
        wanted = small if verdict is Verdict.AC else max(small, LARGE_FAILURES)
        sample += found[: min(wanted, MOST_CASES)]
    return sample


def _size(case: Case) -> int:
    return len(case.input) if isinstance(case.input, bytes) else case.input.stat().st_size
