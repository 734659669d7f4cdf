"""Each round tries many bumps of one line, and crosses it with every child that was faster."""

LETTERS = "abcdefghijklmnopqrstu"
WIDEST = 5  # gates in a bump
DONORS = 38  # the most children that give their gates to the next line; 1 is no crossover
MASK = 2**64 - 1

Move = tuple[int, int, int]  # a bump's first gate, width and side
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


def bump(line: list[int], first: int, width: int, side: int) -> Change:
    """Neighbouring gates go to one side by 1, 2, …, 2, 1 letters."""
    gates = [(first + k) % len(line) for k in range(width)]
    return {
        gate: max(0, min(20, line[gate] + side * min(k + 1, width - k)))
        for k, gate in enumerate(gates)
    }


def main() -> None:
    G, rounds, cars, seed = map(int, input().split())
    rng = SplitMix(seed)
    line = [LETTERS.index("k")] * G
    helped: list[Move] = []
    for _ in range(rounds):
        children: list[tuple[Move, Change]] = []
        while len(children) < cars - 1:
            if helped:  # a move that helped is tried again
                move = helped.pop(0)
            else:
                move = rng.below(G), 1 + rng.below(WIDEST), 2 * rng.below(2) - 1
            change = bump(line, *move)
            if any(line[gate] != letter for gate, letter in change.items()):
                children.append((move, change))
        # The first car drives the line itself, which has not been timed since the crossover.
        time, *told = lap_times([line, *(changed(line, change) for _, change in children)])
        faster = sorted((lap, child) for child, lap in enumerate(told) if lap < time)
        gifts: Change = {}
        for _, child in faster[:DONORS]:
            move, change = children[child]
            if gifts.keys().isdisjoint(change):  # of two that overlap, the faster wins
                gifts |= change
                helped.append(move)
        line = changed(line, gifts)


main()
