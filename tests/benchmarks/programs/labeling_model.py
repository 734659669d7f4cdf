n, W, H = map(int, input().split())
places = [tuple(map(int, input().split()[:4])) for _ in range(n)]
boxes = [[(x - w * (s % 2), y - h * (s // 2)) for s in range(4)] for x, y, w, h in places]
own = [[0, 1, 2, 3, 15] for _ in range(n)]
meets = [[[] for _ in range(5)] for _ in range(n)]
order = sorted(range(n), key=lambda i: places[i][0])
widest = max(p[2] for p in places)
for k, i in enumerate(order):
    x, y, w, h = places[i]
    for s, (l, b) in enumerate(boxes[i]):
        own[i][s] += 40 * (l < 0 or b < 0 or l + w > W or b + h > H)
    for j in order[k + 1 :]:
        x2, y2, w2, h2 = places[j]
        if x2 - x >= w + widest:
            break
        if abs(y - y2) >= h + h2:
            continue
        for s in range(4):
            l, b = boxes[i][s]
            own[i][s] += 40 * (l < x2 < l + w and b < y2 < b + h)
            l2, b2 = boxes[j][s]
            own[j][s] += 40 * (l2 < x < l2 + w2 and b2 < y < b2 + h2)
            for t, (l2, b2) in enumerate(boxes[j]):
                if l < l2 + w2 and l2 < l + w and b < b2 + h2 and b2 < b + h:
                    meets[i][s].append((j, t))
                    meets[j][t].append((i, s))


def price(i, s):
    return own[i][s] + 40 * sum(state[j] == t for j, t in meets[i][s])
