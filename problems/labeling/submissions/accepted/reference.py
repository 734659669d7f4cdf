"""Annealing over labelings without clashes: a move shows one label and pushes others aside."""

import os
import sys

HIDDEN = 4
COST = (0, 1, 2, 3, 15)
HOT = 0.8  # the chance of accepting a rise of 1 at the start, e^(-1/T) for T = 4.5
MAX_SWEEPS, MAX_STEPS = 120, 400_000
MAX_HIT = 2  # a move that hits more labels is hardly ever accepted
MAX_RISE = 3 + 15 * MAX_HIT
MASK = 2**64 - 1

Place = tuple[int, ...]


class SplitMix:
    def __init__(self, seed: int) -> None:
        self.state = seed

    def next(self) -> int:
        z = self.state = (self.state + 0x9E3779B97F4A7C15) & MASK
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
        z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
        return z ^ z >> 31

    def below(self, n: int) -> int:
        return self.next() % n

    def random(self) -> float:
        return (self.next() >> 11) / 2**53


def neighbours(places: list[Place]) -> list[list[int]]:
    """For each place, those whose labels could meet its own: a sweep from left to right."""
    widest = max(w for _, _, w, _ in places)
    order = sorted(range(len(places)), key=lambda i: places[i][0])
    near: list[list[int]] = [[] for _ in places]
    for k, i in enumerate(order):
        x, y, w, h = places[i]
        for j in order[k + 1 :]:
            x2, y2, w2, h2 = places[j]
            if x2 - x >= w + widest:
                break
            if x2 - x < w + w2 and abs(y2 - y) < h + h2:
                near[i].append(j)
                near[j].append(i)
    return near


def positions(places: list[Place], W: int, H: int) -> tuple[list[list[int]], list[list[int]]]:
    """Each label's usable positions, cheapest first, and the positions that each one meets.

    Label i in state s is position 5i + s. Hiding is cheaper than any clash, so a position that
    covers a point or leaves the map is of no use.
    """
    near = neighbours(places)
    options: list[list[int]] = [[] for _ in places]
    boxes = {}
    for i, (x, y, w, h) in enumerate(places):
        for s in range(HIDDEN):
            x0, y0 = x - s % 2 * w, y - s // 2 * h
            x1, y1 = x0 + w, y0 + h
            covers = any(x0 < places[j][0] < x1 and y0 < places[j][1] < y1 for j in near[i])
            if not covers and x0 >= 0 and y0 >= 0 and x1 <= W and y1 <= H:
                options[i].append(5 * i + s)
                boxes[5 * i + s] = x0, y0, x1, y1
    rivals: list[list[int]] = [[] for _ in range(5 * len(places))]
    for p, (x0, y0, x1, y1) in boxes.items():
        for j in sorted(near[p // 5]):
            for q in options[j]:
                left, bottom, right, top = boxes[q]
                if x0 < right and left < x1 and y0 < top and bottom < y1:
                    rivals[p].append(q)
    return [[*usable, 5 * i + HIDDEN] for i, usable in enumerate(options)], rivals


def anneal(options: list[list[int]], rivals: list[list[int]]) -> list[int]:
    """The position of each label in the best labeling seen at the end of a sweep."""
    rng = SplitMix(int(os.environ.get("SOKOL_SEED", "1")))
    moves = [p for usable in options for p in usable[:-1]]
    at = [usable[-1] for usable in options]
    taken = set(at)
    best, energy, least = at[:], 0, 0
    sweeps = min(MAX_SWEEPS, MAX_STEPS // (len(moves) + 1))
    for sweep in range(sweeps):
        # A rise of d is accepted with the chance e^(-d/T), the d-th power of that for 1.
        left = 1 - sweep / sweeps
        one = HOT * left * left
        chance = [1.0]
        for _ in range(MAX_RISE):
            chance.append(chance[-1] * one)
        for _ in moves:
            p = moves[rng.below(len(moves))]
            if p in taken:
                continue
            hit = taken.intersection(rivals[p])
            if len(hit) > MAX_HIT:
                continue
            old, new = [at[p // 5], *sorted(hit)], [p]
            taken.difference_update(old)
            taken.add(p)
            delta = COST[p % 5] - COST[old[0] % 5]
            for pushed in old[1:]:
                for q in options[pushed // 5]:
                    if taken.isdisjoint(rivals[q]):
                        break
                taken.add(q)
                new.append(q)
                delta += COST[q % 5] - COST[pushed % 5]
            if delta <= 0 or rng.random() < chance[delta]:
                energy += delta
                for q in new:
                    at[q // 5] = q
            else:
                taken.difference_update(new)
                taken.update(old)
        if energy < least:
            best, least = at[:], energy
    return best


def main() -> None:
    tokens = sys.stdin.buffer.read().split()
    n, W, H = map(int, tokens[:3])
    places = [tuple(map(int, tokens[3 + 5 * i : 7 + 5 * i])) for i in range(n)]
    print(*(p % 5 for p in anneal(*positions(places, W, H))))


main()
