"""The racing line: a position across the road in each gate, and the lap time that it gives."""

from collections.abc import Sequence

import numpy as np

from reference.arrays import Floats, Ints
from reference.splitmix import SplitMix
from reference.track import ARTICLE_CAR, Car, lap_times

LETTERS = "abcdefghijklmnopqrstu"
CENTRE = LETTERS.index("k")
METRES_PER_LETTER = 0.5
POINTS_PER_GATE = 3
SHIFTS = (-3, -2, -1, 1, 2, 3)


def parse_word(word: str) -> list[int]:
    return [LETTERS.index(letter) for letter in word]


def format_word(state: Sequence[int]) -> str:
    return "".join(LETTERS[gene] for gene in state)


def left_normals(centre: Floats) -> Floats:
    dx, dy = (np.roll(centre, -1, axis=0) - np.roll(centre, 1, axis=0)).T
    normals: Floats = np.stack((-dy, dx), axis=1) / np.sqrt(dx * dx + dy * dy)[:, None]
    return normals


class Racing:
    """A model and a genome. A move shifts from one to `span` neighbouring gates together."""

    alleles = len(LETTERS)

    def __init__(self, centre: Floats, car: Car = ARTICLE_CAR, span: int = 1) -> None:
        self.centre, self.car = centre, car
        self.normals = left_normals(centre)
        point = np.arange(len(centre))
        self._behind = point // POINTS_PER_GATE
        self.genes = int(self._behind[-1]) + 1
        self._ahead = (self._behind + 1) % self.genes
        # The stretch from the last gate back to the first may be shorter than the others.
        stretch = np.minimum(POINTS_PER_GATE, len(centre) - self._behind * POINTS_PER_GATE)
        self._share = point % POINTS_PER_GATE / stretch
        self.moves = self.genes * len(SHIFTS) * span

    def lines(self, population: Ints | Sequence[int]) -> Floats:
        """The points (n, 2) of one state, or (..., n, 2) of a stack of states."""
        gates = (np.asarray(population) - CENTRE) * METRES_PER_LETTER
        behind, ahead = gates.take(self._behind, axis=-1), gates.take(self._ahead, axis=-1)
        offset = behind + (ahead - behind) * self._share
        # All x, then all y: the lap's arithmetic runs along each of them.
        planes = np.empty((*offset.shape[:-1], 2, offset.shape[-1]))
        for axis in (0, 1):
            planes[..., axis, :] = self.centre[:, axis] + offset * self.normals[:, axis]
        return planes.swapaxes(-1, -2)

    def energies(self, population: Ints) -> Floats:
        return lap_times(self.lines(population), self.car)

    def energy(self, state: Sequence[int]) -> float:
        return float(lap_times(self.lines(state), self.car))

    def random_state(self, rng: SplitMix) -> list[int]:
        return list(rng.integers(self.alleles, self.genes).tolist())

    def mutate(self, values: Ints, rng: SplitMix) -> Ints:
        shifts = np.take(SHIFTS, rng.integers(len(SHIFTS), len(values)))
        mutated: Ints = np.clip(values + shifts, 0, self.alleles - 1)
        return mutated

    def walk(self, state: Sequence[int]) -> "RacingWalk":
        return RacingWalk(self, state)


class RacingWalk:
    """A lap has no cheap Δ: each costs a whole evaluation, which `apply` then reuses."""

    def __init__(self, racing: Racing, state: Sequence[int]) -> None:
        self.racing, self.state = racing, list(state)
        self._time = racing.energy(state)
        self._tried: dict[int, tuple[list[int], float]] = {}

    def delta(self, move: int) -> float:
        rest, shift = divmod(move, len(SHIFTS))
        extra, first = divmod(rest, len(self.state))
        state = self.state.copy()
        for gate in range(first, first + extra + 1):
            gate %= len(state)
            state[gate] = min(max(state[gate] + SHIFTS[shift], 0), len(LETTERS) - 1)
        time = self.racing.energy(state)
        self._tried = {move: (state, time)}
        return time - self._time

    def apply(self, move: int) -> None:
        if move not in self._tried:
            self.delta(move)
        self.state, self._time = self._tried.pop(move)
