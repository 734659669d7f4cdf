n = int(input())
corner, box = [], []
for _ in range(n):
    parts = input().split()
    x, y, w, h, a, b = map(int, parts[:6])
    for c in (a, b):
        x0, y0 = x - w * (c % 2), y - h * (c // 2)
        corner.append(c)
        box.append((x0, y0, x0 + w, y0 + h))


def meet(p, q):
    return p[0] < q[2] and q[0] < p[2] and p[1] < q[3] and q[1] < p[3]


need = [[q ^ 1 for q in range(2 * n) if q // 2 != p // 2 and meet(box[p], box[q])] for p in range(2 * n)]
chosen = set()


def attempt(p):
    new, todo = {p}, [p]
    while todo:
        for q in need[todo.pop()]:
            if q ^ 1 in new:
                return False
            if q not in new and q not in chosen:
                new.add(q)
                todo.append(q)
    chosen.update(new)
    return True


ok = True
for i in range(n):
    if 2 * i not in chosen and 2 * i + 1 not in chosen:
        ok = ok and (attempt(2 * i) or attempt(2 * i + 1))
if ok:
    print("YES")
    answer = [corner[p] for p in sorted(chosen)]
    print(*answer)
else:
    print("NO")
