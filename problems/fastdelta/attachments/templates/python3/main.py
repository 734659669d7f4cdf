import sys


def solve(
    width: int,
    height: int,
    places: list[tuple[int, int, int, int]],
    states: list[int],
    moves: list[tuple[int, int]],
) -> list[int]:
    """The starting energy, then each change. A place is (x, y, w, h); labels count from 0."""
    return [0] * (1 + len(moves))  # Your solution goes here.


def main() -> None:
    read = sys.stdin.buffer.readline
    n, width, height = map(int, read().split())
    places = []
    for _ in range(n):
        x, y, w, h = map(int, read().split()[:4])
        places.append((x, y, w, h))
    states = list(map(int, read().split()))
    moves = []
    for _ in range(int(read())):
        i, s = map(int, read().split())
        moves.append((i - 1, s))
    print("\n".join(map(str, solve(width, height, places, states, moves))))


main()
