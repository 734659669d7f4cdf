"""Made-up racing circuits.

Only the four operations and square roots are used, each as a numpy call of its own, so a seed
gives the same bits on every machine.
"""

import numpy as np

from reference.arrays import Floats
from reference.splitmix import SplitMix


def circuit(rng: SplitMix, points: int = 221, step: float = 20, decimals: int = 2) -> Floats:
    """An anticlockwise centre line of straights and bends, its points about `step` metres apart."""
    line = _draft(rng, points)
    while _pinched(line):
        line = _draft(rng, points)
    return np.round(line * float(points * step / distances(line)[-1]), decimals)


def directions(shares: Floats) -> Floats:
    """Unit vectors that go once round, anticlockwise from east, as `shares` go from 0 to 1."""
    x = np.abs(4 * shares - 2) - 1
    y = np.where(shares < 0.5, 1, -1) * (1 - np.abs(x))
    length = np.sqrt(x * x + y * y)
    return np.stack([x / length, y / length], axis=1)


def distances(line: Floats) -> Floats:
    """How far along the ring each point is, and then the ring's length."""
    dx, dy = (np.roll(line, -1, axis=0) - line).T
    return np.concatenate(([0.0], np.cumsum(np.sqrt(dx * dx + dy * dy))))


def _draft(rng: SplitMix, points: int) -> Floats:
    corners = max(5, points // 14)
    shares = (np.arange(corners) + 0.7 * rng.floats(corners)) / corners
    # The more corners there are, the less they swing, or the ring would be all needles.
    reach = 1 - min(0.7, 12 / corners) * rng.floats(corners, 1)
    polygon = directions(shares) * reach * (rng.uniform(1, 1.7), 1)
    line = _resample(_round_corners(polygon, 0.15 + 0.35 * rng.floats(corners, 1)), points)
    for _ in range(2):
        line = (np.roll(line, 1, axis=0) + 2 * line + np.roll(line, -1, axis=0)) / 4
    return _resample(line, points)


def _pinched(line: Floats) -> bool:
    """Whether some hairpin is a needle: two of its points are much less than a step apart."""
    least = 0.75 * distances(line)[-1] / len(line)
    gaps = ((np.roll(line, k, axis=0) - line).T for k in range(1, min(20, len(line) // 2) + 1))
    return any((dx * dx + dy * dy < least * least).any() for dx, dy in gaps)


def _round_corners(polygon: Floats, cuts: Floats) -> Floats:
    """Each corner as a parabola that starts and ends a share `cuts` of the way along its sides."""
    entry = cuts * (np.roll(polygon, 1, axis=0) - polygon)
    leave = cuts * (np.roll(polygon, -1, axis=0) - polygon)
    t = (np.arange(16) / 15.5)[:, None]
    arcs = polygon[:, None] + (1 - t) * (1 - t) * entry[:, None] + t * t * leave[:, None]
    return arcs.reshape(-1, 2)


def _resample(line: Floats, points: int) -> Floats:
    along = distances(line)
    wanted = np.arange(points) * (along[-1] / points)
    i = np.searchsorted(along, wanted, side="right") - 1
    share = (wanted - along[i]) / (along[i + 1] - along[i])
    spaced: Floats = line[i] + share[:, None] * (line[(i + 1) % len(line)] - line[i])
    return spaced
