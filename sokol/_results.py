"""What the functions return. A notebook draws each of these when it is a cell's last line."""

from base64 import b64decode
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any, Literal

VerdictCode = Literal["AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE"]
Value = float | str | bool  # of a program's setting

# A picture's size depends on the frame's, so the page is measured in a tall frame.
_FIT = (
    "this.style.height = '2000px'; "
    "this.style.height = this.contentDocument.documentElement.offsetHeight + 20 + 'px'"
)
# A page with a replay runs a script, so it is kept from the notebook's origin and tells its height.
# Jupyter folds an output of more than about 1600 pixels into a box too small for the player.
_ASK_HEIGHT = (
    "window.addEventListener('message', event => { if (event.source === this.contentWindow) "
    "this.style.height = Math.min(Number(event.data) + 20, 1200) + 'px' }); "
    "this.contentWindow.postMessage('height', '*')"
)


@dataclass(frozen=True, kw_only=True)
class _Report:
    data: dict[str, Any] = field(repr=False)  # all that the command's --json gives
    html: str = field(repr=False)  # the page that its --report writes; empty with draw=False

    def _repr_html_(self) -> str | None:
        """A frame keeps the page's styles and the notebook's apart."""
        if not self.html:
            return None
        plays = "<sokol-replay" in self.html
        allowed, fit = ("allow-scripts", _ASK_HEIGHT) if plays else ("allow-same-origin", _FIT)
        return (
            f'<iframe sandbox="{allowed}" onload="{escape(fit)}" width="100%" height="600" '
            f'style="border: 0" srcdoc="{escape(self.html)}"></iframe>'
        )


@dataclass(frozen=True)
class Frame:
    step: float
    cost: float | None  # the judge's; None for an invalid state
    claimed: float | None  # the program's
    state: str = field(repr=False)  # as an output, which `evaluate` can draw


@dataclass(frozen=True)
class Trace:
    """The search on one case."""

    case: str
    seed: int
    # Each key's values, None where a line lacked it. `pandas.DataFrame` takes this as it is.
    columns: dict[str, list[float | None]] = field(repr=False)
    frames: list[Frame] = field(repr=False)


@dataclass(frozen=True)
class CheckedCase:
    name: str
    verdict: VerdictCode
    score: float | None
    cost: float | None  # lower is better; under `goal: max` it is the value, and higher is
    baseline: float | None
    best: float | None  # the best known cost
    cpu_s: float | None
    message: str
    trace: dict[str, list[float | None]] = field(repr=False)  # as `Trace.columns`
    frames: list[Frame] = field(repr=False)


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
    chosen_score: float | None = None  # with `cases`, the score on those alone


@dataclass(frozen=True)
class ProgramScore:
    name: str
    mean: float
    low: float | None  # the mean's 95% interval
    high: float | None
    values: dict[str, Value]  # of the names in `set`
    scores: list[float] = field(repr=False)  # one for each seed
    traces: list[Trace] = field(repr=False)  # of the first seed


@dataclass(frozen=True)
class CompareResult(_Report):
    programs: list[ProgramScore]
    winner: str | None  # None if it is too close to call


@dataclass(frozen=True)
class TuneResult(_Report):
    improved: bool  # by more than luck
    best: dict[str, Value]  # the original values, unless it has improved
    original: dict[str, Value] = field(repr=False)
    before: float
    after: float
    worth: dict[str, float | None]  # of each change, in points
    traces: dict[str, list[Trace]] = field(repr=False)  # "before", and "after" if it has improved


@dataclass(frozen=True)
class Evaluation:
    valid: bool
    cost: float | None
    baseline: float | None
    best: float | None
    message: str  # why it is not valid, or the validator's remark
    _draw: Callable[[], dict[str, Any]] = field(repr=False, compare=False)

    @cached_property
    def _drawing(self) -> dict[str, Any]:
        """It takes far longer than the cost, so it is made only when it is asked for."""
        return self._draw()

    @property
    def picture(self) -> bytes | None:
        """The first one, as an SVG, PNG or JPEG file."""
        return b64decode(encoded) if (encoded := self._drawing["picture"]) else None

    @property
    def html(self) -> str:
        return str(self._drawing["html"])

    def _repr_html_(self) -> str:
        return self.html
