"""What judging a submission yields."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from checker.findings import Finding
from checker.goal import Goal
from checker.message import Message, Text
from checker.package.model import case_label
from checker.search.trace import Frame, Trace
from sokol_i18n import _


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RTE = "RTE"
    CE = "CE"
    JE = "JE"

    @property
    def exit_status(self) -> int:
        """What a command that ends with this verdict exits with."""
        return {Verdict.AC: 0, Verdict.JE: 3}.get(self, 1)


class JudgeError(Exception):
    """A package's own program misbehaved. It becomes the verdict JE."""

    @classmethod
    def saying(cls, template: str, **fields: object) -> Self:
        """With a message in every language. Mark `template` with `N_`."""
        return cls(Message.of(lambda: _(template).format(**fields).rstrip()))

    @property
    def message(self) -> Message:
        return Message.of(lambda: str(self))


@dataclass(frozen=True)
class Transcript:
    """All that a program and its validator wrote on one case."""

    output: bytes = b""
    errors: bytes = b""
    feedback: Mapping[str, bytes] = field(default_factory=dict)  # the validator's files
    exchange: bytes = b""  # in the format of an `.interaction` file

    @property
    def size(self) -> int:
        return sum(map(len, (self.output, self.errors, self.exchange, *self.feedback.values())))


@dataclass(frozen=True)
class CaseResult:
    """Its messages, `kind`, `transcript`, traces and frames are as secret as the case itself."""

    name: str
    verdict: Verdict
    cpu_s: float = 0.0
    wall_s: float = 0.0
    memory_mib: float = 0.0
    score: float | None = None  # on the package's own scale
    objective: float | None = None  # the raw cost or value, with its own sign; see `goal`
    baseline: float | None = None
    best: float | None = None  # the best known cost
    message: Text = ""  # for the student: the difference, the traceback, the validator's words
    judge_message: Text = ""  # the validator's judgemessage.txt
    output_sha256: str = ""
    transcript: Transcript | None = None
    trace: Trace | None = None
    seed: int = 0  # the --seed that it ran with
    starved: bool = False  # even when it was run again, a busy machine cut its time short
    # Equal for cases that failed alike, in any language: "cpu", "too_much_output", "KeyError …".
    kind: str = ""
    validator_trace: Trace | None = None  # what an interactive validator saw of the search
    frames: tuple[Frame, ...] = ()  # see frames.py
    frames_note: Text = ""  # why states were skipped
    goal: Goal = Goal.MIN
    is_open: bool = False

    @property
    def label(self) -> str:
        return case_label(self.name, self.is_open)

    @property
    def beats_best(self) -> bool:
        own, best = self.objective, self.best
        return own is not None and best is not None and self.goal.beats(own, best)

    @property
    def no_gain(self) -> bool:
        """Whether it is no better than the baseline, unless that is as good as the best known."""
        own, beats = self.objective, self.goal.beats
        if own is None or self.baseline is None or beats(own, self.baseline):
            return False
        return self.best is None or beats(self.best, own)

    def as_costs(self) -> Self:
        """The same result in numbers of which the lower is better. It is never shown or stored."""
        if self.goal is Goal.MIN:
            return self

        def cost(number: float | None) -> float | None:
            return None if number is None else self.goal.cost(number)

        frames = (
            replace(
                f, cost=cost(f.cost), claimed=cost(f.claimed), claimed_best=cost(f.claimed_best)
            )
            for f in self.frames
        )
        return replace(
            self,
            objective=cost(self.objective),
            baseline=cost(self.baseline),
            best=cost(self.best),
            trace=self.trace and self.trace.as_costs(),
            validator_trace=self.validator_trace and self.validator_trace.as_costs(),
            frames=tuple(frames),
            goal=Goal.MIN,
        )

    def without_traces(self) -> Self:
        """They are large, and so are the states of frames."""
        frames = tuple(replace(frame, state="", message="") for frame in self.frames)
        return replace(self, trace=None, validator_trace=None, frames=frames)


@dataclass(frozen=True)
class Result:
    problem: str
    submission: str
    language: str  # "Python 3.13"
    sandbox: str
    verdict: Verdict
    cases: tuple[CaseResult, ...] = ()  # those that ran, in name order
    skipped: int = 0  # cases that did not run
    score: float | None = None  # on the package's own scale; see points.py for a grade
    max_score: float | None = None
    group_scores: Mapping[str, float] = field(default_factory=dict)
    time_limit_s: float | None = None  # None if none is stated and none had to be derived
    message: Text = ""  # the compiler's words on CE, the cause on JE
    findings: tuple[Finding, ...] = ()  # what `checker.hints` has to say, the surest first
    time_advice: Text = ""  # the package's, if a case used up its processor time
