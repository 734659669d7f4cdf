"""What a search needs from a model, and what it reports.

A state is a sequence of small integers: a corner for each label, a letter for each key, a
position in each gate. Lower energy is better.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from reference.arrays import Floats, Ints
from reference.splitmix import SplitMix

State: TypeAlias = tuple[int, ...]


class Walk(Protocol):
    """A state that changes a move at a time, with whatever makes the next Δ cheap."""

    state: list[int]

    def delta(self, move: int) -> float:
        """The change of energy that the move would make."""

    def apply(self, move: int) -> None: ...


class Model(Protocol):
    """For descent, annealing and random search. Moves are numbered from 0 to `moves` - 1."""

    @property
    def moves(self) -> int: ...

    def random_state(self, rng: SplitMix) -> Sequence[int]: ...

    def energy(self, state: Sequence[int]) -> float: ...

    def walk(self, state: Sequence[int]) -> Walk: ...


class Genome(Protocol):
    """For the genetic algorithm: any `genes` values below `alleles` make a state."""

    @property
    def genes(self) -> int: ...

    @property
    def alleles(self) -> int: ...

    def energies(self, population: Ints) -> Floats:
        """The energy of each row."""

    def mutate(self, values: Ints, rng: SplitMix) -> Ints:
        """New values for the genes that were picked to mutate."""


@dataclass(frozen=True)
class Progress:
    """Where a search stands. Every search is a generator of these; `finish` takes the last."""

    evaluations: int
    best: State
    best_energy: float
    found_at: int
    """The evaluation that found the best state."""
    state: State
    energy: float
    uphill_share: float = 0.0
    """Of the uphill moves offered since the previous report, the share that annealing took."""


def finish(search: Iterable[Progress]) -> Progress:
    return deque(search, maxlen=1)[0]
