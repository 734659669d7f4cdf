"""The traps of a graph of states: how deep they are and, exactly, how long they hold a walk."""

from collections.abc import Sequence

import numpy as np

from reference.arrays import Bools, Floats, Ints
from reference.chains import Graph, transitions


def valleys(graph: Graph) -> Ints:
    """For each state, the local minimum in which steepest descent from it ends."""
    energies = graph.energies
    bottoms = np.arange(len(energies))
    for state in np.argsort(energies, kind="stable"):
        lowest = min([state, *graph.neighbours[state]], key=energies.__getitem__)
        bottoms[state] = bottoms[lowest]
    return bottoms


def pass_height(graph: Graph, a: int, b: int) -> float:
    """The least energy to which a path from a to b must climb; infinite if there is none.

    States are added from the lowest up, each merging the disjoint sets of its neighbours.
    """
    parent: dict[int, int] = {}

    def root(state: int) -> int:
        while parent[state] != state:
            parent[state] = parent[parent[state]]
            state = parent[state]
        return state

    for state in np.argsort(graph.energies, kind="stable").tolist():
        parent[state] = state
        for neighbour in graph.neighbours[state]:
            if neighbour in parent:
                parent[root(neighbour)] = state
        if a in parent and b in parent and root(a) == root(b):
            return float(graph.energies[state])
    return np.inf


def hitting_times(graph: Graph, temperature: float, goal: Bools) -> Floats:
    """The expected number of Metropolis steps from each state to the first state in `goal`."""
    on_the_way = transitions(graph, temperature)[~goal][:, ~goal]
    times = np.zeros(len(goal))
    times[~goal] = np.linalg.solve(np.eye(len(on_the_way)) - on_the_way, np.ones(len(on_the_way)))
    return times


def time_shares(graph: Graph, temperature: float, start: int, steps: int) -> Floats:
    """The expected share of a walk's first `steps` steps that end in each state."""
    # `visits` covers as many steps as `leap` makes; both double with each bit of `steps`.
    leap = transitions(graph, temperature)
    visits, total = leap[start], np.zeros(len(leap))
    for bit in reversed(f"{steps:b}"):
        if bit == "1":
            total = visits + total @ leap
        visits, leap = visits + visits @ leap, leap @ leap
    return total / steps


def after_cooling(graph: Graph, temperatures: Floats | Sequence[float]) -> Floats:
    """The chance of each state after one step at each temperature, from a uniform start."""
    n = len(graph.energies)
    rising = graph.energies[graph.edges[:, 0]] < graph.energies[graph.edges[:, 1]]
    low, high = np.where(rising[:, None], graph.edges, graph.edges[:, ::-1]).T.copy()
    drop, degrees = graph.energies[low] - graph.energies[high], np.maximum(graph.degrees, 1)
    chances = np.full(n, 1 / n)
    for temperature in temperatures:
        proposed = chances / degrees
        # Below e^-100 nothing is lost, and numbers near underflow are slow.
        climb = np.exp(np.maximum(drop / temperature, -100))
        flow = proposed.take(low) * climb - proposed.take(high)
        chances += np.bincount(high, flow, n) - np.bincount(low, flow, n)
    return chances
