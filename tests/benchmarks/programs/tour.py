import math
import random
import sys
import time


class Route:
    def __init__(self, points):
        self.points = points
        self.order = list(range(len(points)))

    def d(self, i, j):
        (x1, y1), (x2, y2) = self.points[self.order[i]], self.points[self.order[j % len(self.order)]]
        return round(math.sqrt((x1 - x2) * (x1 - x2) + (y1 - y2) * (y1 - y2)))

    def greedy(self):
        for i in range(1, len(self.order)):
            j = min(range(i, len(self.order)), key=lambda j: self.d(i - 1, j))
            self.order[i], self.order[j] = self.order[j], self.order[i]


def read_points():
    data = sys.stdin.read().splitlines()
    count = int(data[0])
    return [tuple(int(v) for v in row.split()[:2]) for row in data[1 : count + 1]]


def improve(route, seconds):
    began, size = time.time(), len(route.order)
    heat = route.d(0, 1) / 20 + 1
    while time.time() - began < seconds:
        i, j = sorted(random.sample(range(1, size), 2))
        gain = route.d(i - 1, i) + route.d(j, j + 1) - route.d(i - 1, j) - route.d(i, j + 1)
        if gain > 0 or random.random() < math.exp(gain / heat):
            route.order[i : j + 1] = reversed(route.order[i : j + 1])
        heat = max(heat * 0.9999, 0.1)
    return route


def solve():
    route = Route(read_points())
    route.greedy()
    route = improve(route, 0.3)
    sys.stdout.write(" ".join(str(town + 1) for town in route.order) + "\n")


solve()
