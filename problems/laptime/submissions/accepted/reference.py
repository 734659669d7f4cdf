"""Cap the speed at every point, then let each point limit its neighbours."""

import sys
from math import sqrt


def main() -> None:
    tokens = sys.stdin.read().split()
    n = int(tokens[0])
    a_lat, a_acc, a_brake, v_max = map(float, tokens[1:5])
    x = list(map(float, tokens[5::2]))
    y = list(map(float, tokens[6::2]))

    # Segment i runs from point i to the next one.
    dx = [x[(i + 1) % n] - x[i] for i in range(n)]
    dy = [y[(i + 1) % n] - y[i] for i in range(n)]
    d = [sqrt(dx[i] * dx[i] + dy[i] * dy[i]) for i in range(n)]

    # Every limit is linear in the square of the speed, so work with u = v².
    u = [v_max * v_max] * n
    for i in range(n):
        cross = abs(dx[i - 1] * dy[i] - dy[i - 1] * dx[i])
        if cross > 0:
            cx, cy = dx[i - 1] + dx[i], dy[i - 1] + dy[i]
            radius = d[i - 1] * d[i] * sqrt(cx * cx + cy * cy) / (2 * cross)
            u[i] = min(u[i], a_lat * radius)

    # Nothing can slow the slowest point further, so one lap each way from it is enough.
    start = u.index(min(u))
    lap = [(start + k) % n for k in range(n)]
    for i in lap:
        j = (i + 1) % n
        u[j] = min(u[j], u[i] + 2 * a_acc * d[i])
    for i in reversed(lap):
        j = (i + 1) % n
        u[i] = min(u[i], u[j] + 2 * a_brake * d[i])

    time = 0.0
    for i in range(n):
        time += 2 * d[i] / (sqrt(u[i]) + sqrt(u[(i + 1) % n]))
    print(f"{time:.9f}")


main()
