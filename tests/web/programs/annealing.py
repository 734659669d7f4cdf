import math
import random

a = list(map(int, input().split()))
sign = [1] * len(a)
gap = sum(a)
record, kept = gap, sign[:]
temperature = 500.0
while temperature > 1:
    i = random.randrange(len(a))
    after = gap - 2 * sign[i] * a[i]
    rise = abs(after) - abs(gap)
    if rise <= 0 or random.random() < math.exp(-rise / temperature):
        sign[i], gap = -sign[i], after
        if abs(gap) < record:
            record, kept = abs(gap), sign[:]
    temperature *= 0.98
for s in kept:
    print(1 if s > 0 else 2)
