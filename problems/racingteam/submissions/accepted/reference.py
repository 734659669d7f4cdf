"""Each round tries many bumps of one line, and crosses it with every child that was faster."""

LETTERS = "abcdefghijklmnopqrstu"
WIDEST = 5  # gates in a bump
DONORS = 38  # the most children that give their gates to the next line; 1 is no crossover
MASK = 2**64 - 1

Change = dict[int, int]  # new letters, by gate


class SplitMix:
    def __init__(self, seed: int) -> None:
        self.state = seed

    def below(self, n: int) -> int:
        z = self.state = (self.state + 0x9E3779B97F4A7C15) & MASK
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
        z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
        return (z ^ z >> 31) % n


def lap_times(lines: list[list[int]]) -> list[float]:
    print(*("".join([LETTERS[gate] for gate in line]) for line in lines), flush=True)
    return [float(time) for time in input().split()]


def changed(line: list[int], change: Change) -> list[int]:
    return [change.get(gate, letter) for gate, letter in enumerate(line)]


def bump(line: list[int], rng: SplitMix) -> Change:
    """Neighbouring gates go to one side by 1, 2, …, 2, 1 letters. At least one really moves."""
    while True:
        first, width, side = rng.below(len(line)), 1 + rng.below(WIDEST), 2 * rng.below(2) - 1
        change = {}
        for k in range(width):
            gate = (first + k) % len(line)
            change[gate] = max(0, min(20, line[gate] + side * min(k + 1, width - k)))
        if any(line[gate] != letter for gate, letter in change.items()):
            return change


def main() -> None:
    G, rounds, cars, seed = map(int, input().split())
    rng = SplitMix(seed)
    line = [LETTERS.index("k")] * G
    for _ in range(rounds):
        # The first car drives the line itself, which has not been timed since the crossover.
        bumps = [bump(line, rng) for _ in range(cars - 1)]
        time, *told = lap_times([line, *(changed(line, change) for change in bumps)])
        faster = sorted((lap, child) for child, lap in enumerate(told) if lap < time)
        gifts: Change = {}
        for _, child in faster[:DONORS]:
            if gifts.keys().isdisjoint(bumps[child]):  # of two that overlap, the faster wins
                gifts |= bumps[child]
        line = changed(line, gifts)


main()
