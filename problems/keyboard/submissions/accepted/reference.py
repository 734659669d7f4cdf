"""Iterated tabu search: shake the best layout with a few random swaps, then search from there."""

import math
import os
import sys
from copy import copy

WORK = 20_000_000  # a step costs about k²
MOST_SEARCHES = 150
STEPS_PER_KEY = 2  # in one search
MASK = 2**64 - 1

Key = list[int]  # row, hand, finger, price


class SplitMix:
    def __init__(self, seed: int) -> None:
        self.state = seed

    def below(self, n: int) -> int:
        z = self.state = (self.state + 0x9E3779B97F4A7C15) & MASK
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
        z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
        return (z ^ z >> 31) % n


def penalty(p: Key, q: Key) -> int:
    if p is q or p[1] != q[1]:
        return 0
    if p[2] != q[2]:
        return 3
    return 30 if abs(p[0] - q[0]) >= 2 else 20


class Layout:
    """Letter on[p] is on key p. table[p][a] is what letter a would cost there, as others stand."""

    def __init__(self, keys: list[Key], counts: list[int], pairs: list[list[int]]) -> None:
        k = range(len(keys))
        self.on = list(k)
        self.cost = 0  # above the starting layout's
        self.penalty = [[penalty(p, q) for q in keys] for p in keys]
        # The penalty is the same in either order, and a doubled letter is free.
        self.both = [[pairs[a][b] + pairs[b][a] if a != b else 0 for b in k] for a in k]
        self.table = [
            [counts[a] * key[3] + sum(self.both[a][b] * row[b] for b in k) for a in k]
            for key, row in zip(keys, self.penalty, strict=True)
        ]

    def delta(self, p: int, q: int) -> int:
        a, b, at_p, at_q = self.on[p], self.on[q], self.table[p], self.table[q]
        # The table has a and b sharing a key after the swap, but they stay as far apart.
        return at_q[a] - at_p[a] + at_p[b] - at_q[b] + 2 * self.both[a][b] * self.penalty[p][q]

    def swapped(self, p: int, q: int) -> "Layout":
        """A new layout. It shares the rows of the table that the swap leaves alone."""
        new = copy(self)
        new.cost += self.delta(p, q)
        a, b = self.on[p], self.on[q]
        new.on, new.table = self.on[:], self.table[:]
        new.on[p], new.on[q] = b, a
        moved = [x - y for x, y in zip(self.both[a], self.both[b], strict=True)]
        for r, row in enumerate(self.penalty):
            if change := row[q] - row[p]:
                new.table[r] = [x + change * y for x, y in zip(self.table[r], moved, strict=True)]
        return new


def tabu(layout: Layout, fingers: list[int], rng: SplitMix) -> Layout:
    """The best layout seen on a walk that always makes the best swap, even uphill.

    For a while no letter may go back to a finger that it has left, or the walk would only undo
    its last step.
    """
    k, best = len(fingers), layout
    barred_until = [[0] * 10 for _ in fingers]  # by letter and finger
    for step in range(1, STEPS_PER_KEY * k + 1):
        least, move, on, table = math.inf, (0, 0), layout.on, layout.table
        now = [row[a] for row, a in zip(table, on, strict=True)]
        for p, a in enumerate(on):
            at_p, both, apart, here = table[p], layout.both[a], layout.penalty[p], now[p]
            for q, b in enumerate(on[:p]):
                # This is layout.delta(p, q), written out because nearly all the time goes here.
                d = table[q][a] + at_p[b] - here - now[q] + 2 * both[b] * apart[q]
                if d < least:
                    allowed = d < 0  # within one finger, only downhill
                    if fingers[p] != fingers[q]:
                        until = barred_until[a][fingers[q]], barred_until[b][fingers[p]]
                        allowed = max(until) < step
                    if allowed or layout.cost + d < best.cost:
                        least, move = d, (p, q)
        if fingers[move[0]] != fingers[move[1]]:
            for p in move:
                barred_until[on[p]][fingers[p]] = step + 2 + rng.below(1 + k // 4)
        layout = layout.swapped(*move)
        if layout.cost < best.cost:
            best = layout
    return best


def main() -> None:
    tokens = iter(sys.stdin.read().split())
    k = int(next(tokens))
    keys = [[int(next(tokens)) for _ in range(4)] for _ in range(k)]
    letters = [next(tokens) for _ in range(k)]
    counts, *pairs = ([int(next(tokens)) for _ in range(k)] for _ in range(k + 1))

    rng = SplitMix(int(os.environ.get("SOKOL_SEED", "1")))
    fingers = [5 * hand + finger for _, hand, finger, _ in keys]
    best = Layout(keys, counts, pairs)
    for _ in range(min(MOST_SEARCHES, WORK // (STEPS_PER_KEY * k**3))):
        layout = best
        for _ in range(2 + rng.below(1 + k // 2)):
            layout = layout.swapped(rng.below(k), rng.below(k))
        layout = tabu(layout, fingers, rng)
        if layout.cost <= best.cost:
            best = layout
    print(*(letters[a] for a in best.on))


main()
