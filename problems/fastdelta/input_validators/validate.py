"""Accepts (exit 42) only an input that keeps every promise of the statement, to the byte."""

import re
import sys
from collections.abc import Sequence
from itertools import product

INTEGER = re.compile("0|[1-9][0-9]{0,6}")
MOST_POINTS, MOST_PAIRS = 64, 300_000


def require(holds: object, fault: str) -> None:
    if not holds:
        print(fault, file=sys.stderr)
        sys.exit(43)


def integers(row: int, bounds: Sequence[tuple[int, int]], named: bool = False) -> list[int]:
    require(row < len(lines), "the input ends too soon")
    tokens = lines[row].split(" ")
    if named:
        name = tokens.pop()
        require(name and name.isprintable(), f"line {row + 1}: expected a name in UTF-8")
    require(len(tokens) == len(bounds), f"line {row + 1}: expected {len(bounds)} integers")
    for token, (low, high) in zip(tokens, bounds, strict=True):
        if not (INTEGER.fullmatch(token) and low <= int(token) <= high):
            require(False, f"line {row + 1}: expected an integer from {low} to {high}")
    return list(map(int, tokens))


def meetings(gap: int, a: int, b: int) -> int:
    """Along one axis: in how many of four ways sides a and b overlap, `gap` apart."""
    return (-b < gap < a) + (0 < abs(gap) < a + b) + (-a < gap < b)


lines = sys.stdin.buffer.read().decode("utf-8", "surrogateescape").split("\n")
n, width, height = integers(0, [(1, 20_000), (1, 10**6), (1, 10**6)])
limits = [(0, width), (0, height), (1, 400), (1, 50)]
places = [integers(1 + i, limits, named=True) for i in range(n)]
integers(n + 1, [(0, 4)] * n)
[q] = integers(n + 2, [(0, 200_000)])
require(lines[n + 3 + q :] == [""], f"expected {n + 3 + q} lines, each ending in a newline")
for row in range(n + 3, n + 3 + q):
    integers(row, [(1, n), (0, 4)])

wide, high = 2 * max(p[2] for p in places), 2 * max(p[3] for p in places)
crowded = f"a rectangle of {wide} by {high} holds more than {MOST_POINTS} points"
grid: dict[tuple[int, int], list[int]] = {}
for i, (x, y, _, _) in enumerate(places):
    grid.setdefault((x // wide, y // high), []).append(i)
require(max(map(len, grid.values())) <= MOST_POINTS, crowded)

pairs = 0
for i, (x, y, w, h) in enumerate(places):
    column, row = x // wide, y // high
    ys = []
    for cell in product((column - 1, column, column + 1), (row - 1, row, row + 1)):
        for j in grid.get(cell, ()):
            x2, y2, w2, h2 = places[j]
            if j < i:
                pairs += meetings(x2 - x, w, w2) * meetings(y2 - y, h, h2)
            if x <= x2 <= x + wide:
                ys.append(y2)
    # A crowded rectangle can slide right until some point is on its left edge.
    ys.sort()
    require(all(b - a > high for a, b in zip(ys, ys[MOST_POINTS:], strict=False)), crowded)
    require(pairs <= MOST_PAIRS, f"more than {MOST_PAIRS} pairs of positions meet")
sys.exit(42)
