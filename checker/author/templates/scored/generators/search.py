"""search.py SEED < input prints the best solution that it can find. It may run for an hour.

This one is exact, so it has no use for the seed.
"""

input()
lengths = list(map(int, input().split()))
reachable = [1]  # bit s of reachable[i]: some of the first i jobs add up to s
for length in lengths:
    reachable.append(reachable[-1] | reachable[-1] << length)
load = (reachable[-1] % 2 ** (sum(lengths) // 2 + 1)).bit_length() - 1
machines = [2] * len(lengths)
for i in reversed(range(len(lengths))):
    if not reachable[i] >> load & 1:
        machines[i], load = 1, load - lengths[i]
print(*machines)
