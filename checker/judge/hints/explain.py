"""Names a submission's mistake, when it fails just as one of the package's kept solutions does."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import PurePosixPath

from checker.errors import InputError
from checker.judge.hints import same_failure
from checker.judge.hints.matching import Sample, Suspect, Watch
from checker.judge.hints.same_failure import Pair
from checker.judge.message import Message
from checker.judge.result import Result, Verdict
from checker.package.kept import Kept, kept_submissions
from checker.package.model import Case, Problem, Program
from sandbox.errors import SandboxError
from sandbox.pool import Sandbox, default_jobs

MOST_CASES = 20  # of those that failed, and again of those that passed
SMALL_INPUT_BYTES = 100_000
LARGE_FAILURES = 3  # with fewer small failures than this, large ones make up the number
PATIENCE_S = 15.0


class Hints:
    """Make one for a problem and keep it: it runs each kept solution on a case at most once.

    Safe to share between threads and between sandboxes of one kind.
    """

    def __init__(self, problem: Problem, patience_s: float = PATIENCE_S) -> None:
        """Past `patience_s` on one submission it gives no hint, for a rival may be untried."""
        self._problem, self._patience_s = problem, patience_s

    def explain(
        self, result: Result, program: Program, box: Sandbox, *, use_secret_cases: bool = False
    ) -> Result:
        """The result, as `judge` gave it, with hints and advice. No trouble spoils a verdict."""
        if result.verdict in (Verdict.AC, Verdict.JE):
            return result
        sample = _sample(self._problem, result)
        watch = Watch(box, result.time_limit_s or 1, time.monotonic() + self._patience_s)
        differ, tell = same_failure.outputs_differ, same_failure.outputs_tell
        if self._problem.interactive:
            differ, tell = same_failure.complaints_differ, same_failure.complaints_tell
        outputs: list[str] = []
        crashes: list[str] = []

        def crash_differs(pair: Pair) -> bool:
            # Wrong outputs beside the crashes must be the same mistake's, or explained already.
            return same_failure.crashes_differ(pair) or (not outputs and differ(pair))

        # Were this too little even from a perfect twin, no kept solution need run.
        twin = [Pair(case, own, own) for case, own in sample]
        with suppress(InputError, SandboxError, TimeoutError):
            if _ran_out_of_time(result):
                result = replace(result, time_advice=Message(self._problem.settings.time_advice))
            if tell(twin):
                outputs = self._only(self._alike(Verdict.WA, sample, watch, differ), tell)
            if same_failure.crashes_tell(twin):
                alike = self._alike(Verdict.RTE, sample, watch, crash_differs)
                crashes = self._only(alike, same_failure.crashes_tell)
        return replace(result, hints=tuple(dict.fromkeys([*outputs, *crashes])))

    @cached_property
    def _suspects(self) -> list[Suspect]:
        found = kept_submissions(self._problem)
        wrong = (k for k in found if k.folder not in ("accepted", "time_limit_exceeded"))
        return [Suspect(self._problem, kept) for kept in wrong]

    def _alike(
        self, verdict: Verdict, sample: Sample, watch: Watch, differ: Callable[[Pair], bool]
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
    ) -> list[str]:
        """The hint, if all of these make one mistake and the evidence for it is enough."""
        texts = {self._text(kept) for kept, _ in alike}
        return list(texts) if len(texts) == 1 and any(tell(pairs) for _, pairs in alike) else []

    def _text(self, kept: Kept) -> str:
        name = PurePosixPath(kept.name).stem
        named = f"the one that the problem's author keeps as “{name}”."
        return Message(self._problem.settings.hints.get(kept.name, {})) or named


def _ran_out_of_time(result: Result) -> bool:
    """Of processor time: advice on speed would mislead a program that sat idle."""
    late = [case.cpu_s for case in result.cases if case.verdict is Verdict.TLE]
    return bool(late and result.time_limit_s and max(late) >= result.time_limit_s)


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
