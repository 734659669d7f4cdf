"""Sorts failed cases into kinds, so that the terminal and the page show one of each in full."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from checker.judge.result import Verdict
from checker.report.document import CaseView

MOST_KINDS = 4  # for each verdict
# Numbers and quotations, but for the number of a traceback's line.
_PARTICULARS = re.compile(
    r"""\((off by|отклонение).*|(?<!", line )(?<!\.go:)-?\b\d[\d.,e+-]*%?|'[^'\n]*'"""
)


@dataclass(frozen=True)
class FailureKind:
    first: CaseView | None  # None for the cases that are left over after MOST_KINDS
    rest: Sequence[CaseView]


def failure_kinds(cases: Sequence[CaseView]) -> Iterator[FailureKind]:
    """Failures are of one kind if their messages differ only in numbers and quotations."""
    by_verdict: dict[Verdict, dict[tuple[str, str], list[CaseView]]] = {}
    for case in cases:
        if case.verdict is not Verdict.AC:
            kind = _PARTICULARS.sub("", case.message), case.hint
            by_verdict.setdefault(case.verdict, {}).setdefault(kind, []).append(case)
    for kinds in by_verdict.values():
        groups = list(kinds.values())
        yield from (FailureKind(first, rest) for first, *rest in groups[:MOST_KINDS])
        if others := [case for group in groups[MOST_KINDS:] for case in group]:
            yield FailureKind(None, others)
