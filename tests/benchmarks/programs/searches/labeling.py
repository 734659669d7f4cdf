import math
import random
import sys

# include labeling_model.py


def total():
    return sum(price(i, s) + own[i][s] for i, s in enumerate(state)) // 2


def propose():
    i, s = random.randrange(n), random.randrange(5)
    return price(i, s) - price(i, state[i]), (i, s)


def apply(move):
    state[move[0]] = move[1]


def show(solution):
    print(*solution)


state = [random.randrange(5) for _ in range(n)]
WARM, COOL = 12, 0.4
