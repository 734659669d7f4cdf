"""Exits with 42 if the input is valid. Any other end, such as a failed assertion, refuses it."""

import re
import sys

NUMBER = "(0|[1-9][0-9]{0,4})"
PLACE = re.compile(rf"{NUMBER} {NUMBER} {NUMBER} {NUMBER} ([0-3]) ([0-3]) (\S{{1,40}})")

first, *rows, last = sys.stdin.buffer.read().decode().split("\n")
assert last == "", "the last line has no line end"
assert first == str(len(rows)) and 1 <= len(rows) <= 500, "n is wrong or out of range"
for line, row in enumerate(rows, start=2):
    match = PLACE.fullmatch(row)
    assert match and match[7].isprintable(), f"line {line} is not `x y w h a b name`"
    x, y, w, h, a, b = map(int, match.groups()[:6])
    assert x <= 10000 and y <= 10000, f"line {line}: the point is out of range"
    assert 1 <= w <= 400 and 1 <= h <= 400, f"line {line}: the size is out of range"
    assert a < b, f"line {line}: a is not less than b"
sys.exit(42)
