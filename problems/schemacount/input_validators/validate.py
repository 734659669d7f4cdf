"""Accepts (exit 42) only an input that keeps every promise of the statement, to the byte."""

import re
import sys

CHANCE = rb"(0(?:\.[0-9]{1,9})?|1(?:\.0{1,9})?)"


def require(holds: object, fault: str) -> None:
    if not holds:
        print(fault, file=sys.stderr)
        sys.exit(43)


def fields(row: int, pattern: bytes, what: str) -> list[bytes]:
    require(re.fullmatch(pattern, lines[row]), f"line {row + 1}: expected {what}")
    return lines[row].split()


lines = sys.stdin.buffer.read().split(b"\n")
n, l, q = map(int, fields(0, b" ".join([rb"[1-9][0-9]{0,3}"] * 3), "positive integers N l q"))
require(n <= 2000 and q <= 2000, "N and q must be at most 2000")
require(2 <= l <= 64, "l must be from 2 to 64")
require(lines[2 + n + q :] == [b""], f"expected {2 + n + q} lines, each ending in a newline")
fields(1, CHANCE + b" " + CHANCE, "two numbers from 0 to 1 with at most nine decimals")

fitnesses = [
    int(fields(row, rb"[01]{%d} (0|[1-9][0-9]{0,9})" % l, f"{l} bits and a fitness")[1])
    for row in range(2, 2 + n)
]
require(max(fitnesses) <= 10**9, "a fitness is above 10^9")
require(any(fitnesses), "every fitness is 0")
for row in range(2 + n, 2 + n + q):
    fields(row, rb"[01*]{%d}" % l, f"{l} symbols from 0, 1 and *")
sys.exit(42)
