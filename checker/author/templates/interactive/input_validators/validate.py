"""Exits with 42 if the input is valid. Any other end, such as a failed assertion, refuses it."""

import re
import sys

text = sys.stdin.buffer.read()
assert re.fullmatch(rb"[1-9][0-9]* [1-9][0-9]*\n", text), "not a line of two numbers"
n, hidden = map(int, text.split())
assert hidden <= n <= 10**6, "a number is out of range"
sys.exit(42)
