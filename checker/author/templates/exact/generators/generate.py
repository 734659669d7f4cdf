"""generate.py SEED N LARGEST prints N energies from -LARGEST to LARGEST."""

import sys

from reference.splitmix import SplitMix  # the same numbers on every machine

seed, n, largest = map(int, sys.argv[1:])
rng = SplitMix(seed)
print(n)
print(*(rng.between(-largest, largest) for _ in range(n)))
