"""A graded class for its instructor: as a table, a few lines of text and a web page."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median
from urllib.parse import quote

from checker.course.grades import Grade, Outputs
from checker.course.similarity import Likeness, Similar
from checker.course.spreadsheet import Cell, spreadsheet
from checker.judge.result import Verdict
from checker.package.model import Problem
from checker.report.escape import visible
from checker.report.html import render
from checker.report.text import WORDS, count

# A program that reads the file as plain UTF-8 finds the BOM in the first title, so that one is
# a title that nobody needs.
COLUMNS = "no student id verdict score passed cases late file hint similar_to page note"
LINES_SHOWN = 5  # of each list, in a terminal
PAIRS_LISTED = 50  # side by side, on the page


@dataclass(frozen=True)
class Summary:
    problem: Problem
    grades: Sequence[Grade]
    likeness: Likeness
    similar: Sequence[Similar]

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

    def name(self, number: int) -> str:
        return self.grades[number].handin.student


def grades_csv(summary: Summary, semicolons: bool) -> bytes:
    alike: dict[int, list[str]] = {}
    for pair in summary.similar:
        for own, other in ((pair.first, pair.second), (pair.second, pair.first)):
            alike.setdefault(own, []).append(f"{summary.name(other)} ({pair.share:.0%})")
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
            ", ".join(alike.get(number, [])[:LINES_SHOWN]),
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
        "Similar pairs, for you to read": [
            f"{pair.share:4.0%}  {summary.name(pair.first)} and {summary.name(pair.second)}"
            for pair in summary.similar
        ],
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
        listed=PAIRS_LISTED,
        link=lambda grade: quote(f"{out.pages.name}/{grade.page}"),
    )
