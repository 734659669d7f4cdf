"""Scores a layout by its cost, between the starting layout's and the best known."""

import sys
from pathlib import Path


class InvalidError(Exception):
    """The text is not a layout of this keyboard."""


def quote(token: bytes) -> str:
    return repr(token[:32].decode("utf-8", "replace") + "…" * (len(token) > 32))


class Keyboard:
    def __init__(self, data: bytes) -> None:
        tokens = iter(data.split())
        k = int(next(tokens))
        self.keys = [[int(next(tokens)) for _ in range(4)] for _ in range(k)]
        self.letters = {next(tokens): letter for letter in range(k)}
        self.counts = [int(next(tokens)) for _ in range(k)]
        self.pairs = [[int(next(tokens)) for _ in range(k)] for _ in range(k)]

    def penalty(self, p: int, q: int) -> int:
        (row, hand, finger, _), (row2, hand2, finger2, _) = self.keys[p], self.keys[q]
        if p == q or hand != hand2:
            return 0
        if finger != finger2:
            return 3
        return 30 if abs(row - row2) >= 2 else 20

    def cost(self, layout: list[int]) -> int:
        """The cost with letter layout[p] on key p."""
        return sum(
            self.counts[a] * self.keys[p][3]
            + sum(self.pairs[a][b] * self.penalty(p, q) for q, b in enumerate(layout))
            for p, a in enumerate(layout)
        )

    def read_layout(self, data: bytes) -> list[int]:
        k = len(self.keys)
        tokens = data.split(None, k)
        if not tokens:
            raise InvalidError(f"the output is empty; expected {k} letters")
        for key, token in enumerate(tokens[:k], 1):
            if token not in self.letters:
                raise InvalidError(
                    f"key {key} has {quote(token)}, which is not one of the input's letters; "
                    "print them as they were given, with whitespace between"
                )
            if (first := tokens.index(token) + 1) < key:
                raise InvalidError(f"the letter {quote(token)} is on both keys {first} and {key}")
        if len(tokens) < k:
            raise InvalidError(f"too few letters: expected {k}, got {len(tokens)}")
        if len(tokens) > k:
            raise InvalidError(f"too many tokens: the output goes on after the {k} letters")
        return [self.letters[token] for token in tokens]


def main() -> int:
    input_file, answer_file, feedback = map(Path, sys.argv[1:4])

    def report(name: str, text: object) -> None:
        (feedback / name).write_text(f"{text}\n", encoding="utf-8")

    board = Keyboard(input_file.read_bytes())
    try:
        layout = board.read_layout(sys.stdin.buffer.read())
    except InvalidError as error:
        report("teammessage.txt", error)
        report("judgemessage.txt", error)
        return 43

    cost, baseline = board.cost(layout), board.cost(sorted(layout))
    best = min(baseline, board.cost(board.read_layout(answer_file.read_bytes())))
    share = 1 if cost <= best else 0 if cost >= baseline else (baseline - cost) / (baseline - best)
    report("score_multiplier.txt", f"{share:.9f}")
    report("objective.txt", f"{cost} {baseline} {best}")
    report("judgemessage.txt", f"cost {cost}, baseline {baseline}, best known {best}")
    if cost > baseline:
        report(
            "teammessage.txt",
            "this layout costs more than the starting one. "
            "The first letter printed goes on key 1, the second on key 2, and so on",
        )
    return 42


if __name__ == "__main__":
    sys.exit(main())
