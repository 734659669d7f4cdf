"""Sorts failed cases into kinds, so that the terminal and the page show one of each in full."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from checker.judge.result import Verdict
from checker.report.document import CaseView

MOST_KINDS = 4  # for each verdict


@dataclass(frozen=True)
class FailureKind:
    first: CaseView | None  # None for the cases that are left over after MOST_KINDS
    rest: Sequence[CaseView]


def failure_kinds(cases: Sequence[CaseView]) -> Iterator[FailureKind]:
    by_verdict: dict[Verdict, dict[tuple[int | None, str], list[CaseView]]] = {}
    for case in cases:
        if case.verdict is not Verdict.AC:
            kind = case.kind, case.hint
            by_verdict.setdefault(case.verdict, {}).setdefault(kind, []).append(case)
    for kinds in by_verdict.values():
        groups = list(kinds.values())
        yield from (FailureKind(first, rest) for first, *rest in groups[:MOST_KINDS])
        if others := [case for group in groups[MOST_KINDS:] for case in group]:
            yield FailureKind(None, others)
