"""Exits with 42 if the input is valid. Any other end, such as a failed assertion, refuses it."""

import re
import sys

text = sys.stdin.buffer.read()
assert re.fullmatch(rb"[1-9][0-9]*\n[1-9][0-9]*( [1-9][0-9]*)*\n", text), "not two lines"
n, *lengths = map(int, text.split())
assert 2 <= n <= 100, "n is out of range"
assert len(lengths) == n, "there are not n jobs"
assert max(lengths) <= 10000, "a job is too long"
sys.exit(42)
