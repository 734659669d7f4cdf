"""Which submission counts, and whose decision wins.

`outcome` is the only way to a grade. Nothing here reads the database or the clock: `records` reads
a student's `Record`, and every page, file, platform and the final test's scheduler ask about that.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta, tzinfo
from enum import StrEnum
from typing import NamedTuple

from checker.judge.points import FULL

DAY = timedelta(days=1)
LATE_MARGIN = 5  # in points. Less than that may be luck, which must not get a second final run
DIGITS = 9  # points that agree this far are equal


class Basis(StrEnum):
    """Where a grade comes from."""

    BEST = "best"
    PROVISIONAL = "provisional"  # until the final test
    FINAL = "final"
    VOID = "void"
    BY_HAND = "by_hand"


@dataclass(frozen=True, slots=True)
class Grade:
    """One cell of the gradebook."""

    submission: int | None
    raw: float
    penalty: int = 0  # in percent
    full_marks_at: float | None = None  # the raw score that earns 100
    basis: Basis = Basis.BEST
    reason: str = ""  # of a grade set by hand

    @property
    def points(self) -> float:
        return earned(self.raw, self.penalty, self.full_marks_at)


Grades = Mapping[tuple[int, str], Grade]  # by the student's user id and the column's key


def earned(raw: float, penalty: int, full_marks_at: float | None) -> float:
    scaled = min(FULL, raw * FULL / full_marks_at) if full_marks_at else raw
    return scaled * (100 - penalty) / 100


def differ(one: float | None, other: float | None) -> bool:
    return one != other if one is None or other is None else round(one - other, DIGITS) != 0


class Attempt(NamedTuple):
    submission: int
    score: float | None  # in the term, from 0 to 100; None if it got no grade
    sent: datetime | None  # may be None if it was in time
    void: bool = False


class GivenUp(NamedTuple):
    """A submission that took the final test, and that the student then replaced."""

    submission: int
    successor: int
    deadline: datetime  # the student's, at the time


class Entry(NamedTuple):
    """What the scheduler last sent to the final test.

    While it is binding, a rejudge or a rescore cannot put another submission in its place.
    """

    submission: int
    deadline: datetime  # the student's, at the time
    closed: datetime  # when that was seen to have passed
    seen: int  # the last submission that was weighed
    binding: bool = True  # until staff decide or change something that bears on it
    given_up: tuple[GivenUp, ...] = ()


class PinnedGrade(NamedTuple):
    """What an earlier release gave, for the work up to `last_submission`."""

    grade: Grade | None
    last_submission: int


@dataclass(frozen=True, slots=True)
class Record:
    """One student's work on one problem, with their dates and all that was decided about it."""

    attempts: Sequence[Attempt] = ()  # the judged ones, in the order in which they were sent
    deadline: datetime | None = None
    extended_from: datetime | None = None  # the usual deadline, if an extension has moved it
    late_penalty: int = 0  # in percent, for each day begun
    zone: tzinfo = UTC
    full_marks_at: float | None = None
    final_test: bool = False
    final_scores: Mapping[int, float | None] = field(default_factory=dict)  # None: the judge failed
    students_choice: int | None = None
    instructors_choice: int | None = None
    entry: Entry | None = None
    mark: tuple[float, str] | None = None  # points set by hand, and the reason
    pin: PinnedGrade | None = None

    def is_late(self, moment: datetime | None) -> bool:
        return moment is not None and self.deadline is not None and moment > self.deadline

    def owes_to_extension(self, sent: datetime | None) -> bool:
        """Whether work sent then would be late, or later, without the extension."""
        return sent is not None and self.extended_from is not None and sent > self.extended_from

    def penalty(self, sent: datetime | None) -> int:
        """In percent. A day ends at the deadline's hour on the clock, also if that is reset."""
        if sent is None or self.deadline is None or sent <= self.deadline:
            return 0
        # Python subtracts two times in one zone by their clock readings.
        days_begun = -((self.deadline.astimezone(self.zone) - sent.astimezone(self.zone)) // DAY)
        return min(100, max(1, days_begun) * self.late_penalty)

    def term_points(self, attempt: Attempt | None) -> float:
        if attempt is None or attempt.score is None:
            return 0
        return round(earned(attempt.score, self.penalty(attempt.sent), self.full_marks_at), DIGITS)

    def grade(self, attempt: Attempt, score: float | None, basis: Basis) -> Grade | None:
        if score is None:
            return None
        penalty = self.penalty(attempt.sent)
        return Grade(attempt.submission, score, penalty, self.full_marks_at, basis)

    def unpinned(self) -> "Record":
        """As it is once the new grade is applied."""
        return replace(self, pin=None, entry=self.entry and self.entry._replace(binding=False))


class Entrant(NamedTuple):
    """The submission that takes a final test, and how far that has come."""

    attempt: Attempt
    late: bool
    chosen: bool  # by a person
    closed: bool  # the student's deadline has passed
    finished: bool
    score: float | None  # of the final run

    @property
    def failed(self) -> bool:
        return self.finished and self.score is None


class Outcome(NamedTuple):
    grade: Grade | None
    computed: Grade | None  # what a grade set by hand stands in place of
    entrant: Entrant | None


def outcome(record: Record) -> Outcome:
    attempts = _beside_pin(record, record.pin) if record.pin else record.attempts
    usable = [attempt for attempt in attempts if not attempt.void]
    entrant = _entrant(record, usable) if record.final_test else None
    if entrant and entrant.score is not None:
        computed = record.grade(entrant.attempt, entrant.score, Basis.FINAL)
    elif entrant:
        computed = record.grade(entrant.attempt, entrant.attempt.score, Basis.PROVISIONAL)
    elif record.final_test:  # nothing that they sent can earn a point
        computed = _void_grade(attempts) or _best_grade(record, usable)
    else:
        computed = _best_grade(record, usable) or _void_grade(attempts)
    if record.pin and not _raises(computed, record.pin):
        computed = record.pin.grade
    if record.mark is None:
        return Outcome(computed, computed, entrant)
    points, reason = record.mark
    submission = computed.submission if computed else None
    return Outcome(Grade(submission, points, basis=Basis.BY_HAND, reason=reason), computed, entrant)


def _best_grade(record: Record, usable: Sequence[Attempt]) -> Grade | None:
    """Of equals, `max` takes the first."""
    best = max((a for a in usable if a.score is not None), key=record.term_points, default=None)
    return record.grade(best, best.score, Basis.BEST) if best else None


def _void_grade(attempts: Sequence[Attempt]) -> Grade | None:
    """Void work earns 0. With no grade at all, a platform would keep the one that it has."""
    void = [attempt.submission for attempt in attempts if attempt.void]
    return Grade(void[-1], 0.0, basis=Basis.VOID) if void else None


def _beside_pin(record: Record, pin: PinnedGrade) -> list[Attempt]:
    """The work that is weighed while a pin holds. Old work that it passed over starts no run."""
    pinned = pin.grade.submission if pin.grade else None
    return [
        attempt
        for attempt in record.attempts
        if attempt.submission > pin.last_submission
        or (
            record.final_test and (attempt.submission == pinned or not record.is_late(attempt.sent))
        )
    ]


def _raises(grade: Grade | None, pin: PinnedGrade) -> bool:
    if grade is None or (grade.submission or 0) <= pin.last_submission:
        return False
    return pin.grade is None or grade.points > pin.grade.points


# The final test


def _entrant(record: Record, usable: Sequence[Attempt]) -> Entrant | None:
    by_number = {attempt.submission: attempt for attempt in usable}
    attempt = by_number.get(record.instructors_choice or 0) or _by_the_rule(record, by_number)
    if attempt is None:
        return None
    number, late = attempt.submission, record.is_late(attempt.sent)
    chosen = number == record.instructors_choice or (number == record.students_choice and not late)
    closed = record.entry is not None and record.is_late(record.entry.closed)
    finished = closed and number in record.final_scores
    score = record.final_scores[number] if finished else None
    return Entrant(attempt, late, chosen, closed, finished, score)


def _by_the_rule(record: Record, usable: Mapping[int, Attempt]) -> Attempt | None:
    in_time = [attempt for attempt in usable.values() if not record.is_late(attempt.sent)]
    late = [attempt for attempt in usable.values() if record.is_late(attempt.sent)]
    best = max(
        (a for a in in_time if a.score is not None), key=lambda a: a.score or 0, default=None
    )
    entry = record.entry
    if entry and _binds(entry, record, in_time) and entry.submission in usable:
        unseen = [attempt for attempt in late if attempt.submission > entry.seen]
        return _after_late_work(record, usable[entry.submission], best, unseen)
    successors = _successors(record, usable)
    choice = usable.get(record.students_choice or 0)
    if choice is None or choice not in in_time or choice.submission in successors:
        choice = best
    counted = _after_late_work(record, choice, best, late)
    for given_up, successor in successors.items():
        if counted and counted.submission == given_up:
            counted = successor
    return counted


def _binds(entry: Entry, record: Record, in_time: Sequence[Attempt]) -> bool:
    all_weighed = all(attempt.submission <= entry.seen for attempt in in_time)
    return entry.binding and entry.deadline == record.deadline and all_weighed


def _after_late_work(
    record: Record, counted: Attempt | None, best_in_time: Attempt | None, late: Sequence[Attempt]
) -> Attempt | None:
    """Work at a 100% penalty has no points, so it never runs."""
    for attempt in late:
        to_beat = max(record.term_points(counted), record.term_points(best_in_time))
        gain = round(record.term_points(attempt) - to_beat, DIGITS)
        if gain >= LATE_MARGIN or (gain > 0 and to_beat == 0):
            counted = attempt
    return counted


def _successors(record: Record, usable: Mapping[int, Attempt]) -> dict[int, Attempt]:
    """For each run given up before an extension, the work that replaced it, if that can count."""
    return {
        each.submission: successor
        for each in (record.entry.given_up if record.entry else ())
        if record.deadline is None or record.deadline > each.deadline
        if (successor := usable.get(each.successor)) and record.penalty(successor.sent) < 100
    }


def next_entry(record: Record, unjudged: Sequence[Attempt], now: datetime) -> Entry | None:
    """For a student whose deadline has passed. None if there is nothing to send yet.

    `unjudged` is their work that is in the queue or met a judge error. Nothing runs while some of
    that could change which submission counts.
    """
    entrant, earlier, deadline = outcome(record).entrant, record.entry, record.deadline
    if entrant is None or deadline is None:
        return None
    number = entrant.attempt.submission
    imposed = number == record.instructors_choice
    if not entrant.chosen and any(
        not record.is_late(each.sent) or (entrant.late and each.submission < number)
        for each in unjudged
    ):
        return None
    last = max(attempt.submission for attempt in record.attempts)
    seen = min([last, *(each.submission - 1 for each in unjudged)])
    if earlier is None:
        return Entry(number, deadline, now, seen)
    given_up = earlier.given_up
    by_the_student = not imposed and (deadline > earlier.deadline or number > earlier.seen)
    if by_the_student and number != earlier.submission and not _is_void(record, earlier.submission):
        given_up += (GivenUp(earlier.submission, number, deadline),)
    closed = earlier.closed if record.is_late(earlier.closed) else now
    return Entry(number, deadline, closed, seen, True, given_up)


def _is_void(record: Record, submission: int | None) -> bool:
    return any(attempt.void and attempt.submission == submission for attempt in record.attempts)


# Whose decision wins


class Act(StrEnum):
    """What an assistant may try to do about one student's work on one problem."""

    MARK = "mark"
    UNMARK = "unmark"
    VOID = "void"
    RESTORE = "restore"
    EXTEND = "extend"
    SHORTEN = "shorten"  # an extension, or withdraw it


class InstructorsDecisions(NamedTuple):
    """Those in force about one student's work on one problem."""

    mark: bool = False
    voids: Collection[int] = ()
    let_count: Collection[int] = ()  # chosen, restored after a void, or sent under the extension
    extension: datetime | None = None
    withdrew_mark: bool = False
    withdrew_extension: bool = False
    has_late_work: bool = False  # whose penalty a withdrawn extension would have lifted

    def overruled_by(self, act: Act, submissions: Collection[int], now: datetime) -> bool:
        """Whether the act would withdraw one of them, or cancel its effect."""
        match act:
            case Act.MARK:  # it hides voids and choices, and no work sent afterwards can move it
                still_extended = self.extension is not None and self.extension >= now
                taken_back = self.withdrew_mark or (self.withdrew_extension and self.has_late_work)
                hides = bool(self.voids or self.let_count) or still_extended
                return self.mark or taken_back or hides
            case Act.UNMARK:
                return self.mark
            case Act.VOID:
                return any(each in self.let_count for each in submissions)
            case Act.RESTORE:
                return any(each in self.voids for each in submissions)
            case Act.EXTEND:  # it could let the void work count again, if that is sent once more
                return self.extension is not None or self.withdrew_extension or bool(self.voids)
            case Act.SHORTEN:  # the penalty could take all that the work was let count for
                return self.extension is not None or bool(self.let_count)


class Hidden(NamedTuple):
    """The decisions that another one keeps from having their effect."""

    voids: list[int]  # by a grade set by hand
    choice: int | None  # an instructor's, by a grade set by hand or by a void
    extension: bool  # one that is still open or was used, by a grade set by hand


def hidden(record: Record, now: datetime) -> Hidden:
    marked = record.mark is not None
    choice = record.instructors_choice if record.final_test else None
    is_open = record.extended_from is not None and not record.is_late(now)
    was_used = any(record.owes_to_extension(attempt.sent) for attempt in record.attempts)
    return Hidden(
        [attempt.submission for attempt in record.attempts if attempt.void and marked],
        choice if marked or _is_void(record, choice) else None,
        marked and (is_open or was_used),
    )
