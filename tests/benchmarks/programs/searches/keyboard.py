import math
import random
import sys

n = int(input())
keys = [list(map(int, input().split())) for _ in range(n)]
letters = input().split()
counts = list(map(int, input().split()))
pairs = [list(map(int, input().split())) for _ in range(n)]
both = [[pairs[a][b] + pairs[b][a] for b in range(n)] for a in range(n)]


def penalty(p, q):
    if p is q or p[1] != q[1]:
        return 0
    return 3 if p[2] != q[2] else 30 if abs(p[0] - q[0]) >= 2 else 20


pen = [[penalty(p, q) for q in keys] for p in keys]


def total():
    presses = sum(counts[a] * keys[p][3] for p, a in enumerate(state))
    return presses + sum(pairs[a][b] * pen[p][q] for p, a in enumerate(state) for q, b in enumerate(state))


def propose():
    p, q = random.sample(range(n), 2)
    a, b = state[p], state[q]
    delta = (counts[a] - counts[b]) * (keys[q][3] - keys[p][3])
    for r, c in enumerate(state):
        if r != p and r != q:
            delta += (both[a][c] - both[b][c]) * (pen[q][r] - pen[p][r])
    return delta, (p, q)


def apply(move):
    state[move[0]], state[move[1]] = state[move[1]], state[move[0]]


def show(solution):
    print(*(letters[a] for a in solution))


state = random.sample(range(n), n)
WARM, COOL = total() / 150, total() / 15000
