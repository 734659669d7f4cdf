"""Tries both corners of each label in turn, and steps back when neither is free."""

places = [list(map(int, input().split()[:6])) for _ in range(int(input()))]
corners: list[int] = []
boxes: list[tuple[int, int, int, int]] = []


def place(i: int) -> bool:
    if i == len(places):
        return True
    x, y, w, h, a, b = places[i]
    for corner in (a, b):
        u, v = x - w * (corner % 2), y - h * (corner // 2)
        if not any(u < r and l < u + w and v < t and s < v + h for l, s, r, t in boxes):
            corners.append(corner)
            boxes.append((u, v, u + w, v + h))
            if place(i + 1):
                return True
            corners.pop()
            boxes.pop()
    return False


if place(0):
    print("YES")
    print(*corners)
else:
    print("NO")
