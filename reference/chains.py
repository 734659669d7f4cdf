"""A walk on a graph of states at a fixed temperature: exact answers, and the walk itself."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from reference.arrays import Bools, Floats, Ints
from reference.splitmix import SplitMix


class Graph:
    """States from 0 with their energies. Each edge is two arcs, sorted by `source`."""

    def __init__(
        self, energies: Floats | Sequence[float], edges: Ints | Sequence[tuple[int, int]]
    ) -> None:
        self.energies: Floats = np.array(energies, dtype=np.float64)
        self.edges: Ints = np.array(edges, dtype=np.int64).reshape(-1, 2)
        arcs = np.concatenate((self.edges, self.edges[:, ::-1]))
        self.source, self.target = arcs[np.argsort(arcs[:, 0], kind="stable")].T.copy()
        self.degrees: Ints = np.bincount(self.source, minlength=len(self.energies))
        self.first_arc: list[int] = [0, *self.degrees.cumsum().tolist()]
        self.neighbours: list[list[int]] = [
            self.target[a:b].tolist() for a, b in pairwise(self.first_arc)
        ]


def parse_chain(text: str) -> tuple[Graph, float, int]:
    """The graph, temperature and start (from 0) of a `stationary` input."""
    size, _, temperature, start, *tokens = text.split()
    numbers, n = np.array(tokens, dtype=np.int64), int(size)
    return Graph(numbers[:n].tolist(), numbers[n:] - 1), float(temperature), int(start) - 1


def reachable(graph: Graph, start: int) -> Bools:
    seen, stack = [False] * len(graph.energies), [start]
    while stack:
        if not seen[state := stack.pop()]:
            seen[state] = True
            stack += graph.neighbours[state]
    return np.array(seen)


def acceptance(graph: Graph, temperature: float, *, hastings: bool = False) -> Floats:
    """The chance that each arc is taken once it is proposed."""
    with np.errstate(over="ignore"):
        odds = np.exp((graph.energies[graph.source] - graph.energies[graph.target]) / temperature)
        if hastings:
            odds *= graph.degrees[graph.source] / graph.degrees[graph.target]
    chances: Floats = np.minimum(odds, 1)
    return chances


def stationary(
    graph: Graph, temperature: float, start: int = 0, *, hastings: bool = False
) -> Floats:
    """The long-run share of steps in each state.

    Under Hastings's rule it is Boltzmann's; the plain rule weighs it by the degrees.
    """
    inside = reachable(graph, start)
    weights = np.zeros(len(inside))
    with np.errstate(over="ignore"):
        rise = graph.energies[inside] - graph.energies[inside].min()
        weights[inside] = np.exp(-rise / temperature)
    if not hastings:
        weights *= np.maximum(graph.degrees, 1)
    shares: Floats = weights / weights.sum()
    return shares


def accepted_share(
    graph: Graph, temperature: float, start: int = 0, *, hastings: bool = False
) -> float:
    shares = stationary(graph, temperature, start, hastings=hastings)
    proposed = shares[graph.source] / graph.degrees[graph.source]
    return float((proposed * acceptance(graph, temperature, hastings=hastings)).sum())


def transitions(graph: Graph, temperature: float, *, hastings: bool = False) -> Floats:
    """The dense matrix of one step, from row to column."""
    matrix = np.zeros((len(graph.energies),) * 2)
    taken = acceptance(graph, temperature, hastings=hastings)
    matrix[graph.source, graph.target] = taken / graph.degrees[graph.source]
    np.fill_diagonal(matrix, 1 - matrix.sum(axis=1))
    return matrix


def wander(
    graph: Graph, temperature: float, start: int, rng: SplitMix, *, hastings: bool = False
) -> Iterator[int]:
    """The state after each step, without end. A refused step repeats the state."""
    chances = acceptance(graph, temperature, hastings=hastings).tolist()
    degrees, targets, first_arc = graph.degrees.tolist(), graph.target.tolist(), graph.first_arc
    state = start
    while True:
        for pick, luck in zip(*rng.floats(2, 1024).tolist(), strict=True):
            arc = first_arc[state] + int(pick * degrees[state])
            if degrees[state] and luck < chances[arc]:
                state = targets[arc]
            yield state
