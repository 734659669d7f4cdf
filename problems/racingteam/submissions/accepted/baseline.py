"""The baseline: one car drives the centre line once."""

G, rounds, cars, seed = map(int, input().split())
print("k" * G, flush=True)
input()
