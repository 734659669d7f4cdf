"""Starts from the sum of the labels' costs, which holds each overlap twice."""

import sys
from itertools import product

tokens = sys.stdin.buffer.read().split()
n, width, height = map(int, tokens[:3])
x, y, w, h = (list(map(int, tokens[3 + k : 3 + 5 * n : 5])) for k in range(4))
state = list(map(int, tokens[3 + 5 * n : 3 + 6 * n]))
moves = list(map(int, tokens[4 + 6 * n :]))

cell_w, cell_h = 2 * max(w), 2 * max(h)
grid: dict[tuple[int, int], list[int]] = {}
near: list[list[int]] = [[] for _ in range(n)]
for i in range(n):
    column, row = x[i] // cell_w, y[i] // cell_h
    for cell in product((column - 1, column, column + 1), (row - 1, row, row + 1)):
        for j in grid.get(cell, ()):
            if abs(x[i] - x[j]) <= w[i] + w[j] and abs(y[i] - y[j]) <= h[i] + h[j]:
                near[i].append(j)
                near[j].append(i)
    grid.setdefault((column, row), []).append(i)


def cost(i: int) -> int:
    """The terms of the energy that involve label i."""
    s = state[i]
    if s == 4:
        return 15
    left, bottom = x[i] - w[i] * (s % 2), y[i] - h[i] * (s // 2)
    right, top = left + w[i], bottom + h[i]
    total = s + 40 * (left < 0 or bottom < 0 or right > width or top > height)
    for j in near[i]:
        if left < x[j] < right and bottom < y[j] < top:
            total += 40
        if state[j] != 4:
            left2, bottom2 = x[j] - w[j] * (state[j] % 2), y[j] - h[j] * (state[j] // 2)
            if left - w[j] < left2 < right and bottom - h[j] < bottom2 < top:
                total += 40
    return total


answers = [sum(cost(i) for i in range(n))]
for k in range(0, len(moves), 2):
    i = moves[k] - 1
    before = cost(i)
    state[i] = moves[k + 1]
    answers.append(cost(i) - before)
print("\n".join(map(str, answers)))
