"""Descent from the baseline: swap two jobs while that narrows the gap between the loads."""

n = int(input())
lengths = list(map(int, input().split()))
machines = [1 + i % 2 for i in range(n)]
gap = sum(lengths[::2]) - sum(lengths[1::2])
improved = True
while improved:
    improved = False
    for i in range(n):
        for j in range(n):
            after = gap - 2 * (lengths[i] - lengths[j])
            if machines[i] == 1 and machines[j] == 2 and after * after < gap * gap:
                machines[i], machines[j], gap, improved = 2, 1, after, True
print(*machines)
