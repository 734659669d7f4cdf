"""Who stands where on one problem, and what the class may know of it. All viewers share a board."""

import threading
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone
from django.utils.crypto import salted_hmac

from checker.judge.points import format_points, rounded
from checker.message import Message
from checker.package.settings import ScoreRule
from checker.web.grades.records import records_of
from checker.web.grades.rules import Basis, Grade, Record, outcome
from checker.web.models import Role, Task
from checker.web.standings.pseudonyms import draw_pseudonyms, pseudonym
from sokol_i18n import _

FRESH_S = 3
_computing = threading.Lock()


class Row(NamedTuple):
    """A student's counted work. Only `submission` must be kept from classmates."""

    alias: int  # the pseudonym's number, which also settles the order of ties
    name: str  # empty unless the class may see it
    submission: int
    late: bool
    score: float | None  # None while it waits for its final run
    place: int | None = None
    rise: int = 0  # the places that it gained in the final test

    @property
    def label(self) -> str:
        return self.name or pseudonym(self.alias)

    @property
    def points(self) -> str:
        return format_points(self.score)


class Rung(NamedTuple):
    """A known method, as a row among the students."""

    label: str
    score: float


@dataclass(frozen=True)
class Board:
    term: list[Row]
    final: list[Row]  # empty until the class may see it
    aliases: dict[int, int]  # by user id
    deadlines: dict[int, datetime | None]  # by user id
    class_deadline: datetime | None  # a group's or the task's: the next one, or else the last
    version: str = ""  # changes when the tables do


def board_of(task: Task) -> Board:
    """At most FRESH_S old. Those who ask while it is computed wait for that one result."""
    with _computing:
        board: Board | None = cache.get_or_set(_key(task.pk), lambda: _computed(task), FRESH_S)
    assert board
    return board


def forget_boards(tasks: Sequence[int]) -> None:
    """So that a name which is withdrawn goes at once."""
    with _computing:
        cache.delete_many([_key(task) for task in tasks])


def with_rungs(rows: Sequence[Row], rule: ScoreRule | None) -> list[Row | Rung]:
    """A student must beat a method to stand above it."""
    rungs = [Rung(str(Message(level.name)), level.score) for level in rule.levels] if rule else []
    lines: list[Row | Rung] = [*rungs, *([Rung(_("the baseline"), 0)] if rule else []), *rows]
    return sorted(lines, key=_best_first)


def _key(task: int) -> str:
    return f"board-{task}"


def _computed(task: Task) -> Board:
    course, now = task.assignment.course, timezone.now()
    members = list(course.members.values_list("pk", "user", "role", "active", "name", "shows_name"))
    drawn = draw_pseudonyms(task.problem_id, (member[0] for member in members))
    aliases, names = {}, {}
    for pk, user, role, active, name, shows_name in members:
        if active and role == Role.STUDENT:
            aliases[user] = drawn[pk]
            names[user] = name if shows_name or task.names_shown else ""
    records = {user: own for (user, _task), own in records_of([task], aliases).items()}

    term, final_scores = [], {}
    for user, own in records.items():
        grade = _counted(own)
        usable = {each.submission: each for each in own.attempts if not each.void}
        if grade and (work := usable.get(grade.submission or 0)) and work.score is not None:
            late = own.is_late(work.sent)
            term.append(Row(aliases[user], names[user], work.submission, late, work.score))
            if grade.basis is Basis.FINAL:
                final_scores[aliases[user]] = grade.raw
    term, final = _ranked(term), []
    if final_scores and all(own.is_late(now) for own in records.values()):
        final = _ranked([row._replace(score=final_scores.get(row.alias)) for row in term])

    usual = {own.extended_from or own.deadline for own in records.values()} or {task.deadline}
    dates = sorted(filter(None, usual))
    board = Board(
        term,
        final,
        aliases,
        {user: own.deadline for user, own in records.items()},
        next((due for due in dates if due > now), max(dates, default=None)),
    )
    shown = repr((task.pk, task.problem.live_id, term, final))
    return replace(board, version=salted_hmac("board", shown).hexdigest())


def _counted(own: Record) -> Grade | None:
    """A grade set by hand is private, so it is never ranked. A lower one takes the work off."""
    grade, computed, _entrant = outcome(own)
    if not (grade and computed) or computed.penalty == 100:
        return None
    return computed if rounded(grade.points) >= rounded(computed.points) else None


def _best_first(line: Row | Rung) -> float:
    return 1 if line.score is None else -rounded(line.score)


def _ranked(rows: Sequence[Row]) -> list[Row]:
    """Scores that look equal share a place. Once all have run, an earlier place gives a rise."""
    scores = sorted(rounded(row.score) for row in rows if row.score is not None)

    def placed(row: Row) -> Row:
        if row.score is None:
            return row._replace(place=None)
        place = len(scores) - bisect_right(scores, rounded(row.score)) + 1
        rise = row.place - place if row.place and len(scores) == len(rows) else 0
        return row._replace(place=place, rise=rise)

    return sorted(map(placed, rows), key=lambda row: (_best_first(row), row.alias))
