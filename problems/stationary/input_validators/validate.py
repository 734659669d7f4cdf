"""Accepts (exit 42) only an input that keeps every promise of the statement, to the byte."""

import re
import sys

INTEGER = re.compile(rb"0|-?[1-9][0-9]{0,9}")
DECIMAL = re.compile(rb"(0|[1-9][0-9]{0,17})(\.[0-9]{1,18})?")


def require(holds: object, fault: str) -> None:
    if not holds:
        print(fault, file=sys.stderr)
        sys.exit(43)


def fields(row: int, count: int) -> list[bytes]:
    found = lines[row].split(b" ")
    require(len(found) == count, f"line {row + 1}: expected {count} numbers, one space apart")
    return found


def integer(token: bytes, low: int, high: int, what: str) -> int:
    require(
        INTEGER.fullmatch(token) and low <= int(token) <= high,
        f"{what} must be an integer from {low} to {high}",
    )
    return int(token)


lines = sys.stdin.buffer.read().split(b"\n")
first = fields(0, 4)
n = integer(first[0], 1, 50_000, "n")
m = integer(first[1], 0, 100_000, "m")
require(DECIMAL.fullmatch(first[2]) and float(first[2]) > 0, "T must be a positive decimal")
integer(first[3], 1, n, "s")
require(lines[2 + m :] == [b""], f"expected {2 + m} lines, each ending in a newline")

for token in fields(1, n):
    integer(token, -(10**9), 10**9, "an energy")
edges = set()
for row in range(2, 2 + m):
    u, v = sorted(integer(token, 1, n, f"line {row + 1}: a state") for token in fields(row, 2))
    require(u != v, f"line {row + 1}: the edge is a loop")
    require((u, v) not in edges, f"line {row + 1}: the edge is a repeat")
    edges.add((u, v))
sys.exit(42)
