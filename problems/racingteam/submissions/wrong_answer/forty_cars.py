"""Drives the article's whole population of 40, whatever the size of the team."""

import random

G, rounds, cars, seed = map(int, input().split())
random.seed(seed)


def generation(size: int) -> list[str]:
    return ["".join(random.choices("jkl", k=G)) for _ in range(size)]


for _ in range(rounds):
    print(*generation(40), flush=True)
    input()
