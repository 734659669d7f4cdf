"""Sorts failed cases into kinds, so that the terminal and the page show one of each in full."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from checker.judge.result import Verdict
from checker.report.document import CaseView
from sokol_i18n import in_language

MOST_KINDS = 4  # for each verdict
# Numbers and quotations, but for the number of a traceback's line.
_PARTICULARS = re.compile(r"""\(off by.*|(?<!", line )(?<!\.go:)-?\b\d[\d.,e+-]*%?|'[^'\n]*'""")


@dataclass(frozen=True)
class FailureKind:
    first: CaseView | None  # None for the cases that are left over after MOST_KINDS
    rest: Sequence[CaseView]


def pattern_of(message: str) -> str:
    """Equal for messages that differ only in numbers and quotations, whoever is reading."""
    with in_language("en"):
        return _PARTICULARS.sub("", str(message))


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
