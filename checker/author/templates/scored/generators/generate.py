"""generate.py SEED N LONGEST prints N jobs, each over half as long as LONGEST."""

import sys

from reference.splitmix import SplitMix  # the same numbers on every machine

seed, n, longest = map(int, sys.argv[1:])
rng = SplitMix(seed)
print(n)
print(*(rng.between(longest // 2 + 1, longest) for _ in range(n)))
