"""What verifying a package yields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from checker.judge.result import CaseResult

Severity = Literal["fault", "warning", "skipped"]


@dataclass(frozen=True)
class Finding:
    file: str  # within the package; empty if the message names it
    message: str
    severity: Severity = "fault"

    def __str__(self) -> str:
        return f"{self.file}: {self.message}" if self.file else self.message


@dataclass(frozen=True)
class Check:
    name: str  # "inputs are valid"
    findings: tuple[Finding, ...] = ()

    def of(self, severity: Severity) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == severity]


@dataclass(frozen=True)
class SubmissionRow:
    """One kept submission's results."""

    name: str  # "accepted/reference.py"
    results: Mapping[str, CaseResult] = field(default_factory=dict)  # of the cases that ran
    score: float | None = None
    max_score: float | None = None
    as_expected: bool = True

    @property
    def points(self) -> float | None:
        """The score out of 100, where the package states a maximum."""
        return (
            100 * self.score / self.max_score if self.score is not None and self.max_score else None
        )


@dataclass(frozen=True)
class Verification:
    problem: str
    sandbox: str
    checks: tuple[Check, ...]
    cases: tuple[str, ...] = ()
    rows: tuple[SubmissionRow, ...] = ()
    time_limit_s: float | None = None
    derived: bool = False  # the package states no time limit
    seconds: float = 0.0

    def of(self, severity: Severity) -> list[Finding]:
        return [finding for check in self.checks for finding in check.of(severity)]

    @property
    def passed(self) -> bool:
        return not self.of("fault")
