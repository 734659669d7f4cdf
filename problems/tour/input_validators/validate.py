"""Accepts a list of towns that is well formed to the byte and within the statement's bounds."""

import re
import sys

NUMBER = r"(0|[1-9][0-9]{0,7})"
NAME = r"[^\s\x00-\x1f\x7f-\x9f\ufeff]{1,60}"


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)


def check(text: str) -> None:
    require(text.endswith("\n"), "the last line has no line feed")
    head, *lines = text[:-1].split("\n")
    require(re.fullmatch(NUMBER, head) and 3 <= int(head) <= 5000, "n is not in 3..5000")
    require(len(lines) == int(head), f"{len(lines)} towns for n = {head}")
    for number, line in enumerate(lines, 1):
        town = re.fullmatch(f"{NUMBER} {NUMBER} {NAME}", line)
        require(
            town and max(map(int, town.groups())) <= 10**7,
            f"town {number} is not `x y name` with x and y in 0..10000000: {line[:80]!r}",
        )


def main() -> int:
    try:
        check(sys.stdin.buffer.read().decode("utf-8"))
    except ValueError as error:
        print(error, file=sys.stderr)
        return 43
    return 42


if __name__ == "__main__":
    sys.exit(main())
