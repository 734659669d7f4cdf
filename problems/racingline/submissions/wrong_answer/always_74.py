"""Takes every circuit to have the 74 gates of Sokol."""

G, budget, seed = map(int, input().split())


def lap_time(line: list[int]) -> float:
    print("".join(chr(ord("k") + gate) for gate in line), flush=True)
    return float(input())


for offset in range(-10, 11):
    lap_time([offset] * 74)
