import math
import random
import sys

n = int(input())
towns = [tuple(map(int, input().split()[:2])) for _ in range(n)]


def leg(a, b):
    return round(math.dist(towns[a], towns[b]))


def total():
    return sum(leg(state[i - 1], state[i]) for i in range(n))


def propose():
    i = random.randrange(1, n)
    j = min(n - 1, i + int(n ** random.random()))
    a, b, c, d = state[i - 1], state[i], state[j], state[(j + 1) % n]
    return leg(a, c) + leg(b, d) - leg(a, b) - leg(c, d), (i, j + 1)


def apply(move):
    state[move[0] : move[1]] = state[move[0] : move[1]][::-1]


def show(solution):
    print(*(town + 1 for town in solution))


state, left = [0], set(range(1, n))
while left:
    state.append(min(left, key=lambda town: math.dist(towns[state[-1]], towns[town])))
    left.remove(state[-1])
WARM, COOL = 0.2 * total() / n, 0.01 * total() / n
