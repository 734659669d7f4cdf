import random
from statistics import fmean

from checker.judge.result import Verdict
from checker.tuning.ranges import Range
from checker.tuning.search import moved, smoothed_best
from checker.tuning.trials import Run, Trial

RANGES = [Range("X", 0, 1, False, "linear", 0, 1), Range("N", 0, 50, True, "linear", 0, 50)]
EASE = (0, 40, -30, 10, 5, 20)  # of each case


def loss(values):
    return 100 * (values["X"] - 0.3) ** 2 + 100 * (values["N"] / 50 - 0.7) ** 2


def trial(values, merits, complete):
    return Trial(values, tuple(Run(Verdict.AC, m, m, 0.1, "") for m in merits), complete)


def trials(seed, count=40):
    chance = random.Random(seed)
    for number in range(count):
        values = {r.name: r.value_at(chance.random()) for r in RANGES}
        complete = not number or loss(values) < 12
        merits = [ease - loss(values) + chance.gauss(0, 8) for ease in EASE[: 6 if complete else 1]]
        yield trial(values, merits, complete)


def test_it_comes_nearer_the_best_than_the_luckiest_trial():
    searches = [list(trials(seed)) for seed in range(30)]
    luckiest = [max((t for t in each if t.complete), key=lambda t: t.merit) for each in searches]
    smoothed = [smoothed_best(RANGES, each) for each in searches]
    assert fmean(map(loss, smoothed)) < 0.75 * fmean(loss(t.values) for t in luckiest)
    assert all(isinstance(each["N"], int) and 0 <= each["X"] <= 1 for each in smoothed)


def test_settings_that_all_do_alike_give_one_in_range():
    flat = [trial({"X": n / 9, "N": n}, [5.0] * 6, True) for n in range(10)]
    assert 0 <= smoothed_best(RANGES, flat)["N"] <= 9


def test_a_range_widens_while_the_best_is_at_its_edge_but_not_past_its_bounds():
    heat, chance = Range("T", 1, 100, False, "log", 1e-9, 1e9), RANGES[0]
    tried = [trial({"T": heat.value_at(n / 20), "X": n / 20}, [n], True) for n in range(21)]
    hotter, likelier = moved([heat, chance], tried)
    assert 1 < hotter.low < 100 < hotter.high
    assert 0 < likelier.low < likelier.high == 1
