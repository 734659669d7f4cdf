from math import exp
from random import randint, random


def penalty(p, q):
    if p is q or p[1] != q[1]:
        return 0
    if p[2] != q[2]:
        return 3
    return 30 if abs(p[0] - q[0]) >= 2 else 20


def anneal(steps, temp, alpha):
    on = list(range(k))
    cost, best, least = 0, on[:], 0
    for it in range(steps):
        p, q = randint(0, k - 1), randint(0, k - 1)
        a, b = on[p], on[q]
        d = (counts[a] - counts[b]) * (keys[q][3] - keys[p][3])
        for r in range(k):
            if r != p and r != q:
                d += (both[a][on[r]] - both[b][on[r]]) * (pen[q][r] - pen[p][r])
        if d < 0 or random() < exp(-d / temp):
            on[p], on[q] = b, a
            cost += d
            if cost < least:
                best, least = on[:], cost
        temp *= alpha
    return best


k = int(input())
keys = [list(map(int, input().split())) for _ in range(k)]
letters = input().split()
counts = list(map(int, input().split()))
pairs = [list(map(int, input().split())) for _ in range(k)]
both = [[pairs[a][b] + pairs[b][a] for b in range(k)] for a in range(k)]
pen = [[penalty(p, q) for q in keys] for p in keys]
result = anneal(10000, sum(counts) / 10 + 1, 0.9993)
print(" ".join(letters[a] for a in result))
