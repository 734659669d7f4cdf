from dataclasses import astuple

import pytest

from reference.keyboard import Key, Keyboard, format_keyboard
from reference.lab.data import read, war_and_peace
from reference.splitmix import SplitMix


def literal_cost(keyboard, state):
    cost = 0
    for i, (a, first) in enumerate(zip(keyboard.keys, state, strict=True)):
        cost += keyboard.counts[first] * a.price
        for j, (b, second) in enumerate(zip(keyboard.keys, state, strict=True)):
            if i != j and a.hand == b.hand:
                jump = 30 if abs(a.row - b.row) >= 2 else 20
                cost += keyboard.pairs[first, second] * (jump if a.finger == b.finger else 3)
    return cost


def test_known_values_of_war_and_peace():
    keyboard = war_and_peace()
    assert (keyboard.counts.sum(), keyboard.pairs.sum()) == (2_239_410, 1_803_548)
    assert keyboard.energy(range(32)) == 42_099_622
    assert astuple(keyboard.habits(range(32))) == pytest.approx((0.4304, 0.1987, 0.5568), abs=5e-5)
    assert format_keyboard(keyboard) == read("keyboard", "war_and_peace.keyboard")


@pytest.mark.parametrize("k", [2, 3, 9, 64])
def test_cost_and_delta_follow_the_definition(k):
    rng = SplitMix(k)
    keys = [Key(rng.below(4), rng.below(2), rng.below(2), rng.below(30)) for _ in range(k)]
    counts, pairs = rng.integers(10**9, k), rng.integers(10**9, k, k)
    keyboard = Keyboard(keys, [f"l{i}" for i in range(k)], counts, pairs)
    walk = keyboard.walk(keyboard.random_state(rng))
    cost = keyboard.energy(walk.state)
    for move in rng.integers(keyboard.moves, 10):
        cost += walk.delta(move)
        walk.apply(move)
        assert cost == literal_cost(keyboard, walk.state)
