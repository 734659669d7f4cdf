"""What the functions return. A notebook draws each of these when it is a cell's last line."""

from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

VerdictCode = Literal["AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE"]

# A picture's size depends on the frame's, so the page is measured in a tall frame.
_FIT = (
    "this.style.height = '2000px'; "
    "this.style.height = this.contentDocument.documentElement.offsetHeight + 20 + 'px'"
)


@dataclass(frozen=True, kw_only=True)
class _Report:
    data: dict[str, Any] = field(repr=False)  # all that the command's --json gives
    html: str = field(repr=False)  # the page that its --report writes; empty with draw=False

    def _repr_html_(self) -> str | None:
        """A frame keeps the page's styles and the notebook's apart."""
        if not self.html:
            return None
        return (
            f'<iframe sandbox="allow-same-origin" onload="{_FIT}" width="100%" height="600" '
            f'style="border: 0" srcdoc="{escape(self.html)}"></iframe>'
        )


@dataclass(frozen=True)
class CheckedCase:
    name: str
    verdict: VerdictCode
    score: float | None
    cost: float | None  # lower is better
    baseline: float | None
    best: float | None  # the best known cost
    cpu_s: float | None
    message: str


@dataclass(frozen=True)
class Finding:
    code: str  # the same in every language
    text: str
    case: str | None = None
    line: int | None = None  # in a notebook, of `cell`
    cell: int | None = None


@dataclass(frozen=True)
class CheckResult(_Report):
    verdict: VerdictCode
    score: float | None  # None for an exact problem, or when no graded case ran
    cases: list[CheckedCase] = field(repr=False)
    hints: list[str]  # the findings' texts
    message: str  # the compiler's words, or the cause of a judge error
    findings: list[Finding] = field(repr=False)


@dataclass(frozen=True)
class ProgramScore:
    name: str
    mean: float
    low: float | None  # the mean's 95% interval
    high: float | None


@dataclass(frozen=True)
class CompareResult(_Report):
    programs: list[ProgramScore]
    winner: str | None  # None if it is too close to call


@dataclass(frozen=True)
class Evaluation:
    valid: bool
    cost: float | None
    baseline: float | None
    best: float | None
    message: str  # why it is not valid, or the validator's remark
    picture: bytes | None = field(repr=False)  # the first one, as an SVG, PNG or JPEG file
    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        return self.html
