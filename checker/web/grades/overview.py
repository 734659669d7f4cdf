"""How the class is doing on each problem."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from checker.judge.points import FULL
from checker.judge.result import Verdict
from checker.message import Message
from checker.web.grades.gradebook import item_grades
from checker.web.models import Judgement, Membership, Submission, Task

BANDS, BAND_WIDTH = 10, 10
MOST_MISTAKES = 5


@dataclass(frozen=True)
class Band:
    low: int
    high: int
    students: int
    height: int  # in percent of the fullest band


@dataclass(frozen=True)
class Mistake:
    verdict: str
    hint: str
    students: int
    example: int  # a submission


@dataclass(frozen=True)
class TaskOverview:
    task: Task
    graded: int
    median: float | None
    bands: list[Band]
    mistakes: list[Mistake]
    not_started: list[Membership]


def overviews(tasks: Sequence[Task], students: Sequence[Membership]) -> list[TaskOverview]:
    users, problems = [member.user_id for member in students], [task.problem_id for task in tasks]
    points = defaultdict(list)
    for (_student, key), grade in item_grades(tasks, users).items():
        points[key].append(grade.points)
    sent = Submission.objects.filter(problem__in=problems).order_by()
    started = set(sent.values_list("problem", "student").distinct())
    mistakes = _mistakes(problems, users)
    return [
        TaskOverview(
            task,
            len(points[task.key]),
            median(points[task.key]) if points[task.key] else None,
            _bands(points[task.key]),
            mistakes[task.problem_id][:MOST_MISTAKES],
            [each for each in students if (task.problem_id, each.user_id) not in started],
        )
        for task in tasks
    ]


def _bands(points: Sequence[float]) -> list[Band]:
    counts = Counter(max(0, min(BANDS - 1, int(value // BAND_WIDTH))) for value in points)
    fullest = max(counts.values(), default=1)
    return [
        Band(n * BAND_WIDTH, (n + 1) * BAND_WIDTH, counts[n], 100 * counts[n] // fullest)
        for n in range(BANDS)
    ]


def _mistakes(problems: Sequence[int], users: Sequence[int]) -> dict[int, list[Mistake]]:
    """By problem, the commonest first. A student counts once for each, however often they erred."""
    judged = Judgement.objects.in_force().filter(
        submission__problem__in=problems, submission__student__in=users
    )
    rows = judged.filter(points__lt=FULL).exclude(verdict=Verdict.AC, mistake__isnull=True)
    made: dict[tuple[int, str, str], set[int]] = defaultdict(set)
    examples = {}
    for problem, student, submission, verdict, hint in rows.values_list(
        "submission__problem", "submission__student", "submission", "verdict", "mistake"
    ):
        text = str(Message(hint or {}))
        # One mistake is worded with each student's own line numbers and names.
        kind = problem, verdict, re.sub(r"`[^`]*`|[\d.,]+", "", text)
        made[kind].add(student)
        examples[kind] = text, submission
    found = defaultdict(list)
    for kind, students in sorted(made.items(), key=lambda item: -len(item[1])):
        text, example = examples[kind]
        found[kind[0]].append(Mistake(kind[1], text, len(students), example))
    return found
