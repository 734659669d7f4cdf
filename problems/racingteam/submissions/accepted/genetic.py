"""The article's genetic algorithm, but it starts at the centre line and mutates by bumps."""

import random
import sys

CROSSOVER = 0.9  # the chance that a child has two parents
MUTATIONS = 2  # bumps in a child
TOURNAMENT = 4
ELITE = 2  # the best lines pass to the next generation without being driven again

LETTERS = "abcdefghijklmnopqrstu"

Individual = tuple[float, list[int]]  # its time and its line


def drive(lines: list[list[int]]) -> list[Individual]:
    print(*("".join([LETTERS[gate] for gate in line]) for line in lines), flush=True)
    return list(zip(map(float, input().split()), lines, strict=True))


def mutated(line: list[int]) -> list[int]:
    line = line[:]
    for _ in range(MUTATIONS):
        first, width = random.randrange(len(line)), random.randint(1, 5)
        side = random.choice((-1, 1))
        for k in range(width):
            gate = (first + k) % len(line)
            line[gate] = max(0, min(20, line[gate] + side * min(k + 1, width - k)))
    return line


def breed(population: list[Individual]) -> list[int]:
    mother, father = (min(random.choices(population, k=TOURNAMENT))[1] for _ in range(2))
    if random.random() < CROSSOVER:  # a stretch of the lap comes from the second parent
        start, end = sorted(random.randint(0, len(mother)) for _ in range(2))
        mother = mother[:start] + father[start:end] + mother[end:]
    return mutated(mother)


def main() -> None:
    G, rounds, cars, seed = map(int, input().split())
    random.seed(seed)
    centre = [LETTERS.index("k")] * G
    population = drive([centre, *(mutated(centre) for _ in range(cars - 1))])
    for step in range(2, rounds + 1):
        population = sorted(population)[:ELITE] + drive([breed(population) for _ in range(cars)])
        print(f"trace step={step} cost={min(population)[0]}", file=sys.stderr)


main()
