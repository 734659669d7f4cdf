import math
from itertools import pairwise

import numpy as np
import pytest

from reference.genetic import Breeding, evolve, generations
from reference.lab.data import almaty, layouts, sokol, war_and_peace
from reference.model import finish
from reference.racing import Racing
from reference.royalroad import RoyalRoad
from reference.search import (
    anneal,
    constant,
    descend,
    geometric,
    logarithmic,
    random_search,
    restarts,
)
from reference.splitmix import SplitMix

MODELS = {
    "labels": almaty,
    "keyboard": war_and_peace,
    "racing": lambda: Racing(sokol().centre[::8], span=3),
    "royal road": lambda: RoyalRoad(4, 3),
    "layouts": layouts,
}
SEARCHES = {
    "anneal": lambda model, rng, budget: anneal(model, rng, budget, geometric(20, 0.1), every=64),
    "restarts": restarts,
    "random": random_search,
}


@pytest.fixture(params=MODELS)
def model(request):
    return MODELS[request.param]()


class Counted(RoyalRoad):
    """Records the energy of each string that it is asked about."""

    def __init__(self):
        super().__init__(8, 3)
        self.seen = []

    def energies(self, population):
        energies = super().energies(population)
        self.seen += energies.tolist()
        return energies


def test_delta_is_the_change_of_energy(model):
    rng = SplitMix(1)
    walk = model.walk(model.random_state(rng))
    for move, other in rng.integers(model.moves, 200, 2).tolist():
        before, delta = model.energy(walk.state), walk.delta(move)
        walk.delta(other)
        walk.apply(move)
        assert delta == pytest.approx(model.energy(walk.state) - before, abs=1e-9)


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("budget", [1, 2, 300])
def test_a_search_spends_its_budget_and_reports_true_energies(model, search, budget):
    reports = list(SEARCHES[search](model, SplitMix(2), budget))
    assert reports[-1].evaluations == budget
    for p in reports:
        assert p.best_energy == pytest.approx(model.energy(p.best))
        assert p.energy == pytest.approx(model.energy(p.state))
        assert p.best_energy <= p.energy
        assert p.found_at <= p.evaluations
    assert all(a.best_energy >= b.best_energy for a, b in pairwise(reports))


def test_descent_ends_where_no_move_helps(model):
    walk = model.walk(descend(model, SplitMix(3)).state)
    assert min(walk.delta(move) for move in range(model.moves)) >= 0


@pytest.mark.parametrize("every", [1, 7, 5000])
def test_annealing_is_the_metropolis_rule(every):
    labels, rng, steps = almaty(), SplitMix(4), 1500
    state = labels.random_state(rng)
    moves, luck = SplitMix(rng.next()), SplitMix(rng.next())
    seen = [(labels.energy(state), 0, tuple(state))]
    for k in range(steps):
        label, other = divmod(moves.below(labels.moves), 4)
        moved = state.copy()
        moved[label] = [s for s in range(5) if s != state[label]][other]
        rise = max(labels.energy(moved) - labels.energy(state), 0)
        if 1 - luck.random() <= math.exp(-rise / (40 * 0.25 ** (k / (steps - 1)))):
            state = moved
            seen.append((labels.energy(state), k + 1, tuple(state)))
    end = finish(anneal(labels, SplitMix(4), steps, geometric(40, 10), every=every))
    assert (end.best_energy, end.found_at, end.best) == min(seen)
    assert end.state == tuple(state) != end.best


def test_schedules():
    k = np.arange(3.0)
    assert geometric(8, 2)(k, 3) == pytest.approx([8, 4, 2])
    assert logarithmic(3)(k, 3) == pytest.approx([3 / math.log(n) for n in (2, 3, 4)])
    assert constant(5)(k, 3).tolist() == [5, 5, 5]


@pytest.mark.parametrize("budget", [1, 40, 41, 500])
def test_evolution_spends_its_budget_and_keeps_the_best(budget):
    road = Counted()
    end = finish(evolve(road, SplitMix(5), budget))
    assert len(road.seen) == end.evaluations == budget
    assert end.energy == end.best_energy == min(road.seen)
    assert end.found_at == 1 + road.seen.index(end.best_energy)


def test_only_crossover_and_mutation_make_new_strings():
    def novelties(**rates):
        history = generations(RoyalRoad(), SplitMix(6), 78, Breeding(**rates))
        parents, children = ({tuple(row) for row in population} for _, population, _ in history)
        return len(children - parents)

    assert novelties(crossover=0, mutations=0) == 0
    assert novelties(crossover=1, mutations=0) > 30
    assert novelties(crossover=0, mutations=8) > 30


def test_the_elite_does_not_pin_a_population_to_a_plateau():
    """With ties going to the old, such runs take half a million evaluations."""
    for seed in range(3):
        assert any(p.energy == 0 for p in evolve(RoyalRoad(), SplitMix(seed), 100_000))
