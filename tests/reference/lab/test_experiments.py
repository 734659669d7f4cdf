from functools import cache
from importlib import import_module

import pytest

from reference.lab.experiment import Cores, OptionError
from reference.lab.stats import Conclusion

pytestmark = pytest.mark.long

QUICK = {
    "labels": {"budget": 60_000, "runs": 6},
    "keyboard": {"budget": 30_000, "runs": 5},
    "boltzmann": {"runs": 9},
    "escape": {"runs": 150},
    "cooling": {"steps": 10_000, "runs": 300},
    "hastings": {"steps": 50_000, "runs": 6},
    "racing": {"budget": 1000, "runs": 6},
    "schema": {"generations": 2000},
    "royalroad": {"runs": 12},
}


@cache
def report(name):
    experiment = import_module(f"reference.lab.{name}")
    return experiment.run(experiment.Settings(**QUICK[name]), Cores())


def figure(name, label):
    return {figure.name: figure for figure in report(name).figures}[label]


def verdicts(name, words=""):
    return {claim.verdict for claim in report(name).claims if words in claim.text}


@pytest.mark.parametrize(
    ("name", "label", "value"),
    [
        ("keyboard", "cost a letter: ЙЦУКЕН", "18.799"),
        ("boltzmann", "cost a letter: the best layout", "18.047"),
        ("boltzmann", "cost a letter: the trap", "18.331"),
        ("boltzmann", "cost a letter: the pass", "18.785"),
        ("boltzmann", "depth of the trap", "0.454"),
        ("boltzmann", "T = 0.3: Boltzmann, % in best", "3.02"),
        ("boltzmann", "T = 0.1: Boltzmann, % in best", "19.92"),
        ("boltzmann", "T = 0.05: Boltzmann, % in best", "27.07"),
        ("escape", "T = 0.07: slope of ln(steps) in 1/T", "0.454"),
        ("racing", "lap, s: the centre line", "100.15"),
    ],
)
def test_exact_values(name, label, value):
    found = figure(name, label)
    assert f"{found.exact:.{found.digits}f}" == value


@pytest.mark.parametrize("name", ["escape", "cooling", "schema"])
def test_sampled_means_agree_with_exact_ones(name):
    pairs = [(f.measured, f.exact) for f in report(name).figures if f.measured and f.exact]
    assert len(pairs) >= 3
    for measured, exact in pairs:
        assert abs(measured.value - exact) <= measured.high - measured.low


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("labels", "60,000 checks"),
        ("labels", "uphill"),
        ("keyboard", "no worse"),
        ("keyboard", "vowels"),
        ("boltzmann", ""),
        ("escape", "0.07"),
        ("cooling", ""),
        ("hastings", ""),
        ("racing", "Crossover helps"),
        ("racing", "random line"),
        ("schema", ""),
        ("royalroad", ""),
    ],
)
def test_clear_claims_hold(name, words):
    assert verdicts(name, words) == {Conclusion.HOLDS}


@pytest.mark.parametrize(("name", "words"), [("labels", " 3,000 checks"), ("escape", "T = 0.2")])
def test_a_false_claim_is_called_false(name, words):
    assert verdicts(name, words) == {Conclusion.FAILS}


def test_searches_land_near_the_known_values():
    assert 17 <= figure("labels", "hidden at 60,000: annealing").measured.value <= 21
    assert 23 <= figure("labels", "hidden at 60,000: restarts").measured.value <= 26
    assert 14.11 < figure("keyboard", "cost a letter: annealing").measured.value < 14.2
    assert 99.3 < figure("racing", "after 1,000: genetic").measured.value < 100.7
    assert 101.9 < figure("racing", "after 1,000: no crossover").measured.value < 103.3


def test_a_cold_walk_stays_in_the_trap_and_a_warm_one_does_not():
    assert figure("boltzmann", "T = 0.05: walk, % in trap").measured.value > 20
    assert figure("boltzmann", "T = 0.1: walk, % in best").measured.value == pytest.approx(
        20, abs=2
    )


def test_settings_are_checked_outside_the_command_too():
    from reference.lab.labels import Settings

    with pytest.raises(OptionError, match="--runs must be from 2 to 1000, not 0"):
        Settings(runs=0)
