"""Prints its best time at the end, as if the problem were not interactive."""

G, budget, seed = map(int, input().split())


def lap_time(line: list[int]) -> float:
    print("".join(chr(ord("k") + gate) for gate in line), flush=True)
    return float(input())


print(min(lap_time([offset] * G) for offset in range(-10, 11)))
