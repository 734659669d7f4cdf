"""The royal road of Mitchell, Forrest and Holland: only a whole block of ones earns anything."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reference.arrays import Bools, Floats, Ints
from reference.splitmix import SplitMix


@dataclass(frozen=True)
class RoyalRoad:
    """A model and a genome. Energy is the points still missing, and a move flips one bit."""

    blocks: int = 8
    bits: int = 8
    alleles = 2

    @property
    def genes(self) -> int:
        return self.blocks * self.bits

    @property
    def moves(self) -> int:
        return self.genes

    def complete(self, population: Ints) -> Bools:
        """Which blocks of each string are all ones."""
        return np.asarray(population.reshape(-1, self.blocks, self.bits).all(axis=2))

    def energies(self, population: Ints) -> Floats:
        missing: Floats = (~self.complete(population)).sum(axis=1) * float(self.bits)
        return missing

    def energy(self, state: Sequence[int]) -> float:
        return float(self.energies(np.array(state))[0])

    def mutate(self, values: Ints, rng: SplitMix) -> Ints:
        return 1 - values

    def random_state(self, rng: SplitMix) -> list[int]:
        return list(rng.integers(self.alleles, self.genes).tolist())

    def walk(self, state: Sequence[int]) -> "RoadWalk":
        return RoadWalk(self.bits, state)


class RoadWalk:
    def __init__(self, bits: int, state: Sequence[int]) -> None:
        self.bits, self.state = bits, list(state)

    def delta(self, move: int) -> int:
        first, bit = move - move % self.bits, self.state[move]
        others_are_ones = sum(self.state[first : first + self.bits]) - bit == self.bits - 1
        return others_are_ones * (self.bits if bit else -self.bits)

    def apply(self, move: int) -> None:
        self.state[move] ^= 1
