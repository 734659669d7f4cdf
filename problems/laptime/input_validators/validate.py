"""Accepts (exit 42) only an input that keeps every promise of the statement, to the byte."""

import re
import sys

MILLION = 10**6
NUMBER = re.compile(rb"(-?)(0|[1-9][0-9]{0,5})(?:\.([0-9]{1,6}))?")


def require(holds: object, fault: str) -> None:
    if not holds:
        print(fault, file=sys.stderr)
        sys.exit(43)


def millionths(row: int, count: int) -> list[int]:
    """A line's numbers times 10⁶, so that the geometry below is exact."""
    found = [m for m in map(NUMBER.fullmatch, lines[row].split(b" ")) if m]
    require(
        len(found) == count == lines[row].count(b" ") + 1,
        f"line {row + 1}: expected {count} numbers with at most six decimals, one space apart",
    )
    return [int(m[1] + m[2] + (m[3] or b"").ljust(6, b"0")) for m in found]


lines = sys.stdin.buffer.read().split(b"\n")
require(re.fullmatch(rb"[1-9][0-9]{0,5}", lines[0]), "line 1: expected the integer n")
n = int(lines[0])
require(3 <= n <= 100_000, "n must be from 3 to 100000")
require(lines[n + 2 :] == [b""], f"expected {n + 2} lines, each ending in a newline")

*accelerations, v_max = millionths(1, 4)
require(
    all(MILLION // 10 <= a <= 100 * MILLION for a in accelerations),
    "accelerations must be from 0.1 to 100",
)
require(MILLION <= v_max <= 200 * MILLION, "v_max must be from 1 to 200")

points = [millionths(i + 2, 2) for i in range(n)]
for i, (x, y) in enumerate(points):
    require(max(abs(x), abs(y)) <= 100_000 * MILLION, f"point {i + 1} is too far out")
    ax, ay = x - points[i - 1][0], y - points[i - 1][1]
    bx, by = points[(i + 1) % n][0] - x, points[(i + 1) % n][1] - y
    require(bx * bx + by * by >= (MILLION // 10) ** 2, f"segment {i + 1} is under 0.1 m")
    require(ax * by != ay * bx or ax * bx + ay * by >= 0, f"the line turns back at point {i + 1}")
sys.exit(42)
