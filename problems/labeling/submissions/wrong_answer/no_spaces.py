"""Prints the states as one word."""

n, W, H = map(int, input().split())
states = []
for _ in range(n):
    x, y, w, h = map(int, input().split()[:4])
    corners = [(x, y), (x - w, y), (x, y - h), (x - w, y - h)]
    fits = [0 <= left <= W - w and 0 <= low <= H - h for left, low in corners]
    states.append([*fits, True].index(True))
print("".join(map(str, states)))
