import math
import random
import sys

STEPS = 60000
T0, T1 = 20.0, 0.5
# include labeling_model.py


state = [random.randrange(5) for _ in range(n)]
energy = sum(price(i, s) + own[i][s] for i, s in enumerate(state)) // 2
best, best_energy = state[:], energy
for step in range(STEPS):
    T = T0 * (T1 / T0) ** (step / STEPS)
    i, s = random.randrange(n), random.randrange(5)
    delta = price(i, s) - price(i, state[i])
    if delta <= 0 or random.random() < math.exp(-delta / T):
        state[i] = s
        energy += delta
        if energy < best_energy:
            best, best_energy = state[:], energy
print(*best)
