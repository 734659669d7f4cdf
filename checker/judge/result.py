"""What judging a submission yields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RTE = "RTE"
    CE = "CE"
    JE = "JE"


class JudgeError(Exception):
    """A package's own program misbehaved. It becomes the verdict JE."""


@dataclass(frozen=True)
class Transcript:
    """All that a run left behind. A large one is kept only on request."""

    output: bytes = b""
    errors: bytes = b""
    feedback: Mapping[str, bytes] = field(default_factory=dict)  # the validator's files
    exchange: bytes = b""  # in the format of an `.interaction` file


@dataclass(frozen=True)
class CaseResult:
    name: str
    verdict: Verdict
    cpu_s: float = 0.0
    wall_s: float = 0.0
    memory_mib: float = 0.0
    score: float | None = None  # points
    objective: float | None = None  # the raw cost, lower is better
    baseline: float | None = None
    best: float | None = None  # the best known cost
    # Both may quote the case's data or the program's output, so both are as secret as the case.
    message: str = ""  # for the student: the difference, the traceback, the validator's words
    judge_message: str = ""  # the validator's judgemessage.txt
    output_sha256: str = ""
    transcript: Transcript | None = None


@dataclass(frozen=True)
class Result:
    problem: str
    submission: str
    language: str  # "Python 3.13"
    sandbox: str
    verdict: Verdict
    cases: tuple[CaseResult, ...] = ()  # those that ran, in name order
    skipped: int = 0  # cases that did not run
    score: float | None = None
    max_score: float | None = None
    group_scores: Mapping[str, float] = field(default_factory=dict)
    time_limit_s: float | None = None  # None if none is stated and none had to be derived
    message: str = ""  # the compiler's words on CE, the cause on JE
    hints: tuple[str, ...] = ()  # known mistakes that the outputs match
    time_advice: str = ""  # the package's, if a case used up its processor time
