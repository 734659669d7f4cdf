"""Anneals a labeling for one second by the clock."""
import math, random, sys, time

START, BUDGET, HIDDEN = time.time(), 1.0, 4
(n, W, H), *places = ([int(word) for word in line.split()[:4]] for line in sys.stdin)
boxes = [[(x - dx, y - dy, x - dx + w, y - dy + h) for dy in (0, h) for dx in (0, w)] for x, y, w, h in places]
near = [[] for _ in places]
by_x = sorted(range(n), key=lambda i: places[i][0])
for k, i in enumerate(by_x):
    x, y, w, h = places[i]
    for j in by_x[k + 1 :]:
        if places[j][0] - x > w + 400:
            break
        if places[j][0] - x < w + places[j][2] and abs(places[j][1] - y) < h + places[j][3]:
            near[i].append(j)
            near[j].append(i)
states = [HIDDEN] * n


def energy(i, state):
    if state == HIDDEN:
        return 15
    left, low, right, high = boxes[i][state]
    clashes = left < 0 or low < 0 or right > W or high > H
    for j in near[i]:
        clashes += left < places[j][0] < right and low < places[j][1] < high
        if states[j] != HIDDEN:
            other = boxes[j][states[j]]
            clashes += left < other[2] and other[0] < right and low < other[3] and other[1] < high
    return state + 40 * clashes


while (spent := (time.time() - START) / BUDGET) < 1:
    T = 8 * (0.3 / 8) ** spent
    for _ in range(50):
        i, state = random.randrange(n), random.randrange(5)
        if energy(i, state) - energy(i, states[i]) <= -T * math.log(1 - random.random()):
            states[i] = state
print(*states)
