"""A graded class for its instructor: as a table, a few lines of text and a web page."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from statistics import fmean, median
from urllib.parse import quote

from checker.course.grading.outputs import Outputs
from checker.course.grading.run import HandInGrade
from checker.course.similarity import wording
from checker.course.similarity.groups import copies_in_class
from checker.course.similarity.model import CopyGroup, Entry, Origin
from checker.course.spreadsheet import DECIMALS, Cell, spreadsheet
from checker.findings import Finding, common_text
from checker.judge.points import format_points, rounded
from checker.judge.result import Verdict
from checker.package.model import Problem, Program
from checker.report.escape import visible
from checker.report.html import render
from sandbox.pool import Sandbox
from sokol_i18n import _, ngettext

# A program that reads the file as plain UTF-8 finds the BOM in the first title, so the first
# column is one that nobody needs.
COLUMNS = "no student id verdict score passed cases late file hint similar_to page note"
LINES_SHOWN = 5  # of each list, in a terminal
GROUPS_SHOWN = 50  # side by side, on the page


@dataclass(frozen=True)
class Summary:
    problem: Problem
    grades: Sequence[HandInGrade]
    copies: Sequence[CopyGroup]
    starters: Sequence[Program]

    @property
    def size(self) -> str:
        count = len(self.grades)
        return ngettext("{n} student", "{n} students", count).format(n=count)

    @property
    def averages(self) -> str:
        earned = [grade.points for grade in self.grades if grade.points is not None]
        if not earned:
            return _("no grades")
        mean, middle = (format_points(each(earned), digits=1) for each in (fmean, median))
        return _("mean {mean}, median {median}").format(mean=mean, median=middle)

    @property
    def verdicts(self) -> list[tuple[str, bool, int]]:
        """The commonest first: its words, whether it is good, and how many students have it."""
        counts = Counter((grade.words, grade.is_good) for grade in self.grades)
        return [(words, is_good, count) for (words, is_good), count in counts.most_common()]

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        """The commonest first: by name where it is known, and otherwise by the first failure."""
        judged = [grade for grade in self.grades if grade.verdict != Verdict.JE]
        alike: dict[Hashable, list[Finding]] = {}
        for grade in judged:
            for kind, finding in {each.kind: each for each in grade.findings}.items():
                alike.setdefault(kind, []).append(finding)
        unnamed = Counter(grade.failure for grade in judged if grade.failure and not grade.findings)
        counts = [*((common_text(each), len(each)) for each in alike.values()), *unnamed.items()]
        return sorted(counts, key=lambda count: -count[1])

    @property
    def unsettled(self) -> list[HandInGrade]:
        return [grade for grade in self.grades if grade.points is None]

    @property
    def absent(self) -> list[HandInGrade]:
        return [g for g in self.grades if g.handin.trouble and g.points == 0 and not g.typed]


def summarise(
    problem: Problem, grades: Sequence[HandInGrade], starters: Sequence[Program], box: Sandbox
) -> Summary:
    students = [
        Entry(
            grade.handin.student,
            grade.handin.program,
            author=grade.handin.team or None,
            submitted=grade.handin.submitted_at,
            costs=grade.costs,
            key=number,
        )
        for number, grade in enumerate(grades)
        if grade.handin.program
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
            None if grade.points is None else rounded(grade.points, digits=DECIMALS),
            grade.passed,
            len(summary.problem.cases),
            "late" * grade.handin.late,
            grade.handin.program.name if grade.handin.program else "",
            " ".join(grade.hints),
            alike.get(number, ""),
            grade.page,
            _remark(grade),
        ]
        for number, grade in enumerate(summary.grades)
    ]
    return spreadsheet(COLUMNS.split(), rows, semicolons=semicolons)


def summary_text(summary: Summary) -> str:
    lines = [
        f"{summary.problem.name} · {summary.size} · {summary.averages}",
        "  " + ", ".join(f"{words}: {count}" for words, _is_good, count in summary.verdicts),
    ]
    if resumed := sum(grade.resumed for grade in summary.grades):
        words = _("{count} unchanged since the last run (--fresh judges them again)")
        lines += ["  " + words.format(count=resumed)]
    if typed := sum(bool(grade.typed) for grade in summary.grades):
        lines += ["  " + _("scores typed by hand, which stay: {count}").format(count=typed)]
    lists = {
        _("No grade yet, for you to settle"): [
            f"{grade.handin.student}: {_remark(grade)}" for grade in summary.unsettled
        ],
        _("Typed scores whose hand-ins have changed since"): [
            grade.handin.student for grade in summary.grades if grade.changed_since_typed
        ],
        _("Nothing handed in"): [grade.handin.student for grade in summary.absent],
        _("Commonest mistakes"): [f"{count:3}  {text}" for text, count in summary.mistakes],
        _("Possible copies, for you to read"): [wording.title(group) for group in summary.copies],
    }
    for title, items in lists.items():
        if items:
            lines += ["", title, *(f"  {item}" for item in items[:LINES_SHOWN])]
        if (more := len(items) - LINES_SHOWN) > 0:
            lines += ["  " + _("and {count} more in the summary").format(count=more)]
    return visible("\n".join(lines))


def summary_page(summary: Summary, out: Outputs) -> str:
    return render(
        "class.html",
        summary=summary,
        groups_shown=GROUPS_SHOWN,
        wording=wording,
        remark=_remark,
        format_points=format_points,
        link=lambda grade: quote(f"{out.pages.name}/{grade.page}"),
    )


def _remark(grade: HandInGrade) -> str:
    return f"{grade.failure if grade.verdict is Verdict.JE else ''} {grade.note}".strip()
