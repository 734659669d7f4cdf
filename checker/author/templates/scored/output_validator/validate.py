"""Says what a solution is and what it costs. `score` turns that into points and feedback."""

from sokol_score import integers, score


def read_input(text: str) -> list[int]:
    return [int(length) for length in text.split()[1:]]


def read_output(lengths: list[int], text: str) -> list[int]:
    """For a rule of your own, raise sokol_score.Invalid("why it is no solution")."""
    return integers(text, len(lengths), 1, 2)


def cost(lengths: list[int], machines: list[int]) -> int:
    first = sum(length for length, m in zip(lengths, machines, strict=True) if m == 1)
    return max(first, sum(lengths) - first)


def baseline(lengths: list[int]) -> list[int]:
    return [1 + i % 2 for i in range(len(lengths))]


score(read_input, read_output, cost, baseline)
