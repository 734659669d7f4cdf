"""Takes one kept submission through the cases, and no further than its expectations need."""

import hashlib
import re
import threading
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from checker.errors import InputError
from checker.judge.failures import excerpt
from checker.judge.judge import LONGEST_UNLIMITED_S, open_program, timed, without_large_transcript
from checker.judge.package_program import open_package_program
from checker.judge.result import CaseResult, Transcript, Verdict
from checker.package.kept import Expectation, Kept
from checker.package.model import Case, Grader, Limits, Problem, Program, input_size
from sandbox.pool import Sandbox


def rule_verdict(verdict: Verdict) -> str:
    """The verdict as `submissions.yaml` spells it, which has no word for MLE or OLE."""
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
        # Legacy judges stop a group at its first failure. This holds that case, by its group.
        self._broken_off: dict[str, str] = {}
        # With the default grader everywhere, that failure stops all groups.
        self._ends_all = all(member.grader == Grader() for member in problem.groups.walk())

    def work(self, box: Sandbox, cases: Iterable[Case], limit_s: float) -> None:
        with self._lock:
            pending = [case for case in cases if self._needed(case)]
        if not pending or self.refused or self.compiler_said:
            return
        if self.may_time_out and not self.kept.verdict:
            pending.sort(key=input_size)  # it stops at a time-out, so the smallest go first
        # A solution that must time out runs past the limit, to show by how much it misses.
        upper = any(rule.bound == "upper" for rule in self.kept.expectations)
        allowed_s = limit_s * (self._problem.limits.time_limit_to_tle if upper else 1)
        if self.fused:  # it is compared, not timed
            allowed_s = limit_s = max(limit_s, LONGEST_UNLIMITED_S)
        problem, record = timed(self._problem, allowed_s), self.parity and self._problem.interactive
        try:
            with open_program(
                problem,
                self.program(box),
                box,
                jobs=1,
                check_output=not self.fused,
                fused=self.fused,
            ) as built:
                if built.compile_error:
                    self.compiler_said = built.compile_error
                    return
                for case in filter(self._claim, pending):
                    self._note(case, built.run(case, record_exchange=record), limit_s)
        except InputError as error:
            self.refused = error

    def program(self, box: Sandbox) -> Program:
        with self._rewriting:
            if self.fused and self._program is self.kept.program:
                self._program = with_fused_products(self._problem, self._program, box)
            return self._program

    @property
    def lacks_time_limit(self) -> bool:
        """Whether the package states no limit, and none can be derived from these runs."""
        bounding = any(map(self.kept.lower_bounds_time_limit, self.results))
        return self._problem.limits.time_s is None and not bounding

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
            rule.score or (rule.covers(case.name) and self._undecided(rule))
            for rule in self.kept.expectations
        )

    def _undecided(self, rule: Expectation) -> bool:
        """Whether the rule needs more cases, even at the price of another time-out."""
        return rule in self._unmet or "TLE" not in rule.permitted or bool(rule.message)

    def _scope(self, name: str) -> str:
        return "" if self._ends_all else name.rpartition("/")[0]

    def _note(self, case: Case, result: CaseResult, limit_s: float) -> None:
        if result.transcript and self.parity and self._problem.interactive:
            digest = hashlib.sha256(printed(self._problem, result.transcript)).hexdigest()
            result = replace(result, output_sha256=digest)
        if self.kept.folder == "accepted":  # the others' outputs are compared, to check the hints
            result = replace(result, transcript=None)
        result = without_large_transcript(result, len(self._problem.cases)).without_traces()
        # A run just over the limit settles nothing: a larger case may show a wider margin.
        just_over = result.verdict is not Verdict.TLE and result.cpu_s > limit_s
        if just_over:
            result = CaseResult(result.name, Verdict.TLE, result.cpu_s, score=result.score and 0.0)
        with self._lock:
            self.results[result.name] = result
            if not just_over:
                self._settle(case, rule_verdict(result.verdict))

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


def with_fused_products(problem: Problem, program: Program, box: Sandbox) -> Program:
    """InputError if it is no whole Go program."""
    rewriter = Program("fuse.go", {"fuse.go": Path(__file__).with_name("fuse.go").read_bytes()})
    sources = {name: data for name, data in program.files.items() if name.endswith(".go")}
    with open_package_program(replace(problem, limits=Limits()), rewriter, box) as built:
        args = ("<go>/v1", "<tmp>/fused", *sources)
        outcome = built.run(args, files=sources, collect="fused", cwd="<case>")
    if not outcome.succeeded:
        raise InputError(excerpt(outcome.stderr))
    return replace(program, files={**program.files, **outcome.files})
