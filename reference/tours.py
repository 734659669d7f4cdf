"""The travelling salesman. A tour lists the towns' numbers, from 0, and returns to its start."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reference.arrays import Ints

LEGS_AT_ONCE = 32


@dataclass(frozen=True)
class Towns:
    points: Ints
    names: Sequence[str]

    def length(self, tour: Sequence[int]) -> int:
        start = self.points[list(tour)]
        return int(_legs(np.roll(start, -1, axis=0) - start).sum())

    def nearest_neighbour(self) -> list[int]:
        """The baseline: from the first town always on to the nearest, the lowest on a tie."""
        tour, (xs, ys) = [0], self.points.T.astype(np.float64)
        while len(tour) < len(xs):
            x, y, xs[tour[-1]] = xs[tour[-1]], ys[tour[-1]], np.inf  # never to be nearest again
            tour.append(int(np.rint(np.sqrt((xs - x) ** 2 + (ys - y) ** 2)).argmin()))
        return tour

    def crossed(self, tour: Sequence[int]) -> NDArray[np.bool_]:
        """For the leg that leaves each town of the tour, whether it crosses another."""
        start = self.points[list(tour)]
        step = np.roll(start, -1, axis=0) - start
        found = np.zeros(len(start), dtype=np.bool_)
        low, high = np.minimum(start, start + step), np.maximum(start, start + step)
        by_left = np.argsort(low[:, 0])
        for first in range(0, len(start), LEGS_AT_ONCE):
            # In a good tour few legs' boxes overlap, and in a bad one most are soon found.
            some, later = by_left[first : first + LEGS_AT_ONCE], by_left[first:]
            later = later[low[later, 0] < high[some, 0].max()]
            overlap = (low[some, 1:] < high[later, 1]) & (high[some, 1:] > low[later, 1])
            rows, columns = np.nonzero(overlap & ~(found[some, None] & found[later]))
            i, j = some[rows], later[columns]
            ours, theirs, apart = step[i], step[j], start[j] - start[i]
            theirs_apart = _side(ours, apart) * _side(ours, apart + theirs) < 0
            ours_apart = _side(theirs, -apart) * _side(theirs, ours - apart) < 0
            crossing = theirs_apart & ours_apart
            found[i[crossing]] = found[j[crossing]] = True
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
