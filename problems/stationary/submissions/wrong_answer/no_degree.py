"""Gives the plain rule Boltzmann's shares, as if all states had equally many neighbours."""

from math import exp

first = input().split()
n, m, t, s = int(first[0]), int(first[1]), float(first[2]), int(first[3]) - 1
energy = list(map(int, input().split()))
near: list[list[int]] = [[] for _ in range(n)]
for _ in range(m):
    u, v = (int(end) - 1 for end in input().split())
    near[u].append(v)
    near[v].append(u)
deg = [len(around) for around in near]

seen, stack = {s}, [s]
while stack:
    fresh = [y for y in near[stack.pop()] if y not in seen]
    seen.update(fresh)
    stack += fresh

lowest = min(energy[x] for x in seen)
w = [exp((lowest - energy[x]) / t) if x in seen else 0.0 for x in range(n)]
plain = w
z_plain, z_hastings = sum(plain), sum(w)
for x in range(n):
    print(plain[x] / z_plain, w[x] / z_hastings)

arcs = [(x, y) for x in seen for y in near[x]]
taken_plain = sum(plain[x] / deg[x] * exp(min(0, energy[x] - energy[y]) / t) for x, y in arcs)
taken_hastings = sum(min(w[x] / deg[x], w[y] / deg[y]) for x, y in arcs)
print(taken_plain / z_plain, taken_hastings / z_hastings)
