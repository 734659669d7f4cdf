"""Accepts a keyboard that is well formed to the byte and within the statement's bounds."""

import re
import sys

NUMBER = re.compile(r"0|[1-9][0-9]{0,7}")
LETTER = re.compile(r"[^\s\x00-\x1f\x7f-\x9f\ufeff]{1,8}")
MAX_COUNT = 10**7


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)


def check_numbers(line: str, highest: list[int], what: str) -> None:
    tokens = line.split(" ")
    require(len(tokens) == len(highest), f"{what}: expected {len(highest)} numbers")
    for token, high in zip(tokens, highest, strict=True):
        require(
            NUMBER.fullmatch(token) and int(token) <= high,
            f"{what}: {token[:24]!r} is not an integer in 0..{high}",
        )


def check(text: str) -> None:
    require(text.endswith("\n"), "the last line has no line feed")
    head, *lines = text[:-1].split("\n")
    check_numbers(head, [64], "k")
    k = int(head)
    require(k >= 2, "k is less than 2")
    require(len(lines) == 2 * k + 2, f"expected {2 * k + 3} lines for k = {k}")
    for line in lines[:k]:
        check_numbers(line, [9, 1, 4, 100], "row hand finger price")
    letters = lines[k].split(" ")
    require(all(map(LETTER.fullmatch, letters)), "a letter is not 1 to 8 printable characters")
    require(len(letters) == len(set(letters)) == k, f"expected {k} different letters")
    for line in lines[k + 1 :]:
        check_numbers(line, [MAX_COUNT] * k, "counts")


def main() -> int:
    try:
        check(sys.stdin.buffer.read().decode("utf-8"))
    except ValueError as error:
        print(error, file=sys.stderr)
        return 43
    return 42


if __name__ == "__main__":
    sys.exit(main())
