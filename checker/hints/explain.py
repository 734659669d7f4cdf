"""Adds hints to a result."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from checker.errors import InputError
from checker.findings import Finding
from checker.judge.result import Result, Verdict
from checker.message import Message
from checker.package.model import Problem, Program
from sandbox.errors import SandboxError
from sandbox.pool import Sandbox
from sokol_i18n import _

if TYPE_CHECKING:
    from checker.hints.code import Code
    from checker.hints.known_mistakes import KnownMistakes

PATIENCE_S = 15.0
# A package or a sandbox may fail, and a program may be absurdly nested or print absurd numbers.
_TROUBLE = (InputError, SandboxError, RecursionError, ArithmeticError)


class Hints:
    """Make one for a problem and keep it: it runs each kept solution on a case at most once.

    Safe to share between threads and between sandboxes of one kind. The rules are imported only
    when a result needs them, so an accepted program pays nothing.
    """

    def __init__(self, problem: Problem, patience_s: float = PATIENCE_S) -> None:
        """`patience_s` bounds the time that kept solutions run for on one submission."""
        self._problem, self._patience_s = problem, patience_s
        self._lock = threading.Lock()
        self._known: KnownMistakes | None = None

    def explain(
        self, result: Result, program: Program, box: Sandbox, *, use_secret_cases: bool = False
    ) -> Result:
        """The result, as it was judged, with `hints`, `advice` and `time_advice`.

        Without `use_secret_cases`, a student may see them all. Trouble here costs only the hints.
        """
        solved = result.verdict is Verdict.AC and not self._problem.scoring
        if solved or result.verdict is Verdict.JE:
            return result
        from checker.hints.code import Code
        from checker.hints.diagnosis import diagnose

        with suppress(*_TROUBLE):
            code = Code(program)
            if result.verdict is Verdict.CE or {c.verdict for c in result.cases} != {Verdict.AC}:
                result = self._explain_failures(result, code, box, use_secret_cases)
            found = [*_slips(result, code), *diagnose(self._problem, result, use_secret_cases)]
            result = replace(result, findings=(*result.findings, *_findings(found)))
        return result

    def _explain_failures(
        self, result: Result, code: "Code", box: Sandbox, use_secret_cases: bool
    ) -> Result:
        from checker.hints.common_mistakes import common_mistakes, is_idle

        common = list(common_mistakes(self._problem, result, code, box, use_secret_cases))
        unexplained = {case.verdict for case in result.cases} & {Verdict.WA, Verdict.RTE}
        unexplained -= {each.verdict for each in common if each.conclusive}
        known: dict[Verdict, str] = {}
        if unexplained:
            with suppress(*_TROUBLE, TimeoutError):
                known = self._known_mistakes().find(result, unexplained, box, self._patience_s)
        # Advice on speed would mislead a program that sat idle.
        slow = any(c.verdict is Verdict.TLE and not is_idle(c, result) for c in result.cases)
        return replace(
            result,
            findings=(
                *(Finding("known_mistake", {"text": t}) for t in dict.fromkeys(known.values())),
                *_findings(each.text for each in common if each.verdict not in known),
            ),
            time_advice=Message(self._problem.settings.time_advice) if slow else "",
        )

    def _known_mistakes(self) -> "KnownMistakes":
        from checker.hints.known_mistakes import KnownMistakes

        with self._lock:
            self._known = self._known or KnownMistakes(self._problem)
            return self._known


def _findings(texts: Iterable[str]) -> list[Finding]:
    return [Finding("earlier_hint", {"text": text}) for text in dict.fromkeys(texts)]


def _slips(result: Result, code: "Code") -> list[str]:
    """Those that the advice so far does not name, unless there is nothing left to gain."""
    from checker.hints.slips_in_code import slips

    beaten = any(case.objective != case.best for case in result.cases)
    if result.verdict is Verdict.CE or (result.verdict is Verdict.AC and not beaten):
        return []
    causes = {cause.text: cause for cause in reversed(list(slips(code)))}
    named = " ".join(each.text for each in result.findings)
    return [c.message(code) for t, c in causes.items() if _(t) not in named]
