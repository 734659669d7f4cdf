"""Looks at the budget only between generations, so the last one can overrun it."""

SIZE = 21

G, budget, seed = map(int, input().split())
best, record, used = "k" * G, float("inf"), 0
while used < budget:
    gate = used // SIZE % G
    words = [best[:gate] + chr(ord("a") + k) + best[gate + 1 :] for k in range(SIZE)]
    print("\n".join(words), flush=True)
    record, best = min((record, best), *((float(input()), word) for word in words))
    used += SIZE
