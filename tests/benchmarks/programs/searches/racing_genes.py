import random

G, lines, *cars, seed = map(int, input().split())
random.seed(seed)


def generations(size):
    return lines if cars else lines // size


def weighed(group):
    words = [bytes(genes).decode() for genes in group]
    print(*words, sep=" " if cars else "\n", flush=True)
    times = input().split() if cars else [input() for _ in words]
    return list(zip(map(float, times), group))


def fresh():
    return [random.randint(97, 117) for _ in range(G)]


def crossed(a, b):
    i, j = sorted(random.sample(range(G + 1), 2))
    return a[:i] + b[i:j] + a[j:]


def mutate(genes):
    gate = random.randrange(G)
    genes[gate] = max(97, min(117, genes[gate] + random.choice((-2, -1, 1, 2))))


def report(generation, population):
    pass


def finish(population):
    pass


