"""Find once which positions meet, then keep the price of every position up to date.

Label i in state s is the position 5·i + s.
"""

import sys
from itertools import product

HIDDEN, CLASH = 4, 40


def main() -> None:
    tokens = sys.stdin.buffer.read().split()
    n, width, height = map(int, tokens[:3])
    x, y, w, h = (list(map(int, tokens[3 + k : 3 + 5 * n : 5])) for k in range(4))
    start = list(map(int, tokens[3 + 5 * n : 3 + 6 * n]))
    moves = list(map(int, tokens[4 + 6 * n :]))

    # price[p] is what position p would add to the energy, as the other labels stand.
    price = [0, 1, 2, 3, 15] * n
    boxes: list[list[tuple[int, int, int, int, int]]] = [[] for _ in range(n)]
    for i, s in product(range(n), range(4)):
        left, bottom = x[i] - w[i] * (s % 2), y[i] - h[i] * (s // 2)
        right, top = left + w[i], bottom + h[i]
        boxes[i].append((5 * i + s, left, bottom, right, top))
        if left < 0 or bottom < 0 or right > width or top > height:
            price[5 * i + s] += CLASH

    rivals: list[list[int]] = [[] for _ in price]

    def look(i: int, j: int) -> None:
        """Note what each position of label i hits of place j."""
        for p, left, bottom, right, top in boxes[i]:
            if left < x[j] < right and bottom < y[j] < top:
                price[p] += CLASH
            for r, left2, bottom2, right2, top2 in boxes[j]:
                if left < right2 and left2 < right and bottom < top2 and bottom2 < top:
                    rivals[p].append(r)

    # With cells twice the largest label, places that can clash are in adjacent cells at worst.
    cell_w, cell_h = 2 * max(w), 2 * max(h)
    grid: dict[tuple[int, int], list[int]] = {}
    for i in range(n):
        column, row = x[i] // cell_w, y[i] // cell_h
        for cell in product((column - 1, column, column + 1), (row - 1, row, row + 1)):
            for j in grid.get(cell, ()):
                if abs(x[i] - x[j]) < w[i] + w[j] and abs(y[i] - y[j]) < h[i] + h[j]:
                    look(i, j)
                    look(j, i)
        grid.setdefault((column, row), []).append(i)

    state = [HIDDEN] * n

    def move(i: int, s: int) -> int:
        old, new = 5 * i + state[i], 5 * i + s
        for r in rivals[old]:
            price[r] -= CLASH
        for r in rivals[new]:
            price[r] += CLASH
        state[i] = s
        return price[new] - price[old]

    # The start is n moves away from all hidden, which counts each pair exactly once.
    print(15 * n + sum(move(i, s) for i, s in enumerate(start)))
    deltas = (move(moves[k] - 1, moves[k + 1]) for k in range(0, len(moves), 2))
    sys.stdout.write("".join(f"{delta}\n" for delta in deltas))


main()
