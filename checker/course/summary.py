"""A graded class for its instructor: as a table, a few lines of text and a web page."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median
from urllib.parse import quote

from checker.course.grades import Grade, Outputs
from checker.course.similarity import wording
from checker.course.similarity.groups import copies_in_class
from checker.course.similarity.model import Entry, Group, Origin
from checker.course.spreadsheet import Cell, spreadsheet
from checker.judge.result import Verdict
from checker.package.model import Problem, Program
from checker.report.escape import visible
from checker.report.html import render
from checker.report.text import WORDS, count
from sandbox.pool import Sandbox
from sokol_i18n import _

# A program that reads the file as plain UTF-8 finds the BOM in the first title, so that one is
# a title that nobody needs.
COLUMNS = "no student id verdict score passed cases late file hint similar_to page note"
LINES_SHOWN = 5  # of each list, in a terminal
GROUPS_SHOWN = 50  # side by side, on the page


@dataclass(frozen=True)
class Summary:
    problem: Problem
    grades: Sequence[Grade]
    copies: Sequence[Group]
    starters: Sequence[Program]

    @property
    def verdicts(self) -> list[tuple[str, int]]:
        words = {verdict.value: word for verdict, word in WORDS.items()}
        return Counter(words.get(g.verdict, g.verdict.lower()) for g in self.grades).most_common()

    @property
    def averages(self) -> str:
        earned = [grade.points for grade in self.grades if grade.points is not None]
        return f"mean {fmean(earned):.1f}, median {median(earned):.1f}" if earned else "no grades"

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        """The commonest first: by name where it is known, and otherwise by the first failure."""
        found = (each for grade in self.grades for each in grade.hints or [grade.failure])
        return Counter(filter(None, found)).most_common()

    @property
    def unjudged(self) -> list[Grade]:
        return [g for g in self.grades if g.handin.trouble or g.verdict == Verdict.JE]


def summarise(
    problem: Problem, grades: Sequence[Grade], starters: Sequence[Program], box: Sandbox
) -> Summary:
    students = [
        Entry(grade.handin.student, program, costs=grade.costs, key=number)
        for number, grade in enumerate(grades)
        if (program := grade.handin.program)
    ]
    return Summary(problem, grades, copies_in_class(problem, students, starters, box), starters)


def grades_csv(summary: Summary, semicolons: bool) -> bytes:
    alike = {
        entry.key: wording.similar_to(group, entry)
        for group in summary.copies
        for entry in group.members
        if entry.origin is Origin.CLASS
    }
    rows: list[list[Cell]] = [
        [
            number + 1,
            grade.handin.student,
            grade.handin.id,
            grade.verdict,
            grade.points,
            grade.passed,
            len(summary.problem.cases),
            "late" * grade.handin.late,
            grade.handin.program.name if grade.handin.program else "",
            " ".join(grade.hints),
            alike.get(number, ""),
            grade.page,
            grade.note,
        ]
        for number, grade in enumerate(summary.grades)
    ]
    return spreadsheet(COLUMNS.split(), rows, semicolons=semicolons)


def summary_text(summary: Summary, out: Outputs) -> str:
    grades = summary.grades
    lines = [
        f"{summary.problem.name} · {count(len(grades), 'student')} · {summary.averages}",
        "  " + ", ".join(f"{number} {word}" for word, number in summary.verdicts),
    ]
    if resumed := sum(grade.resumed for grade in grades):
        lines += [f"  {resumed} unchanged since the last run (--fresh judges them again)"]
    lists = {
        "Commonest mistakes": [f"{number:3}  {text}" for text, number in summary.mistakes],
        "Not judged": [f"{g.handin.student}: {g.note}" for g in summary.unjudged],
        _("Possible copies, for you to read"): [wording.title(group) for group in summary.copies],
    }
    for title, items in lists.items():
        if items:
            lines += ["", title, *(f"  {item}" for item in items[:LINES_SHOWN])]
        if len(items) > LINES_SHOWN:
            lines += [f"  and {len(items) - LINES_SHOWN} more in the summary"]
    lines += ["", f"Grades:   {out.csv}", f"Summary:  {out.summary}", f"Feedback: {out.pages}"]
    return visible("\n".join(lines))


def summary_page(summary: Summary, out: Outputs) -> str:
    return render(
        "class.html",
        summary=summary,
        groups_shown=GROUPS_SHOWN,
        wording=wording,
        link=lambda grade: quote(f"{out.pages.name}/{grade.page}"),
    )
