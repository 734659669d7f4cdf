"""Weights, the total so far and scores over time: of one student, or the mean of a class.

It holds only what is published, since even a share of the total would tell of hidden work.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean

from markupsafe import Markup

from checker.judge.points import FULL, rounded
from checker.report.charts import Axis, Line, Panel
from checker.report.html import data_url, render
from checker.report.replay import replay_of_chart
from checker.web.grades.gradebook import (
    GradeItem,
    grades_from,
    items_of,
    published,
    so_far,
    tasks_among,
)
from checker.web.grades.records import records_of
from checker.web.grades.rules import DAY, Grade, Grades, Record
from checker.web.models import Course, Submission, Task
from sokol_i18n import _

CHART_STEPS = 200  # along its axis, so a large class sends no more than a small one

Gains = list[tuple[datetime, float]]  # when someone's best points rose, and by how much


@dataclass(frozen=True)
class Part:
    item: GradeItem
    share: float  # in percent, of the weights of all that is published
    counted: int  # students, in whose total so far it is
    mean: float | None  # of those students
    grade: Grade | None  # if there is one student


@dataclass(frozen=True)
class Progress:
    parts: list[Part]
    total: float | None  # so far; the mean of those who have one
    chart: str  # HTML, or empty if nothing has a score
    grades: Grades


def progress_of(course: Course, students: Sequence[int]) -> Progress:
    items = published(items_of(course))
    records = records_of(tasks_among(items), students)
    grades = grades_from(records, items, students)
    own = so_far(course, items, grades, students).values()
    counted = Counter(item.key for each in own for item in each.items)
    sums: dict[str, float] = defaultdict(float)
    for (_student, key), grade in grades.items():
        sums[key] += grade.points
    weights = sum(item.weight for item in items) or 1
    parts = [
        Part(
            item,
            100 * item.weight / weights,
            counted[item.key],
            sums[item.key] / counted[item.key] if counted[item.key] else None,
            grades.get((students[0], item.key)) if len(students) == 1 else None,
        )
        for item in items
    ]
    totals = [each.total for each in own if each.total is not None]
    chart = _chart(_gains(records, students), len(students))
    return Progress(parts, fmean(totals) if totals else None, chart, grades)


def _gains(
    records: Mapping[tuple[int, Task], Record], students: Collection[int]
) -> dict[Task, Gains]:
    """In the gradebook's order. A student's first score is a gain even if it is 0."""
    found: dict[Task, Gains] = {task: [] for _student, task in records}
    problems = [task.problem_id for task in found]
    submissions = Submission.objects.filter(problem__in=problems, student__in=students)
    sent = dict(submissions.order_by().values_list("pk", "created"))
    for (_student, task), record in records.items():
        best = None
        for attempt in record.attempts:
            if attempt.void or attempt.score is None:
                continue
            points = record.term_points(attempt)
            if best is None or points > best:
                found[task].append((sent[attempt.submission], points - (best or 0)))
                best = points
    return {task: sorted(gains) for task, gains in found.items() if gains}


def _chart(gains: Mapping[Task, Gains], students: int) -> str:
    if not gains:
        return ""
    start = min(min(task.assignment.opens, own[0][0]) for task, own in gains.items())
    days = (max(own[-1][0] for own in gains.values()) - start) // DAY + 1

    def steps(own: Gains) -> Iterator[tuple[float, float]]:
        by_place: dict[float, float] = defaultdict(float)
        for moment, gain in own:
            by_place[round((moment - start) / DAY / days * CHART_STEPS) / CHART_STEPS] += gain
        level = 0.0
        for place, gain in by_place.items():
            yield place, rounded(level / students)
            level += gain
            yield place, rounded(level / students)
        yield 1, rounded(level / students)

    lines = [Line("", [(0, y), (1, y)], style="level") for y in (0, FULL)]  # they fix the scale
    lines += [
        Line(task.title, list(steps(own)), colour)
        for colour, (task, own) in enumerate(gains.items())
    ]
    axis = Axis(_("days since the first problem opened"), 0, days)
    title = _("Best points over time") if students == 1 else _("The class's mean over time")
    url = data_url(replay_of_chart(Panel(title, axis, lines, log=False)))
    return Markup(render("chart.html", url=url, title=title))
