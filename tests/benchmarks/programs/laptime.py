import math


def dist(p, q):
    return math.sqrt((p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2)


def radius(p, q, r):
    cross = abs((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]))
    if cross == 0:
        return math.inf
    return dist(p, q) * dist(q, r) * dist(p, r) / (2 * cross)


def main():
    n = int(input())
    lat, acc, brake, vmax = map(float, input().split())
    pts = []
    for i in range(n):
        x, y = map(float, input().split())
        pts.append((x, y))
    d = [dist(pts[i], pts[(i + 1) % n]) for i in range(n)]
    v = [min(vmax, math.sqrt(lat * radius(pts[i - 1], pts[i], pts[(i + 1) % n]))) for i in range(n)]
    for k in range(2 * n):
        i, j = k % n, (k + 1) % n
        v[j] = min(v[j], math.sqrt(v[i] ** 2 + 2 * acc * d[i]))
    for k in range(2 * n, 0, -1):
        i, j = (k - 1) % n, k % n
        v[i] = min(v[i], math.sqrt(v[j] ** 2 + 2 * brake * d[i]))
    total = 0
    for i in range(n):
        total += 2 * d[i] / (v[i] + v[(i + 1) % n])
    print(total)


if __name__ == "__main__":
    main()
