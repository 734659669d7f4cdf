"""Swaps two towns in two assignments, so the first is gone before it is copied."""

n = int(input())
tour = list(range(1, n + 1))
tour[1] = tour[2]
tour[2] = tour[1]
print(*tour)
