"""Iterated descent: swap two short stretches of the tour, repair it nearby, keep it if shorter."""

import os
import sys
from bisect import insort
from math import dist

NEAREST = 7  # a new leg may go only to one of so many nearest towns
KICKS = 4000
LARGE = 2000  # a map of more towns gets half the kicks, to leave time for its first descent
LONGEST = 30  # towns in a stretch of a kick
MASK = 2**64 - 1

Point = tuple[int, int]


class SplitMix:
    def __init__(self, seed: int) -> None:
        self.state = seed

    def below(self, n: int) -> int:
        z = self.state = (self.state + 0x9E3779B97F4A7C15) & MASK
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
        z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
        return (z ^ z >> 31) % n


def neighbours(towns: list[Point]) -> list[list[tuple[int, int]]]:
    """Each town's nearest others as (leg, town). The towns are scanned outwards, in order of x."""
    by_x = sorted(range(len(towns)), key=towns.__getitem__)
    near: list[list[tuple[int, int]]] = [[] for _ in towns]
    for i, a in enumerate(by_x):
        here, found, reach = towns[a], near[a], float("inf")
        for side in (range(i + 1, len(towns)), range(i - 1, -1, -1)):
            for j in side:
                there = towns[by_x[j]]
                if abs(there[0] - here[0]) > reach:
                    break
                if (length := dist(here, there)) < reach:
                    insort(found, (round(length), by_x[j]))
                    if len(found) >= NEAREST:
                        del found[NEAREST:]
                        reach = found[-1][0] + 0.5
    return near


class Tour:
    """It starts as the towns in order of nearness, and remembers its exchanges for `undo`."""

    def __init__(self, towns: list[Point]) -> None:
        self.towns, self.near, self.n = towns, neighbours(towns), len(towns)
        self.order, left = [0], set(range(1, self.n))
        while left:
            a = self.order[-1]
            choices = [b for _, b in self.near[a] if b in left] or left
            self.order.append(min((round(dist(towns[a], towns[b])), b) for b in choices)[1])
            left.remove(self.order[-1])
        self.place = sorted(range(self.n), key=self.order.__getitem__)
        self.history: list[tuple[int, int, int, int]] = []

    def leg(self, a: int, b: int) -> int:
        return round(dist(self.towns[a], self.towns[b]))

    def reverse(self, a: int, b: int, c: int, d: int) -> None:
        """Turns a b … c d into a c … b d, or turns the rest of the tour if that is shorter."""
        order, place, n = self.order, self.place, self.n
        if order[place[a] + 1 - n] != b:
            a, b, c, d = d, c, b, a
        i, j = place[b], place[c]
        if 2 * ((j - i) % n + 1) > n:
            i, j = place[d], place[a]
        if i > j:
            i -= n  # a negative index wraps round the end of the list
        while i < j:
            p, q = order[j], order[i]
            order[i], order[j] = p, q
            place[p], place[q] = place[q], place[p]
            i, j = i + 1, j - 1

    def exchange(self, a: int, b: int, c: int, d: int) -> None:
        self.reverse(a, b, c, d)
        self.history.append((a, b, c, d))

    def undo(self) -> None:
        for a, b, c, d in reversed(self.history):
            self.reverse(a, c, b, d)

    def swap_stretches(self, a: int, b: int, e: int, f: int, c: int, d: int) -> None:
        """Turns a (b … e) (f … c) d into a (f … c) (b … e) d."""
        self.exchange(a, b, e, f)
        self.exchange(b, f, c, d)
        self.exchange(a, e, f, d)

    def improve(self, b: int) -> tuple[int, tuple[int, ...]]:
        """Makes the first move that cuts a leg ab and helps. Gives its gain and its towns."""
        order, place, n, towns = self.order, self.place, self.n, self.towns
        for way in (1, -1):
            a = order[(place[b] - way) % n]
            ab = round(dist(towns[a], towns[b]))
            for bc, c in self.near[b]:
                if bc >= ab:
                    break
                d = order[(place[c] - way) % n]
                gain = ab - bc + round(dist(towns[c], towns[d])) - round(dist(towns[d], towns[a]))
                if gain > 0 and d != b:
                    self.exchange(a, b, d, c)
                    return gain, (a, b, c, d)
                d, span = order[(place[c] + way) % n], (place[c] - place[b]) * way % n
                open_gain = ab - bc + round(dist(towns[c], towns[d]))
                for de, e in self.near[d]:
                    if de >= open_gain:
                        break
                    if (place[e] - place[b]) * way % n < span:
                        f = order[(place[e] + way) % n]
                        gain = open_gain - de + self.leg(e, f) - self.leg(f, a)
                        if gain > 0:
                            self.swap_stretches(a, b, e, f, c, d)
                            return gain, (a, b, c, d, e, f)
        return 0, ()

    def descend(self, awake: list[int]) -> int:
        """Improves from these towns, and from those that a move touches. Gives the total gain."""
        total = 0
        while awake:
            gain, touched = self.improve(awake.pop())
            total += gain
            awake += touched
        return total

    def kick(self, rng: SplitMix) -> None:
        longest = min(LONGEST, (self.n - 2) // 2)
        i = rng.below(self.n)
        j = i + 1 + rng.below(longest)
        k = j + 1 + rng.below(longest)
        a, b, e, f, c, d = (self.order[at % self.n] for at in (i, i + 1, j, j + 1, k, k + 1))
        leg = self.leg
        rise = leg(a, f) + leg(c, b) + leg(e, d) - leg(a, b) - leg(e, f) - leg(c, d)
        self.history.clear()
        self.swap_stretches(a, b, e, f, c, d)
        if self.descend([a, b, e, f, c, d]) < rise:
            self.undo()


def main() -> None:
    tokens = sys.stdin.buffer.read().split()
    tour = Tour(list(zip(map(int, tokens[1::3]), map(int, tokens[2::3]), strict=True)))
    rng = SplitMix(int(os.environ.get("SOKOL_SEED", "1")))
    if tour.n > 3:  # three towns have only one tour
        tour.descend(tour.order[:])
        for _ in range(KICKS if tour.n <= LARGE else KICKS // 2):
            tour.kick(rng)
    print(*(town + 1 for town in tour.order))


main()
