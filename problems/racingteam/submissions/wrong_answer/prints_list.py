"""Prints the list of words, not the words."""

import random

G, rounds, cars, seed = map(int, input().split())
random.seed(seed)


def generation(size: int) -> list[str]:
    return ["".join(random.choices("jkl", k=G)) for _ in range(size)]


for _ in range(rounds):
    print(generation(cars), flush=True)
    input()
