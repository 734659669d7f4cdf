"""What the API sends. Both ends import this, so it needs no Django."""

import math
from datetime import datetime

from pydantic import BaseModel, Field

from checker.report.document import Feedback
from sokol_i18n import ngettext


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
    basis: str | None = None  # of the points, as in GradeView


class CommentView(BaseModel):
    file: str
    line: int  # 0 for a comment on the whole program
    text: str


class FileView(BaseModel):
    id: int
    path: str
    size: int


class SubmissionView(Feedback):
    id: int
    course: str = ""
    filename: str
    created: datetime
    files: list[FileView] = Field(default_factory=list)  # as they were sent
    left_out: list[str] = Field(default_factory=list)  # sentences on what was not kept or read
    state: str = "done"  # or "waiting", "running"
    ahead: int = 0  # jobs before it in the queue
    wait_s: int | None = None  # an estimate of the time until it is done
    # In a long queue it runs on the samples first. While more is due, `samples` may have a part.
    samples_due: bool = False
    samples: Feedback | None = None
    provisional: bool = False  # the grade will come from a final test, not from these points
    void_reason: str | None = None
    comments: list[CommentView] = Field(default_factory=list)

    @property
    def poll_s(self) -> float:
        """Those far back in the queue ask less often."""
        longest_s = 1.0 if self.samples_due else min(60.0, max(15.0, (self.wait_s or 0) / 20))
        return min(longest_s, 0.25 + self.ahead / 2)


class AssignmentView(BaseModel):
    id: int
    title: str
    weights: dict[str, float]  # by the name of the problem, or of the column marked by hand


class GradeView(BaseModel):
    points: float
    late_penalty: int
    submission: int | None
    basis: str  # "best", "provisional", "final", "void" or "by_hand"
    reason: str  # of a grade set by hand


class GradebookRow(BaseModel):
    login: str
    name: str
    email: str
    groups: list[str]
    active: bool
    problems: dict[str, GradeView | None]
    columns: dict[str, GradeView | None]  # marked by hand
    assignments: dict[int, float | None]  # by id
    total: float
    notes: list[str]  # the reasons for decisions, and the comments on code


class GradebookView(BaseModel):
    course: str
    assignments: list[AssignmentView]
    students: list[GradebookRow]


def wait_words(seconds: int) -> str:
    minutes = math.ceil(seconds / 60)
    return ngettext(
        "The whole result should come in about {n} minute.",
        "The whole result should come in about {n} minutes.",
        minutes,
    ).format(n=minutes)
