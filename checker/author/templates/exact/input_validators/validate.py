"""Exits with 42 if the input is valid. Any other end, such as a failed assertion, refuses it."""

import re
import sys

INTEGER = rb"(0|-?[1-9][0-9]*)"
text = sys.stdin.buffer.read()
assert re.fullmatch(rb"%b\n%b( %b)*\n" % (INTEGER, INTEGER, INTEGER), text), "not two lines"
n, *energies = map(int, text.split())
assert 1 <= n <= 1000, "n is out of range"
assert len(energies) == n, "there are not n energies"
assert all(abs(energy) <= 10**9 for energy in energies), "an energy is out of range"
sys.exit(42)
