"""Accepts a map that is well formed to the byte and within the statement's bounds."""

import re
import sys
from bisect import bisect_left, bisect_right
from itertools import product

NUMBER = r"(0|[1-9][0-9]{0,6})"
NAME = r"[^\s\x00-\x1f\x7f-\x9f\ufeff]{1,60}"

Place = tuple[int, ...]


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)


def numbers(pattern: str, line: str, shape: str) -> tuple[int, ...]:
    match = re.fullmatch(pattern, line)
    if match is None:
        raise ValueError(f"expected `{shape}`, got {line[:80]!r}")
    return tuple(map(int, match.groups()))


def read_places(text: str) -> list[Place]:
    require(text.endswith("\n"), "the last line has no line feed")
    head, *lines = text[:-1].split("\n")
    n, width, height = numbers(" ".join([NUMBER] * 3), head, "n W H")
    require(1 <= n <= 2000, "n is not in 1..2000")
    require(1 <= width <= 10**6 and 1 <= height <= 10**6, "W or H is not in 1..1000000")
    require(len(lines) == n, f"{len(lines)} places for n = {n}")
    places = [numbers(" ".join([NUMBER] * 4 + [NAME]), line, "x y w h name") for line in lines]
    for i, (x, y, w, h) in enumerate(places, 1):
        require(x <= width and y <= height, f"place {i} is off the map")
        require(1 <= w <= 400 and 1 <= h <= 50, f"label {i} is not in 1..400 by 1..50")
    return places


def meetings(a: int, a_size: int, b: int, b_size: int) -> int:
    """How many of the four pairs of sides overlap along one axis."""
    sides = product((a, a - a_size), (b, b - b_size))
    return sum(p < q + b_size and q < p + a_size for p, q in sides)


def check_crowding(places: list[Place]) -> None:
    places = sorted(places)
    xs = [place[0] for place in places]
    reach_x, reach_y = (2 * max(place[axis] for place in places) for axis in (2, 3))
    pairs = 0
    for i, (x, y, w, h) in enumerate(places):
        end = bisect_right(xs, x + reach_x)
        ys = sorted(place[1] for place in places[bisect_left(xs, x) : end])
        require(
            all(high - low > reach_y for low, high in zip(ys, ys[64:], strict=False)),
            f"more than 64 points in a {reach_x} by {reach_y} rectangle from x = {x}",
        )
        pairs += sum(
            meetings(x, w, x2, w2) * meetings(y, h, y2, h2)
            for x2, y2, w2, h2 in places[i + 1 : end]
            if abs(y - y2) < h + h2
        )
    require(pairs <= 300_000, f"{pairs} pairs of positions meet, more than 300000")


def main() -> int:
    try:
        check_crowding(read_places(sys.stdin.buffer.read().decode("utf-8")))
    except ValueError as error:
        print(error, file=sys.stderr)
        return 43
    return 42


if __name__ == "__main__":
    sys.exit(main())
