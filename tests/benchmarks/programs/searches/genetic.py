SIZE, ELITE, TOURNAMENT, CROSSOVER, MUTATIONS = 38, 2, 3, 0.9, 2


def parent():
    return min(random.sample(population, TOURNAMENT))[1]


def child():
    mother, father = parent(), parent()
    genes = crossed(mother, father) if random.random() < CROSSOVER else mother[:]
    for _ in range(random.randint(0, 2 * MUTATIONS)):
        mutate(genes)
    return genes


population = weighed([fresh() for _ in range(SIZE)])
for generation in range(1, generations(SIZE)):
    population = sorted(population)[:ELITE] + weighed([child() for _ in range(SIZE)])
    report(generation, population)
finish(population)
