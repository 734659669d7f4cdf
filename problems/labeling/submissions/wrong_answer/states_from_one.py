"""The greedy baseline, but it numbers the states from 1 to 5."""

n, W, H = map(int, input().split())
places = [tuple(map(int, input().split()[:4])) for _ in range(n)]
shown: list[tuple[int, int, int, int]] = []
for x, y, w, h in places:
    points = [(px, py) for px, py, _, _ in places if x - w < px < x + w and y - h < py < y + h]
    for state, (left, low) in enumerate([(x, y), (x - w, y), (x, y - h), (x - w, y - h)], 1):
        right, top = left + w, low + h
        if (
            0 <= left <= W - w
            and 0 <= low <= H - h
            and not any(left < px < right and low < py < top for px, py in points)
            and not any(left < c and a < right and low < d and b < top for a, b, c, d in shown)
        ):
            shown.append((left, low, right, top))
            print(state)
            break
    else:
        print(5)
