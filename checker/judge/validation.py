"""Decides whether an output is right: by the default comparison or the package's validator."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from checker.judge.compare import compare
from checker.judge.failures import LONGEST_KIND, excerpt, how_it_ended
from checker.judge.package_program import PackageProgram
from checker.judge.result import JudgeError
from checker.message import Message
from checker.package.comparison import number
from checker.package.model import Case
from checker.search.trace import Trace, read_trace, without_trace
from sandbox.records import Files, Outcome, Run
from sandbox.slot import Slot
from sokol_i18n import N_, _

ACCEPTED, REJECTED = 42, 43
EXCHANGE = ".exchange"  # the feedback file in which relay.py records an interactive exchange
_PATHS = ("<case>/input", "<case>/answer", "<tmp>/feedback/")
TESTLIB_SCRIPTS = """build:
    #!/bin/sh
    g++ -O2 -o checker *.cpp
run:
    #!/bin/sh
    cat > "$3/output"
    "$(dirname "$0")/checker" "$1" "$3/output" "$2" "$3/judgemessage.txt"
    case $? in
    0) exit 42 ;;
    7) head -n 1 "$3/judgemessage.txt" | cut -d ' ' -f 1 > "$3/score.txt"; exit 42 ;;
    1|2|4|8) exit 43 ;;
    esac
    exit 1"""


@dataclass(frozen=True)
class Validation:
    """What a validator, or the default comparison, made of one output."""

    accepted: bool
    message: str = ""
    feedback: Files = field(default_factory=dict)
    kind: str = ""  # of the rejection, as in CaseResult
    trace: Trace | None = None  # from the validator's error stream

    def text(self, name: str) -> str:
        return excerpt(self.feedback.get(name, b""))

    @property
    def judge_message(self) -> Message:
        """One that only repeats the student's message has that one's translations."""
        own, students = _versions(self.feedback, "judge"), _versions(self.feedback, "team")
        return Message(students | own if own and own.get("en") == students.get("en") else own)

    def raw_score(self) -> float | None:
        return number(self.feedback.get("score.txt", b"").strip())

    def objective(self) -> tuple[float | None, float | None, float | None]:
        """The cost, the baseline and the best known, where the validator gives them."""
        if not self.accepted or "objective.txt" not in self.feedback:
            return None, None, None
        try:
            cost, baseline, best = map(float, self.feedback["objective.txt"].split())
        except ValueError:
            cost = baseline = best = math.nan
        if not math.isfinite(cost + baseline + best):
            raise JudgeError.saying(
                N_("objective.txt must hold three numbers: cost, baseline and best known")
            )
        return cost, baseline, best


def run_on_case(
    called: PackageProgram,
    case: Case,
    args: tuple[str, ...],
    output: bytes,
    feedback: Files,
    submitted: Files,
    env: Mapping[str, str] | None = None,
) -> Outcome:
    """Call a validator or a visualiser as the format has it."""
    return called.run(
        (*_PATHS, *args),
        stdin=output,
        files=_case_files(case, submitted),
        scratch=_feedback_files(feedback),
        collect="feedback",
        cwd="<case>/submitted",
        env=env,
    )


def validate(
    validator: PackageProgram | None,
    case: Case,
    output: bytes,
    feedback: Files | None = None,
    submitted: Files | None = None,
) -> Validation:
    """Judge one output. `validator` is None for the default comparison."""
    args = case.output_validator_args
    if validator:
        return validation_of(
            validator, run_on_case(validator, case, args, output, feedback or {}, submitted or {})
        )
    difference = compare(output, case.read_answer(), args)
    return Validation(False, difference, kind=difference.kind) if difference else Validation(True)


def interactive_run(
    validator: PackageProgram,
    slot: Slot,
    case: Case,
    feedback: Files,
    submitted: Files,
    record: bool,
) -> Run:
    argv = (*validator.install(slot), *_PATHS, *case.output_validator_args)
    files = _case_files(case, submitted)
    if record:
        files["relay.py"] = Path(__file__).with_name("relay.py").read_bytes()
        argv = ("python3", "<case>/relay.py", f"<tmp>/feedback/{EXCHANGE}", *argv)
    return Run(
        argv,
        validator.limits,
        cwd="<case>/submitted",
        files=files,
        scratch=_feedback_files(feedback),
        collect="feedback",
        linked=True,
    )


def validation_of(validator: PackageProgram, outcome: Outcome) -> Validation:
    if outcome.stopped or outcome.status not in (ACCEPTED, REJECTED):
        raise JudgeError(Message.of(lambda: _validator_failure(validator, outcome)))
    versions = _versions(outcome.files, "team")
    # A validator gives only words. Its complaints are alike if they are without their numbers.
    words = filter(str.isalpha, versions[min(versions)].split() if versions else ())
    kind = "" if outcome.status == ACCEPTED else " ".join(["rejected", *words])[:LONGEST_KIND]
    trace = read_trace(outcome.stderr)
    return Validation(outcome.status == ACCEPTED, Message(versions), outcome.files, kind, trace)


def _versions(feedback: Files, reader: str) -> dict[str, str]:
    """By language: `teammessage.txt` is English, and `teammessage.ru.txt` Russian."""
    return {
        match[1] or "en": excerpt(text)
        for name, text in feedback.items()
        if (match := re.fullmatch(rf"{reader}message(?:\.([a-z]{{2,3}}))?\.txt", name))
    }


def _validator_failure(validator: PackageProgram, outcome: Outcome) -> str:
    lines = [
        _("the output validator {ending}, where 42 or 43 is due").format(
            ending=how_it_ended(outcome)
        ),
        excerpt(without_trace(outcome.stderr)),
    ]
    files = validator.program.files
    if "run" not in files and any(b"registerTestlibCmd" in data for data in files.values()):
        advice = _(
            "This is a testlib checker, which takes other arguments and exits with other statuses. "
            "Put these two files beside it; the points of quitp become the case's score."
        )
        lines += [advice, TESTLIB_SCRIPTS]
    return "\n".join(filter(None, lines))


def _case_files(case: Case, submitted: Files) -> dict[str, bytes]:
    files = {"input": case.read_input(), "answer": case.read_answer(), "submitted/": b""}
    return files | {f"submitted/{name}": data for name, data in submitted.items()}


def _feedback_files(feedback: Files) -> dict[str, bytes]:
    return {"feedback/": b""} | {f"feedback/{name}": data for name, data in feedback.items()}
