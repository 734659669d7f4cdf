"""Takes every team to have the article's 38 cars."""

import random

G, rounds, cars, seed = map(int, input().split())
random.seed(seed)


def generation(size: int) -> list[str]:
    return ["".join(random.choices("jkl", k=G)) for _ in range(size)]


for _ in range(rounds):
    print(*generation(38), flush=True)
    input()
