"""Grades a class: judges each different program once, and writes every student's page."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from pydantic import ConfigDict, TypeAdapter

from checker.course.exports.handins import HandIn, Trouble
from checker.course.grading.journal import (
    Journal,
    code_digest,
    digest_of,
    open_journal,
    package_digest,
)
from checker.course.grading.outputs import Outputs, Row, page_names
from checker.course.grading.typed import Typed, with_typed
from checker.course.outcome import (
    Judging,
    Outcome,
    is_reusable,
    judge_error,
    judge_handin,
    with_program,
)
from checker.course.similarity.same_results import costs_of
from checker.errors import InputError
from checker.findings import Finding
from checker.judge.choose import try_on_samples
from checker.judge.failures import exception
from checker.judge.pictures import Picture
from checker.judge.points import Scale, find_scale, format_points
from checker.judge.result import Result, Verdict
from checker.package.model import Program, clean
from checker.report.feedback import feedback
from checker.report.html import feedback_page, picture_views, render
from checker.report.save import save
from checker.report.words import verdict_words
from checker.submission.choose import SampleOutcome
from checker.submission.source import submission_source
from sandbox.errors import SandboxError
from sandbox.pool import in_parallel
from sokol_i18n import N_, _, language

ATTEMPTS = 2
_TROUBLES = {
    Trouble.MISSING: N_("missing"),
    Trouble.EMPTY: N_("empty"),
    Trouble.DOUBLED: N_("several programs"),
    Trouble.UNREADABLE: N_("unreadable"),
    Trouble.MACHINE: N_("judge error"),
}
_BASE64 = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
_RUN = TypeAdapter(tuple[Result, Sequence[Picture]], config=_BASE64)
_ON_SAMPLES, _SCALE = TypeAdapter(SampleOutcome), TypeAdapter(Scale)


@dataclass(frozen=True)
class HandInGrade:
    """What the CSV and the summary need of an outcome, which is too large to keep for a class."""

    handin: HandIn
    page: str  # its file's name
    verdict: Verdict | Trouble
    judged_points: float | None
    typed: Typed | None = None
    passed: int | None = None
    findings: tuple[Finding, ...] = ()
    failure: str = ""  # the first, in a few words that are alike for alike failures
    costs: Mapping[str, float] = field(default_factory=dict)  # by case, for finding copies
    resumed: bool = False

    @property
    def points(self) -> float | None:
        """None is no grade: a person must settle it."""
        return self.typed.score if self.typed else self.judged_points

    @property
    def hints(self) -> list[str]:
        return [finding.text for finding in self.findings]

    @property
    def changed_since_typed(self) -> bool:
        if self.typed and self.typed.handin:
            return self.typed.handin != self.handin.digest
        return bool(self.typed and self.typed.verdict not in ("", self.verdict))

    @property
    def row(self) -> Row:
        """For the record. A score that was typed for another hand-in stays marked so."""
        typed_for = None
        if self.typed:
            typed_for = (
                self.typed.handin or "unknown" if self.changed_since_typed else self.handin.digest
            )
        columns = {"score": self.points, "typed_for": typed_for}
        return Row.of(self.handin, self.page).model_copy(update=columns)

    @property
    def note(self) -> str:
        notes = [_("The score was typed by hand.")] if self.typed else []
        if self.changed_since_typed:
            notes.append(_("The hand-in has changed since."))
        if self.typed and self.judged_points is not None and not self.handin.trouble:
            score = format_points(self.judged_points)
            notes.append(_("The judge gives {score}.").format(score=score))
        return " ".join([*notes, *self.handin.all_notes])

    @property
    def is_good(self) -> bool:
        return self.verdict is Verdict.AC and bool(self.points)

    @property
    def words(self) -> str:
        if isinstance(self.verdict, Trouble):
            return _(_TROUBLES[self.verdict])
        if self.verdict is Verdict.AC and not self.is_good:
            return _("valid, but no points")
        return verdict_words(self.verdict)


def grade_class(
    judging: Judging,
    handins: Sequence[HandIn],
    typed: Sequence[Typed],
    out: Outputs,
    *,
    jobs: int,
    fresh: bool,
    on_grade: Callable[[HandInGrade], None],
) -> list[HandInGrade]:
    """Writes the pages. Unless `fresh`, what an earlier run judged is not judged again."""
    problem, box = judging.problem, judging.box
    assert not box.reuse, "one student's program could leave something for the next"
    rows = with_typed(handins, list(page_names(handins)), typed)
    pages, package = list(page_names([handin for handin, _typed in rows])), package_digest(problem)
    options = judging.every_case, judging.audience.name, language(), box.name, problem.libraries
    setting = digest_of(problem.name, problem.limits, package, code_digest(), options)
    grades: dict[int, HandInGrade] = {}
    lock, waiting = threading.Lock(), 0  # programs that have yet to start

    def judge_equals(key: str, numbers: Sequence[int]) -> None:
        """The hand-ins with one program. The first fair run serves the rest."""
        nonlocal waiting
        stored = journal.get(key)
        equal, drawn = _RUN.validate_json(stored) if stored else (None, ())
        if key in new:
            with lock:  # the next programs' containers start while this one runs
                box.warm(min(waiting, jobs + 1), pairs=problem.interactive)
                waiting -= 1
        for number in numbers:
            outcome = _outcome(judging, chosen[number], max(1, jobs // max(1, len(new))), equal)
            if equal:
                outcome = replace(outcome, pictures=drawn)
            elif is_reusable(problem, outcome.result):
                equal, drawn = outcome.result, outcome.pictures
                journal.put(key, _RUN.dump_json((equal, drawn)))
            grade = _grade(judging, chosen[number], outcome, pages[number], rows[number][1])
            # The result may be an old one though this student has only now handed the program in.
            if journal.get(grade.page) == key.encode():
                grade = replace(grade, resumed=bool(stored))
            else:
                journal.put(grade.page, key.encode())
            save(out.pages / grade.page, _page(judging, outcome, grade).encode())
            with lock:
                grades[number] = grade
                on_grade(grade)

    with open_journal(out.journal, setting) as journal:
        if fresh:
            journal.clear()
        scale = journal.remembered("scale", _SCALE, lambda: find_scale(problem, box))
        judging = replace(judging, scale=scale)
        choosing = (partial(_with_program, judging, journal, handin) for handin, _typed in rows)
        chosen = in_parallel(choosing, jobs)
        equals: dict[str, list[int]] = {}
        for number, handin in enumerate(chosen):
            equals.setdefault(_key(judging, handin.program), []).append(number)
        new = {key for key in equals if key and not journal.get(key)}
        waiting = len(new)
        in_parallel((partial(judge_equals, *each) for each in equals.items()), jobs)
        if package != package_digest(problem):
            journal.clear()
            message = _("{problem} changed while the class was graded. Grade it again.")
            raise InputError(message.format(problem=problem.name))
    return [grades[number] for number in range(len(rows))]


def _key(judging: Judging, program: Program | None) -> str:
    """Equal for all who handed in the same, whatever they called a lone file."""
    if not program:
        return ""
    source = submission_source(judging.problem, program)
    return digest_of(source.language.code, source.entry, sorted(source.files.items()))


def _with_program(judging: Judging, journal: Journal, handin: HandIn) -> HandIn:
    """Raises SandboxError only if the sandbox itself is down."""
    try:
        return with_program(judging, handin, partial(_on_samples, judging, journal))
    except SandboxError as error:
        _require_sandbox(judging)
        return replace(handin, trouble=Trouble.MACHINE).noting(str(error).partition("\n")[0])


def _require_sandbox(judging: Judging) -> None:
    with judging.box.slot() as slot:
        slot.wait()


def _on_samples(judging: Judging, journal: Journal, program: Program) -> SampleOutcome:
    run = partial(try_on_samples, judging.problem, judging.box, program)
    return journal.remembered(digest_of("on the samples", program), _ON_SAMPLES, run)


def _outcome(judging: Judging, handin: HandIn, jobs: int, equal: Result | None) -> Outcome:
    """Raises SandboxError only if the sandbox itself is down."""
    for _attempt in range(ATTEMPTS):
        try:
            return judge_handin(judging, handin, jobs=jobs, equal=equal)
        except SandboxError as error:
            cause = str(error)
            _require_sandbox(judging)
    return judge_error(judging.problem.name, handin.program.name if handin.program else "", cause)


def _grade(
    judging: Judging, handin: HandIn, outcome: Outcome, page: str, typed: Typed | None
) -> HandInGrade:
    result = outcome.result
    verdict = handin.trouble or result.verdict
    points = outcome.partial_points if judging.every_case else outcome.points
    typed = typed if typed and typed.stands(verdict, points) else None
    if not handin.program:
        return HandInGrade(handin, page, verdict, points, typed)
    if verdict is Verdict.JE:
        return HandInGrade(handin, page, verdict, points, typed, failure=_failure(result))
    starters = {clean(text).strip() for text in judging.starters}
    if all(clean(text).strip() in starters for text in handin.program.files.values()):
        handin = handin.noting(_("It is the starter file, unchanged."))
    if outcome.starved:
        handin = handin.noting(_("The machine was too busy to judge it fairly. Grade it again."))
    passed = sum(case.verdict is Verdict.AC for case in result.cases)
    failure = _failure(result)
    return HandInGrade(
        handin, page, verdict, points, typed, passed, result.findings, failure, costs_of(result)
    )


def _page(judging: Judging, outcome: Outcome, grade: HandInGrade) -> str:
    problem, pictures = judging.problem, outcome.pictures
    if grade.handin.trouble:
        points = _("{points} points").format(points=format_points(grade.points))
        return render("unjudged.html", problem=problem, grade=grade, points=points)
    views = picture_views(pictures)
    document = feedback(
        problem, outcome.result, judging.audience, points=grade.points, pictures=views
    )
    return feedback_page(document, pictures, student=grade.handin.student, note=grade.note)


def _failure(result: Result) -> str:
    """For the instructor alone: the judge's own message may quote an answer."""
    if result.verdict is Verdict.JE:
        return _("The judge failed: {cause}").format(cause=str(result.message).partition("\n")[0])
    if result.verdict is Verdict.CE:
        return verdict_words(Verdict.CE)
    for case in result.cases if result.verdict is not Verdict.AC else ():
        if case.verdict is not Verdict.AC:
            what = exception(case) or verdict_words(case.verdict)
            return _("{failure}, first on {case}").format(failure=what, case=case.label)
    return ""
