"""The article's annealing: one random label takes another state, by the rule of Metropolis."""

import math
import os
import random
import sys

STEPS = 60_000
T0 = 20  # the first temperature
T1 = 0.5  # the last

HIDDEN = 4
STATE_COST = (0, 1, 2, 3, 15)
CLASH = 40
TRACE_LINES = 50

Place = tuple[int, ...]  # x, y, w, h


def box(place: Place, state: int) -> tuple[int, int, int, int]:
    x, y, w, h = place
    left, bottom = x - state % 2 * w, y - state // 2 * h
    return left, bottom, left + w, bottom + h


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


class Labeling:
    """Label i in state s is position 5i + s. All labels start hidden.

    price[p] is what position p costs as the other labels stand, so Δ is one subtraction.
    """

    def __init__(self, places: list[Place], W: int, H: int) -> None:
        self.states = [HIDDEN] * len(places)
        self.energy = STATE_COST[HIDDEN] * len(places)
        self.price = list(STATE_COST) * len(places)
        self.rivals: list[list[int]] = [[] for _ in self.price]
        boxes = [[box(place, s) for s in range(HIDDEN)] for place in places]
        for i, near in enumerate(neighbours(places)):
            for p, (left, bottom, right, top) in enumerate(boxes[i], 5 * i):
                if left < 0 or bottom < 0 or right > W or top > H:
                    self.price[p] += CLASH
                for j in near:
                    if left < places[j][0] < right and bottom < places[j][1] < top:
                        self.price[p] += CLASH
                    for q, (left2, bottom2, right2, top2) in enumerate(boxes[j], 5 * j):
                        if left < right2 and left2 < right and bottom < top2 and bottom2 < top:
                            self.rivals[p].append(q)

    def delta(self, i: int, state: int) -> int:
        return self.price[5 * i + state] - self.price[5 * i + self.states[i]]

    def put(self, i: int, state: int) -> None:
        self.energy += self.delta(i, state)
        for q in self.rivals[5 * i + self.states[i]]:
            self.price[q] -= CLASH
        for q in self.rivals[5 * i + state]:
            self.price[q] += CLASH
        self.states[i] = state


def anneal(labeling: Labeling, rng: random.Random) -> list[int]:
    n = len(labeling.states)
    for i in range(n):
        labeling.put(i, rng.randrange(5))
    best, least = labeling.states[:], labeling.energy
    uphill = accepted = 0
    every = max(1, STEPS // TRACE_LINES)
    for step in range(1, STEPS + 1):
        T = T0 * (T1 / T0) ** (step / STEPS)
        i, shift = divmod(rng.randrange(4 * n), 4)
        state = (labeling.states[i] + 1 + shift) % 5
        delta = labeling.delta(i, state)
        uphill += delta > 0
        if delta <= 0 or rng.random() < math.exp(-delta / T):
            accepted += delta > 0
            labeling.put(i, state)
            if labeling.energy < least:
                best, least = labeling.states[:], labeling.energy
        if step % every == 0:
            print(
                f"trace step={step} cost={labeling.energy} best={least}",
                f"T={T:.4g} accepted={accepted / max(uphill, 1):.3f}",
                file=sys.stderr,
            )
            uphill = accepted = 0
    return best


def main() -> None:
    tokens = sys.stdin.buffer.read().split()
    n, W, H = map(int, tokens[:3])
    places = [tuple(map(int, tokens[3 + 5 * i : 7 + 5 * i])) for i in range(n)]
    rng = random.Random(int(os.environ.get("SOKOL_SEED", "1")))
    print(*anneal(Labeling(places, W, H), rng))


main()
