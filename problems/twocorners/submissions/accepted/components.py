"""The textbook 2-SAT, by Kosaraju's strong components. It often picks another placement."""

import sys

sys.setrecursionlimit(5000)
n = int(input())
options = []
for _ in range(n):
    x, y, w, h, a, b = map(int, input().split()[:6])
    options += [(x - w * (c % 2), y - h * (c // 2), w, h, c) for c in (a, b)]
meets = [
    [
        q
        for q, (u, v, s, t, _) in enumerate(options)
        if x < u + s and u < x + w and y < v + t and v < y + h and p // 2 != q // 2
    ]
    for p, (x, y, w, h, _) in enumerate(options)
]
seen, finished, component = [False] * (2 * n), [], [-1] * (2 * n)


def forwards(p: int) -> None:
    seen[p] = True
    for q in meets[p]:
        if not seen[q ^ 1]:
            forwards(q ^ 1)
    finished.append(p)


def backwards(p: int, number: int) -> None:
    component[p] = number
    for q in meets[p ^ 1]:
        if component[q] < 0:
            backwards(q, number)


for p in range(2 * n):
    if not seen[p]:
        forwards(p)
for number, p in enumerate(reversed(finished)):
    if component[p] < 0:
        backwards(p, number)
if any(component[p] == component[p ^ 1] for p in range(2 * n)):
    print("NO")
else:
    print("YES")
    print(*(options[p][4] for p in range(2 * n) if component[p] > component[p ^ 1]))
