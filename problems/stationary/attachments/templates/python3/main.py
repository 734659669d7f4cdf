def long_run(
    energy: list[int], neighbours: list[list[int]], t: float, start: int, hastings: bool
) -> tuple[list[float], float]:
    """The share of steps in each state, and the share of accepted steps. States count from 0."""
    return [0.0] * len(energy), 0.0  # Your solution goes here.


def main() -> None:
    first = input().split()
    n, m, t, start = int(first[0]), int(first[1]), float(first[2]), int(first[3]) - 1
    energy = list(map(int, input().split()))
    neighbours: list[list[int]] = [[] for _ in range(n)]
    for _ in range(m):
        u, v = map(int, input().split())
        neighbours[u - 1].append(v - 1)
        neighbours[v - 1].append(u - 1)
    plain, accepted_plain = long_run(energy, neighbours, t, start, hastings=False)
    hastings, accepted_hastings = long_run(energy, neighbours, t, start, hastings=True)
    for x in range(n):
        print(f"{plain[x]:.12f} {hastings[x]:.12f}")
    print(f"{accepted_plain:.12f} {accepted_hastings:.12f}")


main()
