"""Drives a first generation, and then one more for each round."""

import random

G, rounds, cars, seed = map(int, input().split())
random.seed(seed)


def generation(size: int) -> list[str]:
    return ["".join(random.choices("jkl", k=G)) for _ in range(size)]


print(*generation(cars), flush=True)
input()
for _ in range(rounds):
    print(*generation(cars), flush=True)
    input()
