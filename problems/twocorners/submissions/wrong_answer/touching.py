"""Counts labels that only touch as overlapping."""

n = int(input())
corners, boxes = [], []
for _ in range(n):
    x, y, w, h, a, b = map(int, input().split()[:6])
    for corner in (a, b):
        left, bottom = x - w * (corner % 2), y - h * (corner // 2)
        corners.append(corner)
        boxes.append((left, bottom, left + w, bottom + h))

forces = [
    [
        q ^ 1
        for q, (l2, b2, r2, t2) in enumerate(boxes)
        if l1 <= r2 and l2 <= r1 and b1 <= t2 and b2 <= t1 and p // 2 != q // 2
    ]
    for p, (l1, b1, r1, t1) in enumerate(boxes)
]
taken: set[int] = set()


def take(option: int) -> bool:
    trial, pending = {option}, [option]
    while pending:
        for q in forces[pending.pop()]:
            if q ^ 1 in trial:
                return False
            if q not in trial and q not in taken:
                trial.add(q)
                pending.append(q)
    taken.update(trial)
    return True


if all(p in taken or p + 1 in taken or take(p) or take(p + 1) for p in range(0, 2 * n, 2)):
    print("YES")
    print(*(corners[p] for p in sorted(taken)))
else:
    print("NO")
