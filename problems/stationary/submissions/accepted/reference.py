"""Both walks are reversible, so detailed balance gives their shares outright."""

import sys
from math import ldexp

LN2 = 0.6931471805599453


def decay(z: float) -> float:
    """e^−z for z ≥ 0. math.exp would be accepted, but its last bit varies between languages."""
    if z > 700:
        return 0.0
    halvings = int(z / LN2)
    rest = z - halvings * LN2
    series = 1.0
    for k in range(18, 0, -1):
        series = 1 - series * rest / k
    return ldexp(series, -halvings)


def main() -> None:
    tokens = sys.stdin.read().split()
    n, t, s = int(tokens[0]), float(tokens[2]), int(tokens[3]) - 1
    energy = list(map(int, tokens[4 : 4 + n]))
    neighbours: list[list[int]] = [[] for _ in range(n)]
    for i in range(4 + n, len(tokens), 2):
        u, v = int(tokens[i]) - 1, int(tokens[i + 1]) - 1
        neighbours[u].append(v)
        neighbours[v].append(u)
    # Counting a lone state's degree as 1 gives it the whole share, with no special case.
    degree = [max(len(around), 1) for around in neighbours]

    # Breadth-first search: the list is its own queue.
    component, seen = [s], {s}
    for x in component:
        for y in neighbours[x]:
            if y not in seen:
                seen.add(y)
                component.append(y)

    # Measured from the component's lowest energy, the greatest weight is exactly 1.
    lowest = min(energy[x] for x in component)
    w = [0.0] * n
    for x in component:
        w[x] = decay((energy[x] - lowest) / t)

    z_plain = z_hastings = flow_plain = flow_hastings = 0.0
    for x in component:
        z_plain += degree[x] * w[x]
        z_hastings += w[x]
        for y in neighbours[x]:
            flow_plain += min(w[x], w[y])
            flow_hastings += min(w[x] / degree[x], w[y] / degree[y])

    for x in range(n):
        print(f"{degree[x] * w[x] / z_plain:.12f} {w[x] / z_hastings:.12f}")
    print(f"{flow_plain / z_plain:.12f} {flow_hastings / z_hastings:.12f}")


main()
