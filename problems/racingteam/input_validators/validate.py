"""Accepts a hidden circuit that is well formed to the byte and within the statement's bounds."""

import re
import sys
from fractions import Fraction

INTEGER = r"(0|[1-9][0-9]{0,9})"
DECIMAL = r"(-?(?:0|[1-9][0-9]{0,5})(?:\.[0-9]{1,6})?)"
SHORTEST_STEP = 11  # the road is 10 m wide, so no two points of a line can then coincide


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)


def numbers(line: str, pattern: str, names: str) -> list[Fraction]:
    match = re.fullmatch(" ".join(pattern for _ in names.split()), line)
    if match is None:
        raise ValueError(f"expected `{names}`, got {line[:80]!r}")
    return [Fraction(token) for token in match.groups()]


def check(text: str) -> None:
    require(text.endswith("\n"), "the last line has no line feed")
    terms, size, car, *lines = text[:-1].split("\n")
    rounds, cars, seed = numbers(terms, INTEGER, "rounds cars seed")
    require(10 <= rounds <= 210, "rounds is not in 10..210")
    require(2 <= cars <= 38, "cars is not in 2..38")
    require(seed < 2**31, "the seed is not below 2^31")
    (n,) = numbers(size, INTEGER, "n")
    require(10 <= n <= 600, "n is not in 10..600")
    require(len(lines) == n, f"{len(lines)} points for n = {n}")
    *limits, v_max = numbers(car, DECIMAL, "a_lat a_acc a_brake v_max")
    require(all(1 <= 10 * a <= 1000 for a in limits), "an acceleration is not in 0.1..100")
    require(1 <= v_max <= 200, "v_max is not in 1..200")

    points = [numbers(line, DECIMAL, "x y") for line in lines]
    for i, (x, y) in enumerate(points):
        require(max(abs(x), abs(y)) <= 100_000, f"point {i + 1} is too far out")
        # The second distance is along the tangent, which gives the point its normal.
        for back in (1, 2):
            x2, y2 = points[i - back]
            require(
                (x - x2) ** 2 + (y - y2) ** 2 >= SHORTEST_STEP**2,
                f"point {i + 1} is within {SHORTEST_STEP} m of one of the two before it",
            )


def main() -> int:
    try:
        check(sys.stdin.buffer.read().decode("ascii"))
    except ValueError as error:
        print(error, file=sys.stderr)
        return 43
    return 42


if __name__ == "__main__":
    sys.exit(main())
