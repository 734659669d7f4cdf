import sys


def arrange(keys: list[list[int]], counts: list[int], pairs: list[list[int]]) -> list[int]:
    """For each key [row, hand, finger, price], the number of its letter, from 0."""
    return list(range(len(keys)))  # Valid, but earns nothing. Your search goes here.


def main() -> None:
    tokens = iter(sys.stdin.read().split())
    k = int(next(tokens))
    keys = [[int(next(tokens)) for _ in range(4)] for _ in range(k)]
    letters = [next(tokens) for _ in range(k)]
    counts = [int(next(tokens)) for _ in range(k)]
    pairs = [[int(next(tokens)) for _ in range(k)] for _ in range(k)]
    print(*(letters[a] for a in arrange(keys, counts, pairs)))


main()
