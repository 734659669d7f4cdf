"""Threshold annealing from the centre line, with moves that keep the line smooth."""

LETTERS = "abcdefghijklmnopqrstu"
WIDEST = 5  # gates in a move
HOT = 0.005  # the first threshold, as a share of the time from one gate to the next
MASK = 2**64 - 1


class SplitMix:
    def __init__(self, seed: int) -> None:
        self.state = seed

    def below(self, n: int) -> int:
        z = self.state = (self.state + 0x9E3779B97F4A7C15) & MASK
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
        z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
        return (z ^ z >> 31) % n


def lap_time(line: list[int]) -> float:
    print("".join([LETTERS[gate] for gate in line]), flush=True)
    return float(input())


def bumped(line: list[int], first: int, width: int, side: int) -> list[int]:
    """The line with neighbouring gates moved to one side by 1, 2, …, 2, 1 letters."""
    line = line[:]
    for k in range(width):
        gate = (first + k) % len(line)
        line[gate] = max(0, min(20, line[gate] + side * min(k + 1, width - k)))
    return line


def main() -> None:
    G, budget, seed = map(int, input().split())
    rng = SplitMix(seed)
    line = [LETTERS.index("k")] * G
    time, used = lap_time(line), 1
    hot = HOT * time / G
    helped = False
    while used < budget:
        if not helped:  # a move that helped is tried again
            move = rng.below(G), 1 + rng.below(WIDEST), 2 * rng.below(2) - 1
        trial = bumped(line, *move)
        helped = False
        if trial == line:  # against the edge of the road: not worth a lap
            continue
        told = lap_time(trial)
        used += 1
        helped = told < time
        left = 1 - used / budget
        if told - time <= hot * left * left:
            line, time = trial, told


main()
