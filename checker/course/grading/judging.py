"""Judges students' programs, each in a container that no other program has used."""

import json
import math
import threading
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from pydantic import ConfigDict, TypeAdapter

from checker.course.grading.journal import Journal, digest_of
from checker.errors import InputError
from checker.hints.explain import Hints
from checker.judge.choose import try_on_samples
from checker.judge.judge import judge_cases, open_program
from checker.judge.pictures import Picture, pictures
from checker.judge.points import Scale, find_scale
from checker.judge.result import CaseResult, Result, Verdict
from checker.package.model import Problem, Program
from checker.report.charts import trace_charts
from checker.report.feedback import Audience, shown_cases
from checker.submission.choose import Choice, SampleOutcome, choose
from checker.submission.notebook import shown_name
from checker.submission.source import lone_source, submission_source
from checker.submission.submitted import Submitted
from sandbox.errors import SandboxError
from sandbox.pool import Sandbox

ATTEMPTS = 2
MOST_KEPT_DRAWINGS = 32
# Equal files are judged once, under this name, because a file's own name may be a student's.
_STAND_IN = "sokol-student-file"
_BASE64 = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
_JUDGED = TypeAdapter(tuple[Result, tuple[Picture, ...]], config=_BASE64)
_TRIAL, _SCALE = TypeAdapter(SampleOutcome), TypeAdapter(Scale)

T = TypeVar("T")


@dataclass(frozen=True)
class Rules:
    partial: bool = False  # points for the share of secret cases passed
    reveal: bool = False  # feedback pages show secret cases too
    wanted: str = ""  # a glob that picks among a student's files
    starters: Collection[bytes] = ()  # the files that were handed out

    @property
    def audience(self) -> Audience:
        return Audience.STAFF if self.reveal else Audience.STUDENT


@dataclass(frozen=True)
class DistinctProgram:
    """One student's program, in a form that is equal for all who handed in the same."""

    key: str
    program: Program
    own_name: str = ""  # what stands behind _STAND_IN

    @classmethod
    def of(cls, problem: Problem, program: Program) -> Self:
        """Raises InputError if the problem does not take the program."""
        source, lone = submission_source(problem, program), lone_source(program)
        key = digest_of(source.language.code, source.entry, sorted(source.files.items()))
        if not lone or (lone in source.files and problem.included):
            return cls(key, program)
        name = _STAND_IN + source.language.extensions[0]
        files = {name if own == lone else own: data for own, data in program.files.items()}
        return cls(key, Program(name, files, source.language.code, name), shown_name(lone))

    def read(self, stored: bytes) -> tuple[Result, tuple[Picture, ...]]:
        """What `ClassJudge.judge` gave for this key, with this student's name for the file."""
        if self.own_name:
            own = json.dumps(self.own_name)[1:-1].encode()
            stored = stored.replace(self.program.name.encode(), own)
        return _JUDGED.validate_json(stored)


class ClassJudge:
    """Safe to share between threads. Raises SandboxError only if the sandbox itself is down."""

    def __init__(self, problem: Problem, box: Sandbox, rules: Rules, journal: Journal) -> None:
        assert not box.reuse, "one student's program could leave something for the next"
        self._problem, self._box, self._rules, self._journal = problem, box, rules, journal
        self._hints = Hints(problem, patience_s=math.inf)
        self._drawn: dict[str, tuple[Picture, ...]] = {}
        self._charting = threading.Lock()

    def scale(self) -> Scale:
        """Finding it may run the package's own searches, so it is kept for the next run."""
        return self._remembered("scale", _SCALE, lambda: find_scale(self._problem, self._box))

    def choose(self, submitted: Submitted) -> Choice:
        wanted, starters = self._rules.wanted, self._rules.starters
        return choose(submitted, self._problem, self._try, wanted=wanted, starters=starters)

    def judge(self, task: DistinctProgram, jobs: int) -> bytes:
        """The result with its hints and pictures, for `Task.read`. It goes into the journal too."""
        problem, program, box, rules = self._problem, task.program, self._box, self._rules
        result = self._result(program, jobs)
        result = self._hints.explain(result, program, box, use_secret_cases=rules.reveal)
        shown = shown_cases(problem, result, rules.audience)
        drawn = self._pictures(program, shown)
        with self._charting:  # matplotlib is not safe to use from several threads
            drawn = (*trace_charts({"": shown}, most=1), *drawn)
        names = {case.name for case in shown}
        cases = (
            case if case.name in names else replace(case, transcript=None, trace=None)
            for case in result.cases
        )
        stored = _JUDGED.dump_json((replace(result, cases=tuple(cases)), drawn))
        if result.verdict is not Verdict.JE and not any(case.starved for case in result.cases):
            self._journal.put(task.key, stored)
        return stored

    def _pictures(self, program: Program, cases: Sequence[CaseResult]) -> tuple[Picture, ...]:
        """Equal outputs, as most right ones are, are drawn once.

        Those pictures go to several students, so the visualiser is not given anyone's source.
        One that draws nothing without it is run again with it.
        """
        outputs = [(c.name, c.verdict, c.transcript) for c in cases if c.transcript]
        key = digest_of(
            [(name, verdict, own.output, own.feedback) for name, verdict, own in outputs]
        )
        if not (drawn := self._drawn.get(key)):
            drawn = pictures(self._problem, Program("", {}), cases, self._box)
            if len(self._drawn) < MOST_KEPT_DRAWINGS:
                self._drawn[key] = drawn
        return drawn or pictures(self._problem, program, cases, self._box)

    def _try(self, program: Program) -> SampleOutcome:
        key = digest_of("on the samples", program)
        return self._remembered(
            key, _TRIAL, lambda: try_on_samples(self._problem, self._box, program)
        )

    def _remembered(self, key: str, form: TypeAdapter[T], find: Callable[[], T]) -> T:
        if not (stored := self._journal.get(key)):
            self._journal.put(key, stored := form.dump_json(find()))
        return form.validate_json(stored)

    def _result(self, program: Program, jobs: int) -> Result:
        failed = Result(self._problem.name, program.name, "", self._box.name, Verdict.JE)
        for _attempt in range(ATTEMPTS):
            try:
                with open_program(self._problem, program, self._box, jobs=jobs) as built:
                    return judge_cases(built, give_up=not self._rules.partial)
            except InputError as error:
                return replace(failed, message=str(error))
            except SandboxError as error:
                failed = replace(failed, message=str(error))
                with self._box.slot() as slot:
                    slot.wait()  # raises if the fault is not this one run's
        return failed
