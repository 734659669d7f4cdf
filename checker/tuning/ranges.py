"""The values that `tune` may give a parameter: a range of numbers on some scale, or a choice."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from checker.errors import InputError
from checker.tuning.named_values import Number, Value
from checker.tuning.parameters import Parameters, typed_number
from sokol_i18n import _

WIDE = 10  # a range whose ends are this many times apart gets a log scale
# `odds` is the logarithm of x / (1 − x): for a chance, or a cooling factor such as 0.9999.
Scale = Literal["linear", "log", "odds"]


@dataclass(frozen=True)
class Range:
    name: str
    low: Number
    high: Number
    whole: bool
    scale: Scale
    floor: Number  # it is never widened past these
    ceiling: Number

    def position(self, value: Value) -> float:
        """From 0 at the low end to 1 at the high end, on the range's own scale."""
        low, high = self._ends
        return (self._stretch(min(max(float(value), self.floor), self.ceiling)) - low) / (
            high - low
        )

    def value_at(self, position: float) -> Number:
        """A position below 0 or above 1 is outside the range, as far as it could be widened."""
        low, high = self._ends
        value = self._rounded(low + position * (high - low))
        return self._typed(min(max(value, self.low), self.high)) if 0 <= position <= 1 else value

    def times(self, value: Value, factor: float) -> Number:
        """So many times the value, or its odds."""
        return self._rounded(self._stretch(float(value)) + math.log(factor))

    def ratio(self, value: Value, other: Value) -> float:
        """The factor for which `times` makes the first value from the other."""
        return math.exp(self._stretch(float(value)) - self._stretch(float(other)))

    def between(self, first: float, last: float) -> "Range":
        """The range between two positions."""
        low, high = self.value_at(first), self.value_at(last)
        return replace(self, low=low, high=high) if low < high else self

    def _rounded(self, stretched: float) -> Number:
        """To three digits that matter, so that it is short enough to type."""
        if self.scale == "linear":
            value, size = stretched, float(self.high - self.low)
        else:
            value = size = math.exp(min(max(stretched, -200), 200))
        if self.scale == "odds":
            value, size = value / (1 + value), min(value, 1) / (1 + value)
        value = round(value, 3 - math.ceil(math.log10(size)))
        return self._typed(min(max(value, self.floor), self.ceiling))

    def _typed(self, value: Number) -> Number:
        return round(value) if self.whole else float(value)

    @property
    def _ends(self) -> tuple[float, float]:
        margin = 0.5 * self.whole  # the end values are as likely as their neighbours
        return self._stretch(self.low - margin), self._stretch(self.high + margin)

    def _stretch(self, value: float) -> float:
        if self.scale == "linear":
            return value
        return math.log(value if self.scale == "log" else value / (1 - value))


@dataclass(frozen=True)
class Choice:
    name: str
    options: tuple[Value, ...]


Domain = Range | Choice


def read_domains(texts: Sequence[str], parameters: Parameters) -> list[Domain]:
    """From the texts of `--param`: NAME=LOW..HIGH, or NAME=WORD,WORD."""
    domains: dict[str, Domain] = {}
    for text in texts:
        name, _sign, written = (part.strip() for part in text.partition("="))
        if name in domains:
            raise InputError(_("{name} is given twice.").format(name=name))
        options = [each.strip() for each in written.split(",")]
        is_choice = name and ".." not in written and len(set(options)) > 1 and all(options)
        # Numbers are no choice, since `0,5` is a half.
        if is_choice and not parameters.find(name, options[0]).is_number:
            values = (parameters.value(name, each) for each in options)
            domains[name] = Choice(name, tuple(dict.fromkeys(values)))
        else:
            domains[name] = _typed_range(text, name, written, parameters)
    return list(domains.values())


def _typed_range(text: str, name: str, written: str, parameters: Parameters) -> Range:
    low, high = map(typed_number, written.partition("..")[::2])
    if not name or low is None or high is None or "..." in written:
        words = _(
            "Cannot read --param {text}. Write a range of numbers, as in --param T0=0.5..50, "
            "or a choice of words, as in --param MOVE=swap,2opt"
        )
        raise InputError(words.format(text=text))
    if low >= high:
        words = _("The range in --param {text} is empty. Write the lower end first.")
        raise InputError(words.format(text=text))
    parameter = parameters.find(name)
    if not parameter.is_number:
        words = _("{name} is not a number ({place}). List its values, as in --param {name}=A,B")
        raise InputError(words.format(name=name, place=parameters.place(parameter)))
    whole = isinstance(low, int) and isinstance(high, int) and parameters.looks_whole(parameter)
    if parameter.declared is int:
        low, high, whole = math.ceil(low), math.floor(high), True
        if low >= high:
            words = _("{name} is declared as a whole number, and its range holds fewer than two.")
            raise InputError(words.format(name=name))
    scale: Scale = "log" if low > 0 and high >= 0.999 * WIDE * low else "linear"
    if 0.5 <= low < high < 1 and 1 - low >= 0.999 * WIDE * (1 - high):
        scale = "odds"
    return Range(name, low, high, whole, scale, low, high)
