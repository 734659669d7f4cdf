"""Turns four small functions into the output validator of a scored problem. Part of Sokol."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, TypeVar

Instance = TypeVar("Instance")
Solution = TypeVar("Solution")

KNEE = 0.0  # the package's rule, from sokol.yaml; 0 is the linear one
SIGN = 1  # -1 where sokol.yaml has `goal: max`, so that a cost is a value to maximise
ACCEPTED, REJECTED = 42, 43


class Remark:
    """Words for the student, in English and in other languages by their codes."""

    def __init__(self, en: str, **others: str) -> None:
        self.texts = {"en": en, **others}


class Invalid(Exception):
    """The output is no solution. Takes what `Remark` takes."""

    def __init__(self, en: str, **others: str) -> None:
        super().__init__(en)
        self.remark = Remark(en, **others)


def share(cost: float, baseline: float, best: float, knee: float, sign: float = SIGN) -> float:
    """From 0 at the baseline's cost or worse, to 1 at the best known cost or better."""
    cost, baseline, best = sign * cost, sign * baseline, sign * best
    if cost <= min(best, baseline):
        return 1.0
    if cost >= baseline:
        return 0.0
    if not knee:
        return (baseline - cost) / (baseline - best)
    gap = (cost - best) / (baseline - best)
    return 1 - math.log1p(gap / knee) / math.log1p(1 / knee)


def quoted(token: str) -> str:
    """A piece of the output, short enough for a message."""
    return repr(token[:24] + "…" * (len(token) > 24))


def integers(text: str, count: int, low: int, high: int) -> list[int]:
    """Exactly `count` whole numbers from `low` to `high`, with whitespace between them."""
    tokens = text.split(None, count)
    for place, token in enumerate(tokens[:count], 1):
        if not (re.fullmatch(r"[+-]?[0-9]{1,30}", token) and low <= int(token) <= high):
            raise Invalid(
                f"number {place} is {quoted(token)}; expected an integer from {low} to {high}",
                ru=f"на месте {place} стоит {quoted(token)}, а нужно целое от {low} до {high}",
            )
    if len(tokens) < count:
        raise Invalid(
            f"too few numbers: expected {count}, got {len(tokens)}",
            ru=f"слишком мало чисел: нужно {count}, а выведено {len(tokens)}",
        )
    if len(tokens) > count:
        raise Invalid(
            f"too many tokens: the output goes on after number {count}",
            ru=f"лишний вывод: чисел должно быть ровно {count}",
        )
    return [int(token) for token in tokens]


def permutation(text: str, count: int) -> list[int]:
    """Each of 1…count once. The list that comes back counts from 0."""
    numbers, seen = integers(text, count, 1, count), set()
    for number in numbers:
        if number in seen:
            missing = min(set(range(1, count + 1)).difference(numbers))
            raise Invalid(
                f"{number} is printed twice, and {missing} never",
                ru=f"число {number} выведено дважды, а {missing} — ни разу",
            )
        seen.add(number)
    return [number - 1 for number in numbers]


def score(
    read_input: Callable[[str], Instance],
    read_output: Callable[[Instance, str], Solution],
    cost: Callable[[Instance, Solution], float],
    baseline: Callable[[Instance], Solution],
    remark: Callable[[Instance, Solution], Remark | None] | None = None,
) -> NoReturn:
    """Judge the output on the standard input, write the feedback files, and exit.

    `read_output` reads the answer file too, which holds the best known solution. A lower cost
    is better, or under `goal: max` a higher one. `remark` may tell the student something about a
    valid solution.
    """
    input_file, answer_file, feedback = map(Path, sys.argv[1:4])

    def report(name: str, text: str) -> None:
        (feedback / name).write_text(f"{text}\n", encoding="utf-8")

    def tell(words: Remark) -> None:
        for code, text in words.texts.items():
            report("teammessage.txt" if code == "en" else f"teammessage.{code}.txt", text)

    instance = read_input(_text(input_file.read_bytes()))
    try:
        solution = read_output(instance, _text(sys.stdin.buffer.read()))
        if not math.isfinite(own := cost(instance, solution)):
            raise Invalid("the cost is not a finite number", ru="стоимость — не конечное число")
    except Invalid as error:
        tell(error.remark)
        report("judgemessage.txt", str(error))
        sys.exit(REJECTED)

    best = plain = cost(instance, baseline(instance))
    # An input that is only being tried out has an empty answer file.
    if (answer := _text(answer_file.read_bytes())).strip():
        try:
            best = min(plain, cost(instance, read_output(instance, answer)), key=lambda c: SIGN * c)
        except Invalid as error:
            sys.exit(f"The answer file is no solution: {error}")
    report("score_multiplier.txt", f"{share(own, plain, best, KNEE):.9f}")
    report("objective.txt", f"{own} {plain} {best}")
    noun, ru = ("cost", "стоимость") if SIGN > 0 else ("value", "значение")
    report("judgemessage.txt", f"{noun} {own}, baseline {plain}, best known {best}")
    report("judgemessage.ru.txt", f"{ru} {own}, базовое {plain}, лучшее известное {best}")
    if remark and (words := remark(instance, solution)):
        tell(words)
    sys.exit(ACCEPTED)


def _text(data: bytes) -> str:
    return data.decode("utf-8-sig", errors="replace")
