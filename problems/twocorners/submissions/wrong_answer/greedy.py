"""Gives each label corner a if that is free so far, or else b, and never looks back."""

corners = []
boxes: list[tuple[int, int, int, int]] = []
for _ in range(int(input())):
    x, y, w, h, a, b = map(int, input().split()[:6])
    for corner in (a, b):
        u, v = x - w * (corner % 2), y - h * (corner // 2)
        if not any(u < r and l < u + w and v < t and s < v + h for l, s, r, t in boxes):
            break
    corners.append(corner)
    boxes.append((u, v, u + w, v + h))
print("YES")
print(*corners)
