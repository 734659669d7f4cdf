"""The 720 layouts of the six commonest letters on their own keys: few enough to solve exactly."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations

from reference.chains import Graph
from reference.lab.data import war_and_peace
from reference.splitmix import SplitMix
from reference.traps import pass_height, valleys

LETTERS = "оеаинт"


class Layouts:
    """A graph whose edges swap two letters, and a model whose state is one layout's number.

    Energy is the cost of a letter of War and Peace; the other 26 letters stay as in ЙЦУКЕН.
    """

    def __init__(self) -> None:
        keyboard = war_and_peace()
        keys = [keyboard.letters.index(letter) for letter in LETTERS]
        number = {order: i for i, order in enumerate(permutations(keys))}
        energies, edges = [], []
        for order, i in number.items():
            moved = dict(zip(keys, order, strict=True))
            state = [moved.get(key, key) for key in range(len(keyboard.keys))]
            energies.append(keyboard.energy(state) / int(keyboard.counts.sum()))
            for a, b in combinations(order, 2):
                j = number[tuple({a: b, b: a}.get(letter, letter) for letter in order)]
                if i < j:
                    edges.append((i, j))
        self.energies, self.graph = energies, Graph(energies, edges)
        self.moves = len(self.graph.neighbours[0])
        self.valleys = valleys(self.graph)
        self.best, self.trap = sorted(set(self.valleys.tolist()), key=energies.__getitem__)
        self.pass_height = pass_height(self.graph, self.trap, self.best)
        self.depth: float = self.pass_height - energies[self.trap]

    def random_state(self, rng: SplitMix) -> list[int]:
        return [rng.below(len(self.energies))]

    def energy(self, state: Sequence[int]) -> float:
        return self.energies[state[0]]

    def walk(self, state: Sequence[int]) -> "LayoutWalk":
        return LayoutWalk(self, state)


class LayoutWalk:
    def __init__(self, layouts: Layouts, state: Sequence[int]) -> None:
        self.energies, self.neighbours = layouts.energies, layouts.graph.neighbours
        self.state = list(state)

    def delta(self, move: int) -> float:
        here = self.state[0]
        return self.energies[self.neighbours[here][move]] - self.energies[here]

    def apply(self, move: int) -> None:
        self.state[0] = self.neighbours[self.state[0]][move]


@cache
def layouts() -> Layouts:
    return Layouts()
