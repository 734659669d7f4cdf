"""Tries the rules on one case of each kind of failure. The first that finds something counts."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from checker.errors import InputError
from checker.findings import Finding
from checker.hints import edits, limits, messages, outputs
from checker.hints.evidence import CaseRun, Evidence
from checker.hints.known_mistakes import KnownMistakes
from checker.judge.failures import exception
from checker.judge.result import CaseResult, Verdict
from checker.package.model import Problem

MOST_KINDS = 4  # of failure that are looked into

Rule = Callable[[CaseRun], Iterable[Finding]]

# These leave nothing to explain, so the package's kept solutions need not run.
_BEFORE_KNOWN_MISTAKES: dict[Verdict, Sequence[Rule]] = {
    Verdict.WA: (
        messages.crash,  # of a thread
        outputs.unfilled,
        outputs.extra_text,
        outputs.extra_value,
        outputs.nothing_printed,
        outputs.rounded,
    ),
}
_AFTER_KNOWN_MISTAKES: dict[Verdict, Sequence[Rule]] = {
    Verdict.WA: (
        outputs.misspelt,
        outputs.misplaced,
        edits.files_for_streams,
        edits.fixes,
        edits.failed_scan,
        outputs.constant_error,
        outputs.same_everywhere,
        outputs.not_a_number,
    ),
    Verdict.RTE: (
        outputs.answered_first,
        edits.files_for_streams,
        edits.fixes,
        edits.failed_scan,
        messages.crash,
    ),
    Verdict.TLE: (
        limits.idle,
        limits.numba_compiles,
        limits.budget_too_long,
        limits.long_log,
        edits.files_for_streams,
        limits.slow_scan,
    ),
    Verdict.MLE: (edits.files_for_streams,),
    Verdict.OLE: (limits.flood,),
}
# A program can crash or print as it likes, and so spell a case's data out in the findings that it
# gets. These rules read nothing that it wrote, so they alone are tried on a case that is not shown.
_SAFE_ON_SECRET_CASES: Sequence[Rule] = (limits.idle, limits.slow_scan, limits.flood)


class FailureHints:
    def __init__(self, problem: Problem, kept_results: Mapping[str, Mapping[str, CaseResult]]):
        self._known = KnownMistakes(problem, kept_results)

    def findings(self, evidence: Evidence) -> Iterator[Finding]:
        if evidence.result.verdict is Verdict.CE:
            yield from messages.compile_error(evidence)
        if refused := messages.refused_library(evidence):
            yield refused
            return
        yield from messages.refused_in_source(evidence)
        runs = _one_of_each_kind(evidence)
        plain = {run: _first(_BEFORE_KNOWN_MISTAKES, run) for run in runs}
        known: dict[Verdict, str] = {}
        with suppress(InputError, TimeoutError):  # of the kept solutions
            known = self._known.find(evidence, {run.own.verdict for run in runs if not plain[run]})
        yield from (Finding("known_mistake", {"text": text}) for text in known.values())
        for run in runs:
            # The package's words for a mistake are more exact than Sokol's own.
            if run.own.verdict not in known:
                found = plain[run] or _first(_AFTER_KNOWN_MISTAKES, run)
                yield from found or self._by_complaint(run)

    def _by_complaint(self, run: CaseRun) -> Iterator[Finding]:
        with suppress(InputError, TimeoutError):
            texts = (
                self._known.find_by_complaint(run.evidence) if run.own.verdict is Verdict.WA else []
            )
            yield from (Finding("known_mistake", {"text": text}) for text in texts)


def _first(rules: Mapping[Verdict, Sequence[Rule]], run: CaseRun) -> list[Finding]:
    for rule in rules.get(run.own.verdict, ()):
        if (run.shown or rule in _SAFE_ON_SECRET_CASES) and (found := list(rule(run))):
            return found
    return []


def _one_of_each_kind(evidence: Evidence) -> list[CaseRun]:
    """For each verdict and exception, the best case to learn from."""
    kinds: dict[tuple[Verdict, str], CaseRun] = {}
    for run in sorted(evidence.failed, key=lambda run: (not run.shown, not run.own.transcript)):
        if run.shown or all(verdict is not run.own.verdict for verdict, _name in kinds):
            kinds.setdefault((run.own.verdict, exception(run.own) if run.shown else ""), run)
    return list(kinds.values())[:MOST_KINDS]
