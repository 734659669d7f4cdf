"""Adds findings to a result."""

import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from checker.errors import InputError
from checker.findings import Finding
from checker.hints.evidence import Code, Evidence
from checker.hints.scores import score_findings
from checker.judge.frames import with_frames
from checker.judge.result import CaseResult, Result, Verdict
from checker.message import Message
from checker.package.model import Problem, Program
from sandbox.errors import SandboxError
from sandbox.pool import Sandbox

if TYPE_CHECKING:
    from checker.hints.failures import FailureHints

PATIENCE_S = 15.0
# A package or a sandbox may fail, and a program may be absurdly nested or print absurd numbers.
_TROUBLE = (InputError, SandboxError, RecursionError, ArithmeticError)
# With one of these, the package's advice on speed would lead the wrong way.
_EXPLAIN_A_TIME_OUT = {"budget_too_long", "numba_compiles", "long_log", "uses_files"}


class Hints:
    """Make one for a problem and keep it: it runs each kept solution on a case at most once.

    Safe to share between threads and between sandboxes of one kind.
    """

    def __init__(
        self,
        problem: Problem,
        patience_s: float = PATIENCE_S,
        kept_results: Mapping[str, Mapping[str, CaseResult]] | None = None,
    ) -> None:
        """`patience_s` bounds the time that programs run for, to explain one result.

        `kept_results` are those of kept solutions that have run already, by solution and case.
        """
        self._problem, self._patience_s = problem, patience_s
        self._kept_results = kept_results or {}
        self._lock = threading.Lock()
        self._for_failures: FailureHints | None = None

    def explain(
        self,
        result: Result,
        program: Program,
        box: Sandbox,
        *,
        use_secret_cases: bool = False,
        tune_command: str = "",
    ) -> Result:
        """The result, as it was judged, with its `findings`, `time_advice` and cases' `frames`.

        Without `use_secret_cases`, a student may see them all. Trouble here costs only findings.
        """
        solved = result.verdict is Verdict.AC and not self._problem.scoring
        if solved or result.verdict is Verdict.JE:
            return result
        found: list[Finding] = []
        with suppress(*_TROUBLE):
            shown = [c.name for c in self._problem.cases if c.visible or use_secret_cases]
            framed = with_frames(self._problem, program, result.cases, box, shown)
            result = replace(result, cases=framed)
        with suppress(*_TROUBLE):
            deadline = time.monotonic() + self._patience_s
            evidence = Evidence(
                self._problem, result, Code(program), box, use_secret_cases, deadline, tune_command
            )
            if result.verdict is Verdict.CE or evidence.failed:
                found.extend(self._failure_hints().findings(evidence))
            found.extend(score_findings(evidence))
        first_of_each: dict[tuple[str, str], Finding] = {}
        for finding in found:
            if finding.case and (label := self._problem.label(finding.case)) != finding.case:
                finding = replace(finding, values={**finding.values, "case": label})
            first_of_each.setdefault(finding.kind, finding)
        slow = any(case.kind == "cpu" for case in result.cases)
        advise = slow and not _EXPLAIN_A_TIME_OUT.intersection(each.code for each in found)
        return replace(
            result,
            findings=tuple(first_of_each.values()),
            time_advice=Message(self._problem.settings.time_advice) if advise else "",
        )

    def _failure_hints(self) -> "FailureHints":
        # Most of the rules are for failures, and `check` must not load them for a valid program.
        from checker.hints.failures import FailureHints

        with self._lock:
            if not self._for_failures:
                self._for_failures = FailureHints(self._problem, self._kept_results)
            return self._for_failures
