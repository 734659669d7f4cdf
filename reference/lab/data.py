"""The real data, from the problems that credit it, and a part small enough to solve exactly."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations
from pathlib import Path

from reference.chains import Graph
from reference.keyboard import Keyboard, parse_keyboard
from reference.labels import Labels, parse_map
from reference.racing import Racing
from reference.splitmix import SplitMix
from reference.track import parse_tsv
from reference.traps import pass_height, valleys

PROBLEMS = Path(__file__).parents[2] / "problems"
LETTERS = "оеаинт"


def read(problem: str, name: str) -> str:
    return (PROBLEMS / problem / "generators" / name).read_text(encoding="utf-8")


@cache
def almaty() -> Labels:
    return Labels(parse_map(read("labeling", "almaty.map")))


@cache
def war_and_peace() -> Keyboard:
    return parse_keyboard(read("keyboard", "war_and_peace.keyboard"))


@cache
def sokol() -> Racing:
    return Racing(parse_tsv(read("laptime", "sokol_221_smoothed.tsv")))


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
