import math
from itertools import combinations, islice

import numpy as np
import pytest

from reference import chains, traps
from reference.splitmix import SplitMix

both_rules = pytest.mark.parametrize("hastings", [False, True])
some_graphs = pytest.mark.parametrize("seed", range(8))


def random_graph(seed, n=7):
    rng = SplitMix(seed)
    edges = [(i, j) for i, j in combinations(range(n), 2) if j == i + 1 or rng.random() < 0.25]
    return chains.Graph(3 * rng.floats(n), edges)


def literal_step(graph, temperature, hastings=False):
    n, edges = len(graph.energies), graph.edges.tolist()
    near = [[y for y in range(n) if [x, y] in edges or [y, x] in edges] for x in range(n)]
    step = np.eye(n)
    for x in range(n):
        for y in near[x]:
            odds = math.exp((graph.energies[x] - graph.energies[y]) / temperature)
            step[x, y] = min(1, odds * (len(near[x]) / len(near[y])) ** hastings) / len(near[x])
            step[x, x] -= step[x, y]
    return step


def test_the_worked_sample():
    chain = chains.parse_chain("4 2 1.0 1  0 1 1 -50  1 2  2 3")
    plain = [*chains.stationary(*chain), chains.accepted_share(*chain)]
    fair = [*chains.stationary(*chain, hastings=True), chains.accepted_share(*chain, hastings=True)]
    assert plain == pytest.approx([0.475366886, 0.349755409, 0.174877705, 0, 0.699510818], abs=1e-9)
    assert fair == pytest.approx([0.576116885, 0.211941558, 0.211941558, 0, 0.423883115], abs=1e-9)


@both_rules
@pytest.mark.filterwarnings("error")
def test_a_lone_state_and_a_huge_gap(hastings):
    graph = chains.Graph([10**9, -(10**9), 0], [(0, 1)])
    assert chains.stationary(graph, 1e-9, 0, hastings=hastings).tolist() == [0, 1, 0]
    assert chains.stationary(graph, 1, 2, hastings=hastings).tolist() == [0, 0, 1]
    assert chains.accepted_share(graph, 1, 2, hastings=hastings) == 0
    assert set(islice(chains.wander(graph, 1, 2, SplitMix(1), hastings=hastings), 9)) == {2}


@both_rules
@some_graphs
def test_the_long_run_is_the_limit_of_single_steps(seed, hastings):
    graph = random_graph(seed)
    step = literal_step(graph, 1.5, hastings)
    limit = np.linalg.matrix_power(step, 10_000)[0]
    assert chains.transitions(graph, 1.5, hastings=hastings) == pytest.approx(step)
    assert chains.stationary(graph, 1.5, hastings=hastings) == pytest.approx(limit)
    moved = limit @ (1 - step.diagonal())
    assert chains.accepted_share(graph, 1.5, hastings=hastings) == pytest.approx(moved)
    path = list(islice(chains.wander(graph, 1.5, 0, SplitMix(seed), hastings=hastings), 100_000))
    assert np.bincount(path) / len(path) == pytest.approx(limit, abs=0.02)


@some_graphs
def test_exact_walks_equal_step_by_step_ones(seed):
    graph, goal = random_graph(seed), np.arange(7) == 6
    step, steps = literal_step(graph, 1), 1 + 5 * seed
    visits = sum(np.linalg.matrix_power(step, k)[0] for k in range(1, steps + 1))
    assert traps.time_shares(graph, 1, 0, steps) == pytest.approx(visits / steps)

    times = traps.hitting_times(graph, 1, goal)
    assert times == pytest.approx(np.where(goal, 0, 1 + step @ times))

    chances, temperatures = np.full(7, 1 / 7), [3, 1, 0.3, 0.1]
    for temperature in temperatures:
        chances = chances @ literal_step(graph, temperature)
    assert traps.after_cooling(graph, temperatures) == pytest.approx(chances)


@some_graphs
def test_the_pass_is_the_lowest_top_of_any_path(seed):
    graph = random_graph(seed)

    def tops(path):
        if path[-1] == 6:
            return [graph.energies[path].max()]
        onward = [state for state in graph.neighbours[path[-1]] if state not in path]
        return [top for state in onward for top in tops([*path, state])]

    assert traps.pass_height(graph, 0, 6) == min(tops([0]))


def test_valleys_follow_steepest_descent():
    graph = chains.Graph([1, 2, 5, 3, 0, 9], [(0, 1), (1, 2), (2, 3), (3, 4)])
    assert traps.valleys(graph).tolist() == [0, 0, 0, 4, 4, 5]
    assert traps.pass_height(graph, 0, 5) == math.inf
