"""The baseline: every letter stays on the key where it starts."""

import sys

tokens = sys.stdin.read().split()
k = int(tokens[0])
print(*tokens[1 + 4 * k : 1 + 5 * k])
