"""Labels on a map: where each may stand, what it hits there, and the energy of a placement."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from reference.arrays import Ints
from reference.splitmix import SplitMix

HIDDEN = 4
STATES = 5
STATE_COSTS = (0, 1, 2, 3, 15)
CLASH = 40


@dataclass(frozen=True)
class Place:
    x: int
    y: int
    w: int
    h: int
    name: str

    def box(self, state: int) -> tuple[int, int, int, int]:
        """Left, bottom, right and top of the label in a shown state."""
        left, bottom = self.x - self.w * (state % 2), self.y - self.h * (state // 2)
        return left, bottom, left + self.w, bottom + self.h


@dataclass(frozen=True)
class Map:
    width: int
    height: int
    places: tuple[Place, ...]


def parse_map(text: str) -> Map:
    """The map at the head of a `labeling` or `fastdelta` input."""
    tokens = text.split()
    n, width, height = map(int, tokens[:3])
    rows = (tokens[3 + 5 * i : 8 + 5 * i] for i in range(n))
    places = (Place(int(x), int(y), int(w), int(h), name) for x, y, w, h, name in rows)
    return Map(width, height, tuple(places))


def format_map(area: Map) -> str:
    rows = (f"{p.x} {p.y} {p.w} {p.h} {p.name}\n" for p in area.places)
    return f"{len(area.places)} {area.width} {area.height}\n" + "".join(rows)


class Labels:
    """A model. Label i in state s is the position 5·i + s.

    `own[p]` is what position p costs whatever the other labels do, `conflicts` holds each pair
    of positions that meet, and `rivals[p]` lists the positions that meet p.
    Move 4·i + k puts label i in the k-th of the four states that it is not in.
    """

    def __init__(self, area: Map) -> None:
        self.area = area
        n = len(area.places)
        self.moves = (STATES - 1) * n
        x, y, w, h = np.array([(p.x, p.y, p.w, p.h) for p in area.places], dtype=np.int64).T
        corner = np.arange(HIDDEN)
        left, bottom = x[:, None] - np.outer(w, corner % 2), y[:, None] - np.outer(h, corner // 2)
        right, top = left + w[:, None], bottom + h[:, None]

        own = np.tile(np.array(STATE_COSTS, dtype=np.int64), (n, 1))
        outside = (left < 0) | (bottom < 0) | (right > area.width) | (top > area.height)
        own[:, :HIDDEN] += CLASH * outside
        conflicts = []
        for i, j in _near_pairs(x, y, w, h):
            for label, point in ((i, j), (j, i)):
                px, py = x[point, None], y[point, None]
                across = (left[label] < px) & (px < right[label])
                pair, state = np.nonzero(across & (bottom[label] < py) & (py < top[label]))
                np.add.at(own, (label[pair], state), CLASH)
            across = (left[i, :, None] < right[j, None]) & (left[j, None] < right[i, :, None])
            along = (bottom[i, :, None] < top[j, None]) & (bottom[j, None] < top[i, :, None])
            pair, s, t = np.nonzero(across & along)
            conflicts.append(np.stack((STATES * i[pair] + s, STATES * j[pair] + t), axis=1))
        self.own: Ints = own.ravel()
        self.conflicts: Ints = np.concatenate(conflicts)
        self.rivals: list[list[int]] = [[] for _ in range(STATES * n)]
        for p, q in self.conflicts.tolist():
            self.rivals[p].append(q)
            self.rivals[q].append(p)

    def energy(self, state: Sequence[int]) -> int:
        taken = np.zeros(len(self.own), dtype=bool)
        taken[STATES * np.arange(len(state)) + np.asarray(state)] = True
        clashes = taken[self.conflicts[:, 0]] & taken[self.conflicts[:, 1]]
        return int(self.own[taken].sum() + CLASH * clashes.sum())

    def greedy(self) -> list[int]:
        """The baseline: from all hidden, each label in turn takes its cheapest state."""
        walk = self.walk([HIDDEN] * len(self.area.places))
        for label in range(len(walk.state)):
            prices = walk.prices[STATES * label : STATES * (label + 1)]
            walk.put(label, prices.index(min(prices)))
        return walk.state

    def random_state(self, rng: SplitMix) -> list[int]:
        return list(rng.integers(STATES, len(self.area.places)).tolist())

    def walk(self, state: Sequence[int]) -> "LabelWalk":
        return LabelWalk(self, state)


class LabelWalk:
    """Keeps every position's price as the other labels stand, so a Δ is one subtraction."""

    def __init__(self, labels: Labels, state: Sequence[int]) -> None:
        self.rivals = labels.rivals
        self.prices: list[int] = labels.own.tolist()
        self.state = [HIDDEN] * len(state)
        for label, s in enumerate(state):
            self.put(label, s)

    def delta_to(self, label: int, s: int) -> int:
        return self.prices[STATES * label + s] - self.prices[STATES * label + self.state[label]]

    def put(self, label: int, s: int) -> None:
        prices = self.prices
        for rival in self.rivals[STATES * label + self.state[label]]:
            prices[rival] -= CLASH
        for rival in self.rivals[STATES * label + s]:
            prices[rival] += CLASH
        self.state[label] = s

    def delta(self, move: int) -> int:
        # Most of a search's time is spent here, so this spells out `delta_to`.
        label, k = move >> 2, move & 3
        now, first, prices = self.state[label], 5 * label, self.prices
        return prices[first + (k if k < now else k + 1)] - prices[first + now]

    def apply(self, move: int) -> None:
        label, k = move >> 2, move & 3
        self.put(label, k if k < self.state[label] else k + 1)


def _near_pairs(x: Ints, y: Ints, w: Ints, h: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Each pair of places whose labels could meet, once, in a few batches.

    Such places lie in the same or adjacent cells of a grid twice the largest label in size.
    """
    column, row = x // (2 * w.max()), y // (2 * h.max())
    stride = row.max() + 2
    cell = column * stride + row
    order = np.argsort(cell, kind="stable")
    cell = cell[order]
    for step in (0, 1, stride - 1, stride, stride + 1):
        first = np.searchsorted(cell, cell + step) if step else np.arange(1, len(cell) + 1)
        count = np.searchsorted(cell, cell + step, side="right") - first
        i = np.repeat(order, count)
        j = order[np.arange(count.sum()) + np.repeat(first - count.cumsum() + count, count)]
        near = (np.abs(x[i] - x[j]) < w[i] + w[j]) & (np.abs(y[i] - y[j]) < h[i] + h[j])
        yield i[near], j[near]
