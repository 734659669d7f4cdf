import sys

TOP_RIGHT, TOP_LEFT, BOTTOM_RIGHT, BOTTOM_LEFT, HIDDEN = range(5)


def place_labels(places: list[tuple[int, ...]], width: int, height: int) -> list[int]:
    """A state for each place (x, y, w, h)."""
    return [HIDDEN] * len(places)  # Valid, but earns nothing. Your search goes here.


def main() -> None:
    tokens = sys.stdin.buffer.read().split()
    n, width, height = map(int, tokens[:3])
    places = [tuple(map(int, tokens[3 + 5 * i : 7 + 5 * i])) for i in range(n)]
    print(*place_labels(places, width, height))


main()
