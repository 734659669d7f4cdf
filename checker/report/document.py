"""The feedback document: all that one audience may know of a result, in one language.

`feedback.py` builds it. The terminal, JSON, HTML and the server's API only render it, so what it
leaves out cannot reach the reader. Its field names are the keys of `--json` and of the API.
"""

from pydantic import BaseModel, ConfigDict, Field, field_serializer

from checker.goal import Goal
from checker.judge.result import Verdict
from checker.package.model import case_label


def _plain(number: float | None) -> int | float | None:
    return int(number) if number is not None and number == int(number) else number


class _Part(BaseModel):
    model_config = ConfigDict(defer_build=True)  # commands that show no result pay nothing


class FrameView(_Part):
    step: float
    cost: float | None  # the judge's; None for an invalid state
    claimed: float | None  # the program's

    @field_serializer("step", "cost", "claimed")
    def _whole_numbers_as_integers(self, number: float | None) -> int | float | None:
        return _plain(number)


class CaseView(_Part):
    name: str
    verdict: Verdict
    sample: bool = False
    open: bool = False  # shown in full to everyone, and carries no share of the score
    withheld: bool = False  # the reader may not see its data, messages, time or memory
    score: float | None = None
    max_score: float | None = None
    objective: float | None = None  # the raw cost, or under `goal: max` the value
    goal: Goal = Field(default=Goal.MIN, exclude_if=lambda goal: goal is Goal.MIN)
    baseline: float | None = None
    best: float | None = None  # the best known cost
    no_gain: bool = False  # the answer is valid, but no better than the baseline
    beats_best: bool = False
    # In `check`: of the cost, or else of the score, from the student's last run and their best.
    change_from_last: float | None = None
    change_from_best: float | None = None
    cpu_s: float | None = None
    wall_s: float | None = None
    memory_mib: float | None = None
    message: str = ""
    kind: int | None = None  # equal for failed cases that failed alike; None if withheld
    judge_message: str = ""  # the validator's words for staff
    hint: str = ""  # what the problem's author says to those who fail this case
    # Of a failed case that is short enough to read.
    input: str | None = None
    expected: str | None = None
    output: str | None = None
    frames: list[FrameView] = []  # the states that the search went through

    @property
    def label(self) -> str:
        return case_label(self.name, self.open)

    @field_serializer("objective", "baseline", "best")
    def _whole_costs_as_integers(self, cost: float | None) -> int | float | None:
        return _plain(cost)


class PictureView(_Part):
    id: int  # by which the caller finds the picture's bytes
    case: str
    chart: bool = False  # of the search's trace, rather than of its output
    replay: bool = False  # a chart that is no image, but data for the player


class FindingView(_Part):
    code: str  # the same in every language
    text: str
    case: str | None = Field(None, exclude_if=lambda case: case is None)
    line: int | None = Field(None, exclude_if=lambda line: line is None)  # in a notebook, of `cell`
    cell: int | None = Field(None, exclude_if=lambda cell: cell is None)


class Advice(_Part):
    lead: str = ""  # a few words that say what kind of advice follows
    text: str


class Feedback(_Part):
    problem: str
    title: str = ""
    submission: str = ""
    language: str = ""  # "Python 3.13"
    sandbox: str = ""
    verdict: Verdict | None = None  # None until the server has judged it
    no_points: bool = False  # accepted, yet it scores nothing
    score: float | None = None  # on the package's own scale
    max_score: float | None = None
    # In a `check` of some cases, or of a handout: the score on the cases that ran.
    chosen_score: float | None = Field(default=None, exclude_if=lambda score: score is None)
    chosen_max_score: float | None = Field(default=None, exclude_if=lambda score: score is None)
    group_scores: dict[str, float] = {}
    points: float | None = None  # out of 100, after the late penalty; None is "no grade"
    late_penalty: int = 0  # in percent
    last_score: float | None = None  # in `check`, from the student's history
    own_best_score: float | None = None
    standing: str = ""  # the score in words, against the baseline and well-known methods
    time_limit_s: float | None = None
    memory_limit_mib: int | None = None
    time_used: int | None = None  # the slowest case's share of the limit, in percent, rounded up
    message: str = ""  # the compiler's words, or the cause of a judge error
    findings: list[FindingView] = []
    hints: list[str] = []  # their texts
    time_advice: str = ""
    advice: list[Advice] = []  # findings and time advice, as a page or a terminal shows them
    notes: list[str] = []  # what else the reader must know, such as that cases were not run
    case_count: int = 0
    skipped: int = 0
    cases: list[CaseView] = []
    pictures: list[PictureView] = []
