"""generate.py SEED N any|last prints N and the hidden number."""

import sys

from reference.splitmix import SplitMix  # the same numbers on every machine

seed, n = map(int, sys.argv[1:3])
print(n, n if sys.argv[3] == "last" else SplitMix(seed).between(1, n))
