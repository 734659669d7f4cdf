"""Anneals a tour for half a second."""

import math
import random
import sys
import time

REPLAY = False  # the benchmark turns it on
rows = sys.stdin.read().splitlines()
towns = [tuple(map(int, row.split()[:2])) for row in rows[1 : int(rows[0]) + 1]]
order, began, shown = list(range(len(towns))), time.time(), 0
def d(i, j):
    return round(math.dist(towns[order[i]], towns[order[j % len(order)]]))
def solution():
    return " ".join(str(town + 1) for town in order)
cost = sum(d(i, i + 1) for i in range(len(order)))
hot = cost / len(order)
while (done := (time.time() - began) / 0.5) < 1:
    i, j = sorted(random.sample(range(1, len(order)), 2))
    change = d(i - 1, j) + d(i, j + 1) - d(i - 1, i) - d(j, j + 1)
    if change < 0 or random.random() < math.exp(-change / (hot * 0.001**done)):
        order[i : j + 1], cost = order[i : j + 1][::-1], cost + change
    if REPLAY and done * 50 >= shown:
        shown += 1
        print(f"trace step={shown} cost={cost} state={solution()}", file=sys.stderr)
print(solution())
