import math
import random
import sys

n = int(input())
towns = [tuple(map(int, input().split()[:2])) for _ in range(n)]
legs = [[round(math.dist(a, b)) for b in towns] for a in towns]


def generations(size):
    return 6000 // size


def weighed(group):
    return [(sum([legs[a][b] for a, b in zip(t, t[1:] + t[:1])]), t) for t in group]


def fresh():
    return random.sample(range(n), n)


def crossed(a, b):
    head = a[: random.randrange(n)]
    taken = set(head)
    return head + [town for town in b if town not in taken]


def mutate(genes):
    i, j = sorted(random.sample(range(n + 1), 2))
    genes[i:j] = genes[i:j][::-1]


def report(generation, population):
    costs = [cost for cost, _ in population]
    roads = {frozenset(road) for _, t in population[-10:] for road in zip(t, t[1:])}
    print(f"trace step={generation} cost={min(costs)} mean={sum(costs) / len(costs)} diversity={len(roads) / (n - 1) - 1}", file=sys.stderr)


def finish(population):
    print(*(town + 1 for town in min(population)[1]))


