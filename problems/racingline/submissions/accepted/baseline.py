"""The baseline: one lap along the centre line."""

G, budget, seed = map(int, input().split())
print("k" * G, flush=True)
input()
