"""Grades a class: a row and a feedback page for each student."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from checker.course.handins import HandIn
from checker.course.journal import Judged, open_journal, setting_of
from checker.course.judging import Rules, judge_all
from checker.course.points import points
from checker.course.similarity.same_results import costs_of
from checker.errors import InputError
from checker.judge.hints.same_failure import exception
from checker.judge.result import Result, Verdict
from checker.package.model import Problem
from checker.report.feedback import feedback
from checker.report.html import feedback_page, picture_views, render
from checker.report.save import save
from checker.report.text import WORDS
from sandbox.pool import Sandbox
from sokol_i18n import in_language

LONGEST_NAME = 50  # of a page, in letters
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.I)  # on Windows


@dataclass(frozen=True)
class Outputs:
    """Where a run writes. Only the pages are fit for students."""

    csv: Path

    @property
    def pages(self) -> Path:
        return self.csv.with_name(f"{self.csv.stem}-feedback")

    @property
    def summary(self) -> Path:
        return self.csv.with_name(f"{self.csv.stem}-summary.html")

    @property
    def journal(self) -> Path:
        return self.csv.with_name(f".{self.csv.name}.resume")

    @property
    def paths(self) -> tuple[Path, ...]:
        return self.csv, self.pages, self.summary, self.journal


@dataclass(frozen=True)
class Grade:
    handin: HandIn
    page: str  # its file's name
    verdict: str
    points: float | None  # None when the judge failed: that is no grade
    passed: int | None = None
    hints: tuple[str, ...] = ()
    failure: str = ""  # the first, in a few words that are alike for alike failures
    note: str = ""
    resumed: bool = False
    costs: Mapping[str, float] = field(default_factory=dict)  # by case, for finding copies


def grade_class(
    problem: Problem,
    handins: Sequence[HandIn],
    box: Sandbox,
    rules: Rules,
    out: Outputs,
    *,
    jobs: int,
    fresh: bool = False,
    on_grade: Callable[[Grade], None] = lambda grade: None,
) -> list[Grade]:
    """Writes the pages. Unless `fresh`, what an earlier run judged is not judged again."""
    grades: dict[int, Grade] = {}
    pages = list(_page_names(handins))

    def finish(number: int, judged: Judged | None, resumed: bool = False) -> None:
        grade = _grade(handins[number], pages[number], judged, rules)
        save(out.pages / grade.page, _page(problem, grade, judged, rules).encode())
        costs = costs_of(judged.result) if judged else {}
        grades[number] = replace(grade, resumed=resumed, costs=costs)
        on_grade(grade)

    setting = setting_of(problem, rules, box.name)
    with open_journal(out.journal, setting) as journal:
        if fresh:
            journal.clear()
        programs = {}
        for number, handin in enumerate(handins):
            if not handin.program:
                finish(number, None)
            elif known := journal.get(handin.program):
                finish(number, known, resumed=True)
            else:
                programs[number] = handin.program
        with closing(judge_all(problem, programs, box, rules, jobs)) as results:
            for number, judged in results:
                if judged.result.verdict is not Verdict.JE:
                    journal.put(programs[number], judged)
                finish(number, judged)
        if setting != setting_of(problem, rules, box.name):
            journal.clear()
            raise InputError(f"{problem.name} changed while the class was graded. Grade it again.")
    return [grades[number] for number in range(len(handins))]


def _grade(handin: HandIn, page: str, judged: Judged | None, rules: Rules) -> Grade:
    if not judged:
        return Grade(handin, page, str(handin.trouble), 0.0, note=handin.note)
    result = judged.result
    if result.verdict is Verdict.JE:
        cause = result.message.partition("\n")[0]
        return Grade(handin, page, result.verdict, None, note=f"The judge failed: {cause}")
    passed = sum(case.verdict is Verdict.AC for case in result.cases)
    earned = points(result, rules.partial)
    return Grade(
        handin, page, result.verdict, earned, passed, result.hints, _failure(result), handin.note
    )


def _failure(result: Result) -> str:
    if result.verdict is Verdict.CE:
        return WORDS[Verdict.CE]
    for case in result.cases:
        if result.verdict is not Verdict.AC and case.verdict is not Verdict.AC:
            return f"{exception(case) or WORDS[case.verdict]}, first on {case.name}"
    return ""


def _page(problem: Problem, grade: Grade, judged: Judged | None, rules: Rules) -> str:
    if not judged:
        return render("unjudged.html", problem=problem, handin=grade.handin)
    with in_language(rules.language):
        shown = picture_views(judged.pictures)
        document = feedback(
            problem, judged.result, rules.audience, points=grade.points, pictures=shown
        )
        return feedback_page(
            document, judged.pictures, student=grade.handin.student, note=grade.handin.note
        )


def _page_names(handins: Sequence[HandIn]) -> Iterator[str]:
    """Unlike one another also where letter case does not count."""
    taken: set[str] = set()
    for handin in handins:
        name = "_".join(filter(None, (handin.student[:LONGEST_NAME], handin.id[:20])))
        stem = re.sub(r"[^\w -]+", "_", name).strip(" -") or "_"
        name, copies = f"{stem}_" if _RESERVED.fullmatch(stem) else stem, 1
        while name.casefold() in taken:
            copies += 1
            name = f"{stem} ({copies})"
        taken.add(name.casefold())
        yield f"{name}.html"
