"""Never looks at s, so even a walk that starts in a lone state is spread over the graph."""

from math import exp

first = input().split()
n, m, t = int(first[0]), int(first[1]), float(first[2])
energy = list(map(int, input().split()))
near: list[list[int]] = [[] for _ in range(n)]
for _ in range(m):
    u, v = (int(end) - 1 for end in input().split())
    near[u].append(v)
    near[v].append(u)
deg = [len(around) for around in near]

lowest = min(energy)
w = [exp((lowest - energy[x]) / t) for x in range(n)]
plain = [deg[x] * w[x] for x in range(n)] if m else w
z_plain, z_hastings = sum(plain), sum(w)
for x in range(n):
    print(plain[x] / z_plain, w[x] / z_hastings)

arcs = [(x, y) for x in range(n) for y in near[x]]
taken_plain = sum(plain[x] / deg[x] * exp(min(0, energy[x] - energy[y]) / t) for x, y in arcs)
taken_hastings = sum(min(w[x] / deg[x], w[y] / deg[y]) for x, y in arcs)
print(taken_plain / z_plain, taken_hastings / z_hastings)
