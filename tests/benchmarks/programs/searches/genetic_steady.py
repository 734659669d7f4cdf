# The best of the parents and the children survive, and parents are drawn by rank.
MU, BROOD, FLIPS = 30, 30, 2

pool = sorted(weighed([fresh() for _ in range(BROOD)]))
for age in range(1, generations(BROOD)):
    brood = []
    while len(brood) < BROOD:
        (_, a), (_, b) = random.choices(pool, range(len(pool), 0, -1), k=2)
        young = crossed(a, b)
        for _ in range(FLIPS):
            mutate(young)
        brood.append(young)
    pool = sorted(pool + weighed(brood))[:MU]
    report(age, pool)
finish(pool)
