"""The travelling salesman. A tour lists the towns' numbers, from 0, and returns to its start."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reference.arrays import Ints


@dataclass(frozen=True)
class Towns:
    points: Ints
    names: Sequence[str]

    def length(self, tour: Sequence[int]) -> int:
        start = self.points[list(tour)]
        return int(_legs(np.roll(start, -1, axis=0) - start).sum())

    def nearest_neighbour(self) -> list[int]:
        """The baseline: from the first town always on to the nearest, the lowest on a tie."""
        tour, left = [0], np.arange(1, len(self.points))
        while len(left):
            nearest = _legs(self.points[left] - self.points[tour[-1]]).argmin()
            tour.append(int(left[nearest]))
            left = np.delete(left, nearest)
        return tour

    def crossed(self, tour: Sequence[int]) -> NDArray[np.bool_]:
        """For the leg that leaves each town of the tour, whether it crosses another."""
        start = self.points[list(tour)]
        step = np.roll(start, -1, axis=0) - start
        found = np.zeros(len(start), dtype=np.bool_)
        for i in range(len(start)):
            later, apart = step[i:], start[i:] - start[i]
            theirs_apart = _side(step[i], apart) * _side(step[i], apart + later) < 0
            ours_apart = _side(later, -apart) * _side(later, step[i] - apart) < 0
            crossing = theirs_apart & ours_apart
            found[i:] |= crossing
            found[i] |= crossing.any()
        return found


def parse_towns(text: str) -> Towns:
    """A `tour` input."""
    tokens = text.split()
    return Towns(np.array([tokens[1::3], tokens[2::3]], dtype=np.int64).T, tokens[3::3])


def _legs(steps: Ints) -> Ints:
    legs: Ints = np.rint(np.sqrt((steps * steps).sum(axis=1))).astype(np.int64)
    return legs


def _side(direction: Ints, offset: Ints) -> Ints:
    """1 where the offset lies to the left of the direction, -1 to the right and 0 on its line."""
    sides: Ints = np.sign(direction[..., 0] * offset[..., 1] - direction[..., 1] * offset[..., 0])
    return sides
