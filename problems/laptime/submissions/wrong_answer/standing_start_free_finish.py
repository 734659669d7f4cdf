"""Starts the lap from rest, and crosses the finish at speed."""

from math import dist, sqrt

n = int(input())
a_lat, a_acc, a_brake, v_max = map(float, input().split())
p = [tuple(map(float, input().split())) for _ in range(n)]
d = [dist(p[i], p[(i + 1) % n]) for i in range(n)]

v = [v_max] * n
for i in range(n):
    a, b, c = p[i - 1], p[i], p[(i + 1) % n]
    cross = abs((b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]))
    if cross > 0:
        v[i] = min(v_max, sqrt(a_lat * d[i - 1] * d[i] * dist(a, c) / (2 * cross)))

v = [0.0, *v[1:], v[0]]
for i in range(n):
    v[i + 1] = min(v[i + 1], sqrt(v[i] ** 2 + 2 * a_acc * d[i]))
for i in reversed(range(n)):
    v[i] = min(v[i], sqrt(v[i + 1] ** 2 + 2 * a_brake * d[i]))

print(f"{sum(2 * d[i] / (v[i] + v[i + 1]) for i in range(n)):.9f}")
