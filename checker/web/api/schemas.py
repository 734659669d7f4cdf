"""What the API sends. Both ends import this, so it needs no Django."""

from datetime import datetime

from pydantic import BaseModel

from checker.report.document import Feedback


class Refusal(BaseModel):
    detail: str


class CourseView(BaseModel):
    name: str  # the short one, as in addresses
    title: str
    role: str
    time_zone: str
    archived: bool


class ProblemView(BaseModel):
    name: str
    course: str
    title: str
    extensions: list[str]
    deadline: datetime | None
    points: float | None


class SubmissionView(Feedback):
    id: int
    course: str = ""
    filename: str
    created: datetime
    state: str = "done"  # or "waiting", "running"
    ahead: int = 0  # jobs before it in the queue

    @property
    def poll_s(self) -> float:
        """Those far back in the queue ask less often."""
        return min(15.0, 0.5 + self.ahead / 2)


class AssignmentView(BaseModel):
    id: int
    title: str
    weights: dict[str, float]  # by the problem's name


class GradeView(BaseModel):
    points: float
    late_penalty: int
    submission: int | None


class GradebookRow(BaseModel):
    login: str
    name: str
    email: str
    groups: list[str]
    active: bool
    problems: dict[str, GradeView | None]
    assignments: dict[int, float | None]  # by id
    total: float


class GradebookView(BaseModel):
    course: str
    assignments: list[AssignmentView]
    students: list[GradebookRow]
