"""One student's grade and feedback page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from checker.course.exports.handins import HandIn, Trouble
from checker.course.similarity.same_results import costs_of
from checker.findings import Finding
from checker.hints.same_failure import exception
from checker.judge.pictures import Picture
from checker.judge.points import FULL
from checker.judge.result import Result, Verdict
from checker.package.model import Problem, Program
from checker.report.feedback import Audience, feedback
from checker.report.html import feedback_page, picture_views, render
from checker.report.words import verdict_words
from sokol_i18n import N_, _

_TROUBLES = {
    Trouble.MISSING: N_("missing"),
    Trouble.EMPTY: N_("empty"),
    Trouble.DOUBLED: N_("several programs"),
    Trouble.UNREADABLE: N_("unreadable"),
    Trouble.MACHINE: N_("judge error"),
}


@dataclass(frozen=True)
class HandInGrade:
    handin: HandIn
    page: str  # its file's name
    verdict: Verdict | Trouble
    points: float | None  # None is no grade: a person must settle it
    program: Program | None = None
    passed: int | None = None
    findings: tuple[Finding, ...] = ()
    failure: str = ""  # the first, in a few words that are alike for alike failures
    costs: Mapping[str, float] = field(default_factory=dict)  # by case, for finding copies
    resumed: bool = False

    @property
    def note(self) -> str:
        return " ".join(dict.fromkeys(self.handin.notes))

    @property
    def hints(self) -> list[str]:
        return [finding.text for finding in self.findings]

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


def unjudged_grade(handin: HandIn, page: str) -> HandInGrade:
    """0 only where it is sure that nothing was handed in."""
    assert handin.trouble
    is_nothing = handin.trouble in (Trouble.MISSING, Trouble.EMPTY) and not handin.in_doubt
    return HandInGrade(handin, page, handin.trouble, 0.0 if is_nothing else None)


def judged_grade(
    handin: HandIn, page: str, program: Program, result: Result, points: float | None
) -> HandInGrade:
    if result.verdict is Verdict.JE:
        return HandInGrade(handin, page, Verdict.JE, None, program, failure=_failure(result))
    if points == 0 and handin.submitted and handin.submitted.unread:
        points = None  # the solution, or a part of it, may be in what was not read
    if any(case.starved for case in result.cases) and points != FULL:
        points = points or None
        handin = handin.noting(_("The machine was too busy to judge it fairly. Grade it again."))
    passed = sum(case.verdict is Verdict.AC for case in result.cases)
    verdict, failure = result.verdict, _failure(result)
    return HandInGrade(
        handin, page, verdict, points, program, passed, result.findings, failure, costs_of(result)
    )


def unjudged_page(problem: Problem, grade: HandInGrade) -> str:
    return render("unjudged.html", problem=problem, grade=grade)


def judged_page(
    problem: Problem,
    grade: HandInGrade,
    result: Result,
    pictures: Sequence[Picture],
    audience: Audience,
) -> str:
    views = picture_views(pictures)
    document = feedback(problem, result, audience, points=grade.points, pictures=views)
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
            return _("{failure}, first on {case}").format(failure=what, case=case.name)
    return ""
