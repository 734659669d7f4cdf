"""Pushes a gate on for as long as that helps, even past the edge of the road."""

G, budget, seed = map(int, input().split())


def lap_time(line: list[int]) -> float:
    print("".join(chr(ord("k") + gate) for gate in line), flush=True)
    return float(input())


line = [0] * G
best = lap_time(line)
for step in range(budget - 1):
    trial = line[:]
    trial[step // 2 % G] += 3 if step % 2 else -3
    if (time := lap_time(trial)) < best:
        line, best = trial, time
