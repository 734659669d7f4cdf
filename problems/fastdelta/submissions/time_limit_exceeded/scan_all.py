"""Prices only the label that moves, but compares it with every other."""

import sys

tokens = sys.stdin.buffer.read().split()
n, width, height = map(int, tokens[:3])
x, y, w, h = (list(map(int, tokens[3 + k : 3 + 5 * n : 5])) for k in range(4))
state = list(map(int, tokens[3 + 5 * n : 3 + 6 * n]))
moves = list(map(int, tokens[4 + 6 * n :]))


def cost(i: int, pair: int = 40) -> int:
    """The terms of the energy that involve label i, at `pair` for each label that it meets."""
    s = state[i]
    if s == 4:
        return 15
    left, bottom = x[i] - w[i] * (s % 2), y[i] - h[i] * (s // 2)
    right, top = left + w[i], bottom + h[i]
    total = s + 40 * (left < 0 or bottom < 0 or right > width or top > height)
    for j in range(n):
        if not left - 400 < x[j] < right + 400 or j == i:
            continue
        if left < x[j] < right and bottom < y[j] < top:
            total += 40
        if state[j] != 4:
            left2, bottom2 = x[j] - w[j] * (state[j] % 2), y[j] - h[j] * (state[j] // 2)
            if left - w[j] < left2 < right and bottom - h[j] < bottom2 < top:
                total += pair
    return total


answers = [sum(cost(i, pair=20) for i in range(n))]
for k in range(0, len(moves), 2):
    i = moves[k] - 1
    before = cost(i)
    state[i] = moves[k + 1]
    answers.append(cost(i) - before)
print("\n".join(map(str, answers)))
