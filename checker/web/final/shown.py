"""What one reader may see of the final test on a submission's page."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone

from checker.judge.result import Result
from checker.report.document import CaseView
from checker.report.feedback import Audience, case_view
from checker.web.final.entrants import students_of
from checker.web.final.rule import Entrant
from checker.web.grades.records import Deadlines
from checker.web.grades.rules import Grade
from checker.web.models import FinalResult, Membership, Submission, Task


@dataclass(frozen=True)
class FinalCard:
    entrant: Entrant | None
    counts: bool  # this is the submission that takes the test
    is_open: bool  # the student's deadline has not passed
    grade: Grade | None = None
    verdicts: Sequence[tuple[str, int]] = ()
    cases: Sequence[CaseView] = ()
    failure: str = ""


def final_card(
    reader: Membership,
    task: Task,
    submission: Submission,
    deadlines: Deadlines,
    entrant: Entrant | None,
) -> FinalCard:
    """`deadlines` and `entrant` are those of the submission's author."""
    counts = bool(entrant and entrant.attempt.submission == submission.pk)
    still_open = not deadlines.is_late(submission.student_id, task, timezone.now())
    if not (entrant and counts and entrant.finished and task.problem.live):
        return FinalCard(entrant, counts, still_open)
    results = FinalResult.objects.filter(final_set=task.problem.live.final_set_id)
    result = results.get(submission=submission).result
    verdicts = Counter(case.verdict for case in result.cases if case.name.startswith("secret/"))
    failure = str(result.message) if entrant.failed and reader.is_instructor else ""
    cases = _cases(reader, task, result)
    return FinalCard(
        entrant, counts, still_open, entrant.grade(task), verdicts.most_common(), cases, failure
    )


def _cases(reader: Membership, task: Task, result: Result) -> list[CaseView]:
    """A cost can tell of its case, so students get none until every deadline has passed."""
    if reader.is_instructor:
        return [case_view(case, Audience.STAFF) for case in result.cases]
    deadlines, now = Deadlines([task]), timezone.now()
    if not all(deadlines.is_late(who, task, now) for who in students_of(reader.course_id)):
        return []
    return [case_view(case, Audience.STUDENT, shown=False) for case in result.cases]
