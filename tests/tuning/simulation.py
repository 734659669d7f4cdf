"""Plays contests between imaginary programs through the real decision code.

`python -m tests.tuning.simulation` prints how often equal programs get a winner, and how often
`tune` claims a gain where there is none.
"""

import random
from itertools import product
from statistics import fmean

from checker.tuning.scoring import Round
from checker.tuning.significance import Contest, failure_that_could_hide, shows_gain

NOISES = {
    "normal": lambda dice: dice.gauss(50, 5),
    "skewed": lambda dice: 100 - dice.lognormvariate(1, 1),
    "two typical scores": lambda dice: dice.choice((30, 90)) + dice.random(),
    "rare failures": lambda dice: 0 if dice.random() < 0.1 else dice.gauss(80, 1),
    "few values": lambda dice: dice.choice((98, 99, 100, 100)),
    "mostly zero": lambda dice: dice.gauss(-8, 5),
}


def play(dice, noise, leads, runs=20, cases=3, self_seeded=0):
    """A program for each of `leads`. The first `self_seeded` of them repeat their first run."""

    def one_round(lead):
        merits = tuple(noise(dice) + lead for _ in range(cases))
        scores = tuple(max(0, merit) for merit in merits)
        return Round(fmean(scores), scores, merits, merits)

    contest, fixed = Contest(len(leads), runs, negligible=0.25), list(map(one_round, leads))
    while not contest.finished:
        wanted = filter(contest.wanted, range(len(leads)))
        contest.add({n: fixed[n] if n < self_seeded else one_round(leads[n]) for n in wanted})
    return contest


def false_winners(noise, programs, repeats, **options):
    dice = random.Random(1)
    contests = (play(dice, noise, [0] * programs, **options) for _ in range(repeats))
    return sum(contest.winner is not None for contest in contests) / repeats


def rare_failure_wins(repeats, cases, spread, failing=0.02):
    """Of two programs with equal means, one scores higher but fails some cases.

    How often that one wins, and how often it wins with no word of a failure that could hide.
    """
    dice, wins, unqualified = random.Random(1), 0, 0

    def one_round(risky):
        mean, chance = (80, failing) if risky else (80 * (1 - failing), 0)
        scores = tuple(dice.gauss(mean, spread) * (dice.random() >= chance) for _ in range(cases))
        return Round(fmean(scores), scores, scores, (dice.random(),))

    for _ in range(repeats):
        contest = Contest(2, 20, negligible=0.25)
        while not contest.finished:
            contest.add({number: one_round(number) for number in (0, 1)})
        if contest.winner == 1:
            safe, risky = (fmean(each.score for each in side) for side in contest.rounds)
            wins += 1
            unqualified += not failure_that_could_hide(risky - safe, risky, contest.played * cases)
    return wins / repeats, unqualified / repeats


def false_gains(noise, pairs, repeats):
    """How often `tune`'s last check finds a gain between equal settings."""
    dice = random.Random(1)
    checks = ([noise(dice) - noise(dice) for _ in range(pairs)] for _ in range(repeats))
    return sum(map(shows_gain, checks)) / repeats


if __name__ == "__main__":
    for cases, spread in product((1, 3, 10, 30), (0.3, 1, 5)):
        wins, unqualified = rare_failure_wins(2000, cases, spread)
        title = f"fails 2% of its cases, {cases} cases, spread {spread}"
        print(f"{title}: wins {wins:.1%}, with no warning {unqualified:.1%}", flush=True)
    for pairs in (3, 6, 10, 30, 100):
        rates = (f"{n} {false_gains(f, pairs, 2000):.1%}" for n, f in NOISES.items())
        print(f"tune, {pairs} pairs: {', '.join(rates)}", flush=True)
    for title, options in {
        "two programs, one case": {"programs": 2, "cases": 1},
        "two programs, ten cases": {"programs": 2, "cases": 10},
        "two programs, --runs 3": {"programs": 2, "cases": 1, "runs": 3},
        "two programs, --runs 60": {"programs": 2, "cases": 1, "runs": 60},
        "three programs": {"programs": 3, "cases": 1},
        "five programs": {"programs": 5, "cases": 1},
        "one seeds itself, one case": {"programs": 2, "cases": 1, "self_seeded": 1},
        "one seeds itself, ten cases": {"programs": 2, "cases": 10, "self_seeded": 1},
        "both do, three cases": {"programs": 2, "self_seeded": 2},
        "both do, ten cases": {"programs": 2, "cases": 10, "self_seeded": 2},
    }.items():
        rates = (f"{n} {false_winners(f, repeats=2000, **options):.1%}" for n, f in NOISES.items())
        print(f"{title}: {', '.join(rates)}", flush=True)
