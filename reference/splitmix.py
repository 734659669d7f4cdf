"""splitmix64: the same random numbers on every machine, in every language and numpy version."""

import math
from collections.abc import MutableSequence, Sequence
from typing import TypeVar

import numpy as np

from reference.arrays import Floats, Ints, Words

T = TypeVar("T")
MASK = 2**64 - 1
GAMMA = 0x9E3779B97F4A7C15
MIX_1 = 0xBF58476D1CE4E5B9
MIX_2 = 0x94D049BB133111EB


class SplitMix:
    """A stream of random numbers. An array of k draws equals k single draws."""

    def __init__(self, seed: int) -> None:
        self.state = int(seed) & MASK

    def next(self) -> int:
        z = self.state = (self.state + GAMMA) & MASK
        z = (z ^ z >> 30) * MIX_1 & MASK
        z = (z ^ z >> 27) * MIX_2 & MASK
        return z ^ z >> 31

    def below(self, n: int) -> int:
        return self.next() % int(n)

    def between(self, low: int, high: int) -> int:
        """An integer from low to high, both included."""
        return low + self.below(high - low + 1)

    def random(self) -> float:
        """A float in [0, 1)."""
        return (self.next() >> 11) * 2.0**-53

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * self.random()

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        """Fisher-Yates in place, from the last item down."""
        picks = self.words(max(len(items) - 1, 0)).tolist()
        for i, pick in zip(range(len(items) - 1, 0, -1), picks, strict=True):
            j = pick % (i + 1)
            items[i], items[j] = items[j], items[i]

    def permutation(self, n: int) -> list[int]:
        order = list(range(n))
        self.shuffle(order)
        return order

    def words(self, *shape: int) -> Words:
        """An array of `next()`. The state only counts, so all draws are made at once."""
        count = int(math.prod(shape))
        z = np.arange(1, count + 1, dtype=np.uint64)
        z *= np.uint64(GAMMA)
        z += np.uint64(self.state)
        self.state = (self.state + count * GAMMA) & MASK
        z ^= z >> np.uint64(30)
        z *= np.uint64(MIX_1)
        z ^= z >> np.uint64(27)
        z *= np.uint64(MIX_2)
        z ^= z >> np.uint64(31)
        return z.reshape(shape)

    def integers(self, n: int, *shape: int) -> Ints:
        """An array of `below(n)`."""
        return (self.words(*shape) % np.uint64(n)).astype(np.int64)

    def floats(self, *shape: int) -> Floats:
        """An array of `random()`."""
        return (self.words(*shape) >> np.uint64(11)).astype(np.float64) * 2.0**-53
