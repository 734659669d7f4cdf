"""Which submission of a student takes the final test, and what their grade is meanwhile."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from checker.web.grades.records import Deadlines, GradedSubmission, best_grade, void_grade
from checker.web.grades.rules import Basis, Grade
from checker.web.models import FinalEntry, FinalResult, Problem, Task


@dataclass(frozen=True)
class Entrant:
    """A student's place in one final test."""

    attempt: GradedSubmission
    chosen: bool  # by a person
    entered: bool  # their deadline has passed, and the choice is closed
    finished: bool
    score: float | None  # from the final run

    @property
    def failed(self) -> bool:
        return self.finished and self.score is None

    def grade(self, task: Task) -> Grade | None:
        if self.score is None:
            return self.attempt.grade(task, Basis.PROVISIONAL)
        return self.attempt._replace(score=self.score).grade(task, Basis.FINAL)


class FinalTests:
    """Of those of the tasks that have one, for some students (by user id) or for all."""

    def __init__(
        self, tasks: Sequence[Task], deadlines: Deadlines, students: Collection[int] | None = None
    ) -> None:
        tested = [task.problem for task in tasks if task.has_final_test]
        self._deadlines = deadlines
        self._entries: dict[tuple[int, int], FinalEntry] = {}
        self._scores: dict[int, float | None] = {}
        if tested:
            self._read(tested, students)

    def _read(self, tested: Sequence[Problem], students: Collection[int] | None) -> None:
        sets = [problem.live.final_set_id for problem in tested if problem.live]
        entries = FinalEntry.objects.filter(problem__in=tested)
        results = FinalResult.objects.filter(final_set__in=sets, finished=True)
        if students is not None:
            entries = entries.filter(student__in=students)
            results = results.filter(submission__student__in=students)
        self._entries = {(entry.student_id, entry.problem_id): entry for entry in entries}
        self._scores = dict(results.values_list("submission", "points"))

    def entrant(
        self, student: int, task: Task, attempts: Sequence[GradedSubmission]
    ) -> Entrant | None:
        """An entry lapses if its submission is voided or its student's deadline moves."""
        entry = self._entries.get((student, task.problem_id))
        usable = {attempt.submission: attempt for attempt in attempts if not attempt.void}
        chosen = usable.get(entry.chosen_id or 0) if entry else None
        if entry and chosen and chosen.late and not entry.allowed:
            chosen = None
        binding = entry and entry.deadline == self._deadlines.deadline(student, task)
        if entry and binding and (entered := usable.get(entry.entered_id or 0)):
            finished = entered.submission in self._scores
            score = self._scores.get(entered.submission)
            return Entrant(entered, entered == chosen, True, finished, score)
        attempt = chosen or _by_default(attempts)
        return Entrant(attempt, bool(chosen), False, False, None) if attempt else None

    def grade(self, student: int, task: Task, attempts: Sequence[GradedSubmission]) -> Grade | None:
        entrant = self.entrant(student, task, attempts)
        if entrant is None:  # then nothing that they sent can earn a point
            return void_grade(attempts) or best_grade(task, attempts)
        return entrant.grade(task)


def _by_default(attempts: Sequence[GradedSubmission]) -> GradedSubmission | None:
    """The best that came in time. Failing any in time, the first that can earn points."""
    if in_time := [attempt for attempt in attempts if not attempt.late]:
        usable = (attempt for attempt in in_time if not attempt.void)
        return max(usable, key=lambda a: (a.score is not None, a.score or 0), default=None)
    first = next((attempt for attempt in attempts if attempt.score and attempt.penalty < 100), None)
    return first if first and not first.void else None
