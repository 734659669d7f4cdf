"""Sends each word on a line of its own, as in racingline."""

import random

G, rounds, cars, seed = map(int, input().split())
random.seed(seed)


def generation(size: int) -> list[str]:
    return ["".join(random.choices("jkl", k=G)) for _ in range(size)]


for _ in range(rounds):
    for word in generation(cars):
        print(word, flush=True)
        input()
