"""Which submission counts. These need no server; `test_term.py` tries the rules through one."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.web.grades.rules import Attempt, Grade, PinnedGrade, Record, next_entry, outcome

DUE = datetime(2026, 3, 1, 18, 0, tzinfo=UTC)
BERLIN = ZoneInfo("Europe/Berlin")
DAY, SECOND = timedelta(days=1), timedelta(seconds=1)
IN_TIME, LATE = -DAY, 6 * SECOND


def record(*work, **facts):
    """Each piece of work is a score, when it came, and perhaps "void". The first is number 1."""
    attempts = [
        Attempt(number, score, DUE + when, bool(void))
        for number, (score, when, *void) in enumerate(work, 1)
    ]
    return replace(Record(attempts, DUE, late_penalty=10, final_test=True), **facts)


def counts(own):
    entrant = outcome(own).entrant
    return entrant and entrant.attempt.submission


def entered(own):
    return replace(own, entry=next_entry(own, (), own.deadline + SECOND))


def penalty(sent, deadline, rate, zone):
    return Record(deadline=deadline, late_penalty=rate, zone=zone).penalty(sent)


@pytest.mark.parametrize(
    ("late", "percent"),
    [(-DAY, 0), (0 * DAY, 0), (SECOND, 30), (DAY, 30), (DAY + SECOND, 60), (9 * DAY, 100)],
)
def test_each_day_begun_costs_the_penalty(late, percent):
    assert penalty(DUE + late, DUE, 30, UTC) == percent


@given(st.lists(st.timedeltas(-99 * DAY, 99 * DAY), min_size=2, max_size=2), st.integers(0, 100))
def test_later_never_costs_less(delays, rate):
    sooner, later = (penalty(DUE + delay, DUE, rate, BERLIN) for delay in sorted(delays))
    assert 0 <= sooner <= later <= 100


def test_a_late_day_ends_at_the_deadlines_hour_when_the_clocks_change():
    for month, day in ((3, 28), (10, 24)):
        due = datetime(2026, month, day, 23, 0, tzinfo=BERLIN)
        next_day = (due + DAY).astimezone(UTC)
        found = [
            penalty(next_day + late, due.astimezone(UTC), 10, BERLIN) for late in (0 * DAY, SECOND)
        ]
        assert found == [10, 20]


def test_of_equal_points_the_earlier_counts_and_void_work_alone_earns_0():
    assert outcome(record((90, IN_TIME), (100, LATE), final_test=False)).grade.submission == 1
    for final_test in (False, True):
        assert outcome(record((90, IN_TIME, "void"), final_test=final_test)).grade.points == 0


@pytest.mark.parametrize(
    ("work", "facts", "number"),
    [
        ([(0, IN_TIME), (63, LATE)], {}, 2),
        ([(0, IN_TIME, "void"), (63, LATE)], {}, 2),
        ([(63, LATE, "void"), (63, LATE)], {}, 2),
        ([(8, LATE), (64, LATE)], {}, 2),
        ([(None, IN_TIME), (1, LATE)], {}, 2),
        ([(0, IN_TIME), (1, LATE), (2, LATE)], {}, 2),
        ([(0, IN_TIME), (0, LATE)], {}, 1),
        ([(58, IN_TIME), (70, LATE)], {}, 2),  # 5 more, to the point
        ([(58.01, IN_TIME), (70, LATE)], {}, 1),
        (
            [(50, IN_TIME), (62, LATE), (66, LATE)],
            {},
            2,
        ),  # the third gains too little on the second
        ([(60, IN_TIME), (10, IN_TIME)], {"students_choice": 2}, 2),
        ([(60, IN_TIME), (0, IN_TIME), (70, LATE)], {"students_choice": 2}, 2),
        ([(60, IN_TIME), (0, IN_TIME), (80, LATE)], {"students_choice": 2}, 3),
        ([(60, IN_TIME), (61, LATE)], {"students_choice": 2}, 1),
        ([(85, IN_TIME), (100, LATE)], {"full_marks_at": 80}, 1),
        ([(85, IN_TIME), (95, IN_TIME)], {"full_marks_at": 80}, 2),
        ([(100, LATE)], {"late_penalty": 100}, None),
        ([(0, IN_TIME), (100, 10 * DAY)], {}, 1),
        ([(60, IN_TIME), (1, LATE), (100, LATE)], {"instructors_choice": 2}, 2),
    ],
)
def test_which_submission_takes_the_final_test(work, facts, number):
    assert counts(record(*work, **facts)) == number


def test_the_better_of_two_runs_is_never_taken():
    own = entered(record((50, IN_TIME), (90, LATE), final_scores={1: 70, 2: 40}))
    assert outcome(own).grade.points == 36


def test_an_extension_leads_back_to_no_run_that_was_given_up():
    chosen = entered(record((60, IN_TIME), (10, IN_TIME), students_choice=2))
    own = entered(replace(record((60, IN_TIME), (10, IN_TIME), (90, LATE)), entry=chosen.entry))
    assert counts(replace(own, students_choice=2, deadline=DUE + DAY)) == 3

    # 63 and 69.3 points; but 70 and 69.3 after an extension that covers only the first.
    first = entered(record((70, LATE)))
    own = entered(record((70, LATE), (77, DAY), entry=first.entry))
    assert counts(own) == 2 == counts(replace(own, deadline=DUE + LATE))


def test_late_work_waits_for_earlier_work_that_has_no_result():
    own = replace(record(), attempts=[Attempt(2, 70, DUE + LATE)])
    assert next_entry(own, [Attempt(1, None, DUE + SECOND)], DUE + DAY) is None
    assert next_entry(own, [Attempt(3, None, DUE + DAY)], DUE + DAY).seen == 2


@pytest.mark.parametrize("final_test", [False, True])
@pytest.mark.parametrize(("new", "points"), [(None, 30), (20, 30), (50, 45), (100, 90)])
def test_new_work_can_only_raise_a_pinned_grade(final_test, new, points):
    work = [(30, IN_TIME), (80, LATE), (new, LATE)]
    own = record(*work, final_test=final_test, pin=PinnedGrade(Grade(1, 30), 2))
    assert outcome(own).grade.points == points
    assert outcome(own.unpinned()).grade.points == max(72, points)
