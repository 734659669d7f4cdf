"""Takes the walk and counts, which gives two or three correct digits at best."""

import random
from math import exp

STEPS = 20_000

first = input().split()
n, m, t, s = int(first[0]), int(first[1]), float(first[2]), int(first[3]) - 1
energy = list(map(int, input().split()))
near: list[list[int]] = [[] for _ in range(n)]
for _ in range(m):
    u, v = (int(end) - 1 for end in input().split())
    near[u].append(v)
    near[v].append(u)


def walk(hastings: bool) -> list[float]:
    """The share of steps in each state, then the share accepted."""
    counts, x = [0] * (n + 1), s
    for _ in range(STEPS):
        if near[x]:
            y = random.choice(near[x])
            ratio = len(near[x]) / len(near[y]) if hastings else 1
            if random.random() < ratio * exp(min(50, (energy[x] - energy[y]) / t)):
                x = y
                counts[n] += 1
        counts[x] += 1
    return [count / STEPS for count in counts]


random.seed(1)
for shares in zip(walk(False), walk(True), strict=True):
    print(*shares)
