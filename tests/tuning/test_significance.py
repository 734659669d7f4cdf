"""How often the decision code errs, and how soon it stops."""

import random
from statistics import fmean

import pytest

from checker.tuning.significance import estimate
from tests.tuning.simulation import NOISES, false_gains, false_winners, play, rare_failure_wins


@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize(("programs", "self_seeded"), [(2, 0), (3, 0), (2, 1), (2, 2)])
def test_equal_programs_seldom_get_a_winner(noise, programs, self_seeded):
    assert false_winners(NOISES[noise], programs, 300, self_seeded=self_seeded) <= 0.05


@pytest.mark.parametrize("cases", [1, 10])
def test_a_win_that_rests_on_an_unseen_failure_says_so(cases):
    wins, with_no_warning = rare_failure_wins(200, cases, spread=1)
    assert with_no_warning <= 0.05 < wins


@pytest.mark.parametrize("noise", NOISES)
def test_tune_seldom_claims_a_gain_that_is_not_there(noise):
    assert false_gains(NOISES[noise], 6, 500) <= 0.05


def test_a_real_gain_is_found_and_a_large_one_early():
    dice = random.Random(2)
    small, large = (
        [play(dice, NOISES["normal"], [0, lead, 0]) for _ in range(100)] for lead in (6, 30)
    )
    assert sum(contest.winner == 1 for contest in small) >= 95
    assert all(contest.winner == 1 for contest in large)
    assert fmean(contest.played for contest in large) < 6


def test_a_beaten_program_runs_no_more():
    contest = play(random.Random(3), NOISES["normal"], [0, 0, -45])
    assert contest.winner is None and contest.unbeaten == [0, 1]
    assert len(contest.rounds[2]) < 10 < len(contest.rounds[0])


def test_a_negligible_difference_ends_the_contest():
    contest = play(random.Random(4), lambda dice: dice.gauss(50, 0.01), [0, 0])
    assert (contest.winner, contest.played) == (None, 4)


def test_raw_costs_decide_where_the_score_is_flat():
    assert play(random.Random(5), NOISES["normal"], [-200, -150]).winner == 1


def test_the_interval_is_students():
    assert estimate([1, 2, 3, 4, 5]).interval() == pytest.approx((1.0368, 4.9632), abs=1e-4)
