"""Takes one kept submission through the cases, and no further than its expectations need."""

import hashlib
import re
import threading
from collections.abc import Callable, Iterable
from dataclasses import replace

from checker.author.fusing import with_fused_products
from checker.author.package import input_size, timed
from checker.errors import InputError
from checker.judge.judge import LONGEST_UNLIMITED_S, judge
from checker.judge.result import CaseResult, Transcript, Verdict
from checker.package.kept import Expectation, Kept
from checker.package.model import Case, Grader, Problem, Program
from sandbox.pool import Sandbox


def coarse(verdict: Verdict) -> str:
    """The verdict as expectations know it."""
    return "RTE" if verdict in (Verdict.MLE, Verdict.OLE) else verdict.value


def printed(problem: Problem, transcript: Transcript) -> bytes:
    """What the program itself wrote. How the two sides' lines interleave depends on timing."""
    if problem.interactive:
        return b"".join(re.findall(rb"(?m)^>(.*\n?)", transcript.exchange))
    return transcript.output


class Attempt:
    """Several threads may `work` on it at once, and again later: no case runs twice."""

    def __init__(self, problem: Problem, kept: Kept, *, parity: bool = False, fused: bool = False):
        self.kept, self.parity, self.fused = kept, parity, fused
        self.results: dict[str, CaseResult] = {}
        self.refused: InputError | None = None  # why it could not be submitted
        self.compiler_said: str | None = None
        self.may_time_out = all("TLE" in r.permitted for r in kept.expectations if not r.cases)
        self._problem, self._program = problem, kept.program
        self._lock, self._rewriting = threading.Lock(), threading.Lock()
        self._claimed: set[str] = set()
        self._unmet = set(kept.expectations)
        self._timed_out = self._hopeless = False
        # Legacy judges stop at the first failure: this is its name, by the folder that it ends.
        self._broken_off: dict[str, str] = {}
        self._ends_all = all(member.grader == Grader() for member in problem.groups.walk())

    def work(self, box: Sandbox, cases: Iterable[Case], limit_s: float) -> None:
        with self._lock:
            pending = [case for case in cases if self._needed(case)]
        if not pending or self.refused or self.compiler_said:
            return
        if self.may_time_out and not self.kept.verdict:
            pending.sort(key=input_size)  # so that what it skips would have timed out too
        # Only a run that may go on past the limit shows by how much it misses.
        upper = any(rule.bound == "upper" for rule in self.kept.expectations)
        allowed_s = limit_s * (self._problem.limits.time_limit_to_tle if upper else 1)
        try:
            if self.fused:  # it is compared, not timed
                allowed_s = limit_s = max(limit_s, LONGEST_UNLIMITED_S)
            result = judge(
                timed(self._problem, allowed_s),
                self.program(box),
                box,
                cases=pending,
                jobs=1,
                give_up=False,
                record_exchange=self.parity and self._problem.interactive,
                check_output=not self.fused,
                fused=self.fused,
                on_case=self._listener(limit_s),
                wanted=self._claim,
            )
        except InputError as error:
            self.refused = error
            return
        if result.verdict is Verdict.CE:
            self.compiler_said = result.message

    def program(self, box: Sandbox) -> Program:
        with self._rewriting:
            if self.fused and self._program is self.kept.program:
                self._program = with_fused_products(self._problem, self._program, box)
            return self._program

    def covered(self, rule: Expectation) -> list[CaseResult]:
        return [self.results[name] for name in sorted(self.results) if rule.covers(name)]

    def _claim(self, case: Case) -> bool:
        with self._lock:
            if needed := self._needed(case):
                self._claimed.add(case.name)
            return needed

    def _needed(self, case: Case) -> bool:
        if case.name in self._claimed or self._hopeless:
            return False
        if case.name > self._broken_off.get(self._scope(case.name), case.name):
            return False
        if not self._timed_out or self.kept.verdict == "AC":
            return True
        return any(
            rule.score or (rule.covers(case.name) and self._open(rule))
            for rule in self.kept.expectations
        )

    def _open(self, rule: Expectation) -> bool:
        """Whether one more case is worth another time-out."""
        return rule in self._unmet or "TLE" not in rule.permitted or bool(rule.message)

    def _scope(self, name: str) -> str:
        return "" if self._ends_all else name.rpartition("/")[0]

    def _listener(self, limit_s: float) -> Callable[[CaseResult], None]:
        cases = {case.name: case for case in self._problem.cases}

        def note(result: CaseResult) -> None:
            if result.transcript and self.parity and self._problem.interactive:
                digest = hashlib.sha256(printed(self._problem, result.transcript)).hexdigest()
                result = replace(result, output_sha256=digest)
            result = replace(result, transcript=None)
            # A narrow miss settles nothing: a larger case may still show a wide margin.
            narrow = result.verdict is not Verdict.TLE and result.cpu_s > limit_s
            if narrow:
                score = result.score and 0.0
                result = CaseResult(result.name, Verdict.TLE, result.cpu_s, score=score)
            with self._lock:
                self.results[result.name] = result
                if not narrow:
                    self._settle(cases[result.name], coarse(result.verdict))

        return note

    def _settle(self, case: Case, verdict: str) -> None:
        rules = [rule for rule in self.kept.expectations if rule.covers(case.name)]
        self._unmet -= {rule for rule in rules if verdict in rule.required}
        if verdict == "TLE":
            self._timed_out = True
            forbidden = any("TLE" not in rule.permitted for rule in rules)
            self._hopeless |= forbidden and (self._ends_all or not self.kept.verdict)
        filed = self.kept.verdict == verdict or self.kept.folder == "partially_accepted"
        if verdict != "AC" and filed and case.grader and case.grader.stop_on_reject:
            self._broken_off.setdefault(self._scope(case.name), case.name)
