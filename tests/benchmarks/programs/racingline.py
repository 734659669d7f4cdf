import math
import random

G, budget, seed = map(int, input().split())


def lap(line):
    print("".join(chr(97 + x) for x in line), flush=True)
    return float(input())


line = [10] * G
now = lap(line)
for step in range(budget - 1):
    T = 0.02 * 0.01 ** (step / budget)
    new = line[:]
    g = random.randrange(G)
    new[g] = max(0, min(20, new[g] + random.choice([-2, -1, 1, 2])))
    t = lap(new)
    if t < now or random.random() < math.exp((now - t) / T):
        line, now = new, t
