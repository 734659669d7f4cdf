"""What the API sends. Both ends import this, so it needs no Django."""

from datetime import datetime

from pydantic import BaseModel

from checker.judge.result import Verdict


class Refusal(BaseModel):
    detail: str


class ProblemView(BaseModel):
    name: str
    title: str
    extensions: list[str]
    deadline: datetime | None
    points: float | None


class CaseView(BaseModel):
    name: str
    verdict: Verdict
    score: float | None = None
    objective: float | None = None
    best: float | None = None
    cpu_s: float | None = None
    memory_mib: float | None = None
    message: str = ""
    judge_message: str = ""


class PictureView(BaseModel):
    id: int
    case: str


class SubmissionView(BaseModel):
    id: int
    problem: str
    filename: str
    created: datetime
    state: str = "done"  # or "waiting", "running"
    ahead: int = 0  # jobs before it in the queue
    case_count: int = 0
    verdict: Verdict | None = None
    language: str = ""
    score: float | None = None
    points: float | None = None  # after the late penalty
    late_penalty: int = 0  # percent, once it is done
    time_used: int | None = None  # the slowest case's share of the limit, in percent, rounded up
    message: str = ""
    hints: list[str] = []
    time_advice: str = ""
    cases: list[CaseView] = []
    pictures: list[PictureView] = []

    @property
    def poll_s(self) -> float:
        """Those far back in the queue ask less often."""
        return min(15.0, 0.5 + self.ahead / 2)
