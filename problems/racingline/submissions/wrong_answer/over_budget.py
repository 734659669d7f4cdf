"""Spends the whole budget after the starting lap, which is one lap too many."""

G, budget, seed = map(int, input().split())


def lap_time(line: list[int]) -> float:
    print("".join(chr(ord("k") + gate) for gate in line), flush=True)
    return float(input())


line = [0] * G
best = lap_time(line)
for step in range(budget):
    trial = line[:]
    trial[step % G] = step // G % 21 - 10
    if (time := lap_time(trial)) < best:
        line, best = trial, time
