"""How the class is doing on each problem."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from statistics import median

from checker.findings import Finding, common_text
from checker.judge.points import FULL
from checker.judge.result import Verdict
from checker.report.escape import visible
from checker.web.grades.rules import Grades
from checker.web.models import Judgement, Membership, Submission, Task
from checker.web.models.results import STORED_FINDING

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
class _Made:
    student: int
    submission: int
    verdict: str
    finding: Finding | None


@dataclass(frozen=True)
class TaskOverview:
    task: Task
    graded: int
    median: float | None
    bands: list[Band]
    mistakes: list[Mistake]
    not_started: list[Membership]


def overviews(
    tasks: Sequence[Task], students: Sequence[Membership], grades: Grades
) -> list[TaskOverview]:
    users, problems = [member.user_id for member in students], [task.problem_id for task in tasks]
    points = defaultdict(list)
    for (_student, key), grade in grades.items():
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
    made: dict[tuple[int, Hashable], list[_Made]] = defaultdict(list)
    for problem, student, submission, verdict, stored in rows.values_list(
        "submission__problem", "submission__student", "submission", "verdict", "mistake"
    ):
        finding = STORED_FINDING.validate_python(stored) if stored else None
        # One mistake may crash one student's program and give a wrong answer in another's.
        kind = finding.kind if finding else verdict
        made[problem, kind].append(_Made(student, submission, verdict, finding))
    found = defaultdict(list)
    for (problem, _kind), alike in made.items():
        findings, last = [each.finding for each in alike if each.finding], alike[-1]
        text = visible(common_text(findings)) if findings else ""
        students = len({each.student for each in alike})
        found[problem].append(Mistake(last.verdict, text, students, last.submission))
    for mistakes in found.values():
        mistakes.sort(key=lambda mistake: -mistake.students)
    return found
