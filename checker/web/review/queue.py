"""Whose program is to be reviewed, and who comes next."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from checker.web.copies.flags import flagged_students
from checker.web.grades.records import records_of
from checker.web.grades.rules import Record, outcome
from checker.web.models import Membership, Review, Task

SITTING = timedelta(hours=1)  # for so long, a marker can step back to what they have reviewed


@dataclass(frozen=True)
class Place:
    """One student in one problem's queue."""

    student: Membership
    submission: int
    reviewed: bool
    just_reviewed: bool  # by the reader, in this sitting
    flagged: bool

    def is_among(self, shown: str) -> bool:
        return {"unreviewed": not self.reviewed, "flagged": self.flagged}.get(shown, True)


def queues(
    reader: Membership, tasks: Sequence[Task], students: Sequence[Membership]
) -> dict[Task, list[Place]]:
    """In the order of `students`, without those who have no judged submission."""
    problems = [task.problem_id for task in tasks]
    records, flagged = records_of(tasks), flagged_students(problems)
    reviews = Review.objects.filter(submission__problem__in=problems)
    reviewed = set(reviews.values_list("submission", flat=True))
    own = reviews.filter(author=reader.user_id, created__gt=timezone.now() - SITTING)
    recent = set(own.values_list("submission", flat=True))
    return {
        task: [
            Place(
                each, pk, pk in reviewed, pk in recent, (task.problem_id, each.user_id) in flagged
            )
            for each in students
            if (pk := counted(records.get((each.user_id, task))))
        ]
        for task in tasks
    }


def counted(own: Record | None) -> int | None:
    """The submission that earns the grade. If none does, a person should see the latest."""
    if not (own and own.attempts):
        return None
    grade = outcome(own).computed
    return (grade and grade.submission) or own.attempts[-1].submission


def neighbours(
    places: Sequence[Place], student: int, shown: str
) -> tuple[Place | None, Place | None]:
    """The one before this student and the one after, among those that the filter shows."""
    here = next((n for n, each in enumerate(places) if each.student.user_id == student), -1)
    before = (
        each
        for each in reversed(places[: max(here, 0)])
        if each.is_among(shown) or (shown == "unreviewed" and each.just_reviewed)
    )
    after = (each for each in places[here + 1 :] if each.is_among(shown))
    return next(before, None), next(after, None)
