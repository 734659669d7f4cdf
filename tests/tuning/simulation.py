"""Plays contests between imaginary programs through the real decision code.

`python -m tests.tuning.simulation` prints how often equal programs get a winner.
"""

import random
from statistics import fmean

from checker.tuning.scoring import Round
from checker.tuning.significance import Contest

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


if __name__ == "__main__":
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
