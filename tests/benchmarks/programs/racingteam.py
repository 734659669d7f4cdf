import random
import numpy as np

G, rounds, cars, seed = [int(t) for t in input().split()]
ABC = "abcdefghijklmnopqrstu"


def race(team):
    print(" ".join("".join(ABC[g] for g in car) for car in team), flush=True)
    return [float(t) for t in input().split()]


def child(mum, dad):
    cut = random.randint(1, G - 1)
    genes = mum[:cut] + dad[cut:]
    k = random.randrange(G)
    genes[k] = min(20, max(0, genes[k] + random.choice((-1, 1))))
    return genes


population = [[10] * G for _ in range(cars)]
ranked = []
for generation in range(min(rounds, 60)):
    times = race(population)
    ranked = sorted(ranked + list(zip(times, population)))[:8]
    weights = np.array([1 / (place + 1) for place in range(len(ranked))])
    picks = np.random.choice(len(ranked), (cars, 2), p=weights / weights.sum())
    population = [child(ranked[a][1], ranked[b][1]) for a, b in picks]
