import random

G, lines, *cars, seed = map(int, input().split())
random.seed(seed)
WIDTH = cars[0] if cars else 1  # words in a line


def generations(size):
    return lines // -(-size // WIDTH)


def weighed(group):
    words = [bytes(genes).decode() for genes in group]
    rounds = [" ".join(words[i : i + WIDTH]) for i in range(0, len(words), WIDTH)]
    print(*rounds, sep="\n", flush=True)
    times = [time for _ in rounds for time in input().split()]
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


