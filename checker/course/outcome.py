"""The one way from a hand-in to its result, points and pictures, or to why it has no grade.

`sokol grade`, the server's submissions, trials and previews, and the final test all call
`judge_handin`. They differ only in where they keep what it returns.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from pydantic import TypeAdapter

from checker.course.exports.handins import HandIn, Trouble
from checker.course.grading.journal import digest_of
from checker.errors import InputError
from checker.hints.explain import Hints
from checker.judge.choose import try_on_samples
from checker.judge.judge import BuiltProgram, judge_cases, open_program
from checker.judge.pictures import Picture, pictures
from checker.judge.points import FULL, Scale, points
from checker.judge.rescoring import rescored
from checker.judge.result import CaseResult, Result, Transcript, Verdict
from checker.message import Message
from checker.package.model import Case, Problem, Program
from checker.package.settings import ScoreRule
from checker.report.escape import visible
from checker.report.feedback import SHORT_BYTES, Audience, replayed_cases, shown_cases
from checker.report.replay import FOR_A_CLASS, Studio, replays
from checker.submission.choose import SampleOutcome, choose
from checker.submission.notebook import shown_name
from checker.submission.source import lone_source, submission_source
from sandbox.pool import Sandbox

MESSAGE_CHARACTERS = 8000
PICTURED_CASES = 4  # for a student, unless there are more open cases
MOST_KEPT_DRAWINGS = 32
# A lone file runs under this name, since its own may be a student's and equal files share a run.
NEUTRAL_STEM = "sokol-student-file"
WITH_SOURCE = "with-source-"  # begins the name of a picture that may show the program

_RESULT = TypeAdapter(Result)


@dataclass(frozen=True)
class Judging:
    """How one problem's hand-ins are judged. Safe to share between threads."""

    problem: Problem
    box: Sandbox
    hints: Hints | None = None  # None where only the points matter, so nothing is drawn either
    scale: Scale | None = None  # None for the one that the package declares
    best: Mapping[str, float] = field(default_factory=dict)  # costs that beat the package's
    cases: Sequence[Case] | None = None  # None for all
    every_case: bool = False  # go on after three time-outs, as partial points need
    audience: Audience = Audience.STUDENT
    chart: bool = True
    wanted: str = ""  # a glob that picks among a student's files
    starters: Collection[bytes] = ()  # the files that were handed out
    drawings: dict[str, tuple[Picture, ...]] = field(default_factory=dict)  # by what was printed


@dataclass(frozen=True)
class Outcome:
    """Of a hand-in. If nothing ran, its result has no language, and a message that says why."""

    result: Result
    points: float | None = None  # None is no grade: a person must settle it
    partial_points: float | None = None  # the same, if each case passed earns its share
    pictures: Sequence[Picture] = ()
    starved: bool = False  # a busy machine may have cost it points, so it has none: judge again


def judge_handin(
    judging: Judging,
    handin: HandIn,
    *,
    jobs: int | None = None,
    equal: Result | None = None,
    begun: Result | None = None,
    on_case: Callable[[CaseResult], None] | None = None,
    pause: Callable[[], bool] | None = None,
) -> Outcome:
    """Raises SandboxError if the sandbox fails, which says nothing about the hand-in.

    `equal` is an equal program's result that `is_reusable`. Then nothing is run or drawn.
    `pause` is asked after each case. If it stops the run, the result has `skipped` cases, and a
    later call goes on from it as `begun`.
    """
    problem, handin = judging.problem, with_program(judging, handin)
    if not handin.program:
        return _unjudged(problem, handin)
    result, drawn = equal, list[Picture]()
    if not result:
        program = _under_neutral_name(problem, handin.program)
        try:
            with open_program(problem, program, judging.box, jobs=jobs) as built:
                if pause:
                    result = _case_by_case(built, judging.cases or problem.cases, begun, pause)
                else:
                    give_up = not judging.every_case
                    result = judge_cases(built, judging.cases, give_up=give_up, on_case=on_case)
        except InputError as error:  # the program is one that the problem takes
            return judge_error(problem.name, handin.program.name, str(error))
        if judging.hints:
            reveal = judging.audience is not Audience.STUDENT
            result = judging.hints.explain(result, program, judging.box, use_secret_cases=reveal)
            drawn = _draw(judging, program, result)
        result = trimmed(problem, result, judging.audience)
    result = _renamed(result, handin.program.name)
    unread = bool(handin.submitted and handin.submitted.unread)
    return replace(scored(problem, result, judging.scale, judging.best, unread), pictures=drawn)


def with_program(
    judging: Judging, handin: HandIn, on_samples: Callable[[Program], SampleOutcome] | None = None
) -> HandIn:
    """The first step: with its program and entry point, or with the reason that it has none.

    An entry point that the hand-in names already is not chosen again.
    """
    problem, submitted = judging.problem, handin.submitted
    if handin.program or handin.trouble or not submitted:
        return handin
    on_samples = on_samples or partial(try_on_samples, problem, judging.box)
    choice = choose(
        submitted, problem, on_samples, wanted=judging.wanted, starters=judging.starters
    )
    note = Message.of(lambda: choice.note)
    if not choice.program:
        trouble = Trouble.DOUBLED if choice.rivals else Trouble.UNREADABLE
        return replace(handin, trouble=trouble).noting(note)
    program = replace(choice.program, language=handin.language or choice.program.language)
    try:
        submission_source(problem, program)
    except InputError as error:
        return replace(handin, trouble=Trouble.UNREADABLE).noting(str(error))
    submitted = replace(submitted, entry=choice.entry)
    return replace(
        handin, submitted=submitted, program=program, entry_note=handin.entry_note or note
    )


def scored(
    problem: Problem, result: Result, scale: Scale | None, best: Mapping[str, float], unread: bool
) -> Outcome:
    """The last step, and all that a rescore repeats. `unread`: a part could not be read."""
    if not result.language or result.verdict is Verdict.JE:
        return Outcome(result)
    # Costs are adopted only for a package that declares its rule or scores linearly.
    result = rescored(problem, result, best, problem.settings.score or ScoreRule())
    whole, by_case = (points(problem, result, scale, partial=rule) for rule in (False, True))
    starved = whole != FULL and any(_is_starved(problem, case) for case in result.cases)
    if starved:
        return Outcome(result, starved=True)
    if unread:  # the solution may be in what was not read, and a 0 must be the student's own
        whole, by_case = whole or None, by_case or None
    return Outcome(result, whole, by_case)


def judge_error(problem: str, program: str, cause: str) -> Outcome:
    """For a fault of the package or the machine. Students are not shown the cause."""
    message = Message.of(lambda: str(cause))
    return Outcome(Result(problem, shown_name(program), "", "", Verdict.JE, message=message))


def is_reusable(problem: Problem, result: Result) -> bool:
    """Whether it tells of the program alone, and of no accident."""
    ran = bool(result.language) and result.verdict is not Verdict.JE
    return ran and not any(_is_starved(problem, case) for case in result.cases)


def trimmed(problem: Problem, result: Result, audience: Audience) -> Result:
    """Without what no page shows: long messages and outputs, and traces, which are drawn."""
    shown = {case.name for case in shown_cases(problem, result, audience)}
    cases = tuple(_trimmed_case(case, case.name in shown) for case in result.cases)
    return replace(result, cases=cases, message=_short(result.message))


def readable(data: bytes, most: int) -> bytes:
    """The start of a program's output, as the UTF-8 that a stored result needs."""
    return data[:most].decode(errors="replace").encode()


def _unjudged(problem: Problem, handin: HandIn) -> Outcome:
    """It earns 0 only where it is sure that nothing was handed in."""
    is_nothing = handin.trouble in (Trouble.MISSING, Trouble.EMPTY) and not handin.in_doubt
    verdict = Verdict.JE if handin.trouble is Trouble.MACHINE else Verdict.CE
    name = shown_name(handin.submitted.name) if handin.submitted else ""
    message = Message.of(lambda: " ".join(map(str, handin.notes)))
    result = Result(problem.name, name, "", "", verdict, message=message)
    return Outcome(result, 0.0, 0.0) if is_nothing else Outcome(result)


def _is_starved(problem: Problem, case: CaseResult) -> bool:
    return case.starved and (problem.scoring or case.verdict is not Verdict.AC)


def _case_by_case(
    built: BuiltProgram, cases: Sequence[Case], begun: Result | None, pause: Callable[[], bool]
) -> Result:
    """Those that are left, or once all have run, those that were starved."""
    if built.compile_error:
        return built.result([])
    done = {case.name: case for case in begun.cases} if begun else {}
    if begun and not begun.skipped:
        done = {name: case for name, case in done.items() if not _is_starved(built.problem, case)}
    for case in [case for case in cases if case.name not in done]:
        done[case.name] = replace(built.run(case).without_traces(), transcript=None)
        if pause():
            break
    return built.result((done[c.name] for c in cases if c.name in done), len(cases) - len(done))


def _under_neutral_name(problem: Problem, program: Program) -> Program:
    source, lone = submission_source(problem, program), lone_source(program)
    if not lone or (lone in source.files and problem.included):  # other files use its name
        return program
    stem = shown_name(lone).rpartition(".")[0]
    name = NEUTRAL_STEM + lone.removeprefix(stem) if stem else NEUTRAL_STEM
    files = {name if own == lone else own: data for own, data in program.files.items()}
    return Program(shown_name(name), files, source.language.code, name)


def _renamed(result: Result, name: str) -> Result:
    """With this name for the file, in every text and every language."""
    if result.submission == name:
        return result
    old = re.compile(rf"(?<![\w/]){re.escape(result.submission)}(?!\w)")

    def rename(value: object) -> object:
        if isinstance(value, dict):
            return {key: rename(each) for key, each in value.items()}
        if isinstance(value, list):
            return [rename(each) for each in value]
        return old.sub(lambda _old: visible(name), value) if isinstance(value, str) else value

    return _RESULT.validate_python(rename(_RESULT.dump_python(result, mode="json")))


def _draw(judging: Judging, program: Program, result: Result) -> list[Picture]:
    """No case that the audience may not see is drawn, so none can be shown."""
    problem, box = judging.problem, judging.box
    cases = shown = shown_cases(problem, result, judging.audience)
    if judging.audience is Audience.STUDENT:
        is_open = {case.name for case in problem.open_cases}
        cases = [case for case in shown if case.name in is_open]
        others = [case for case in shown if case.name not in is_open]
        others.sort(key=lambda case: case.verdict is Verdict.AC)
        cases += others[: max(1, PICTURED_CASES - len(cases))]
    # Equal outputs, as most right ones are, are drawn once. Those pictures go to several students,
    # so the visualiser gets a source only if it draws nothing without one.
    key = digest_of(
        [(c.name, c.verdict, own.output, own.feedback) for c in cases if (own := c.transcript)]
    )
    if not (drawn := judging.drawings.get(key)):
        drawn = pictures(problem, Program("", {}), cases, box)
        if len(judging.drawings) < MOST_KEPT_DRAWINGS:
            judging.drawings[key] = drawn
    drawn = drawn or tuple(
        replace(p, name=WITH_SOURCE + p.name) for p in pictures(problem, program, cases, box)
    )
    if not judging.chart:
        return [*drawn]
    replayed = {"": replayed_cases(problem, result, judging.audience)}
    return [*replays(replayed, Studio(problem, box, program), FOR_A_CLASS), *drawn]


def _trimmed_case(case: CaseResult, shown: bool) -> CaseResult:
    transcript = None
    if shown and case.transcript and case.verdict is Verdict.WA:
        transcript = Transcript(readable(case.transcript.output, 2 * SHORT_BYTES))
    return replace(
        case.without_traces(),
        message=_short(case.message),
        frames_note=_short(case.frames_note),
        judge_message=_short(case.judge_message),
        transcript=transcript,
    )


def _short(message: str) -> str:
    return Message.of(lambda: visible(str(message)[:MESSAGE_CHARACTERS])) if message else ""
