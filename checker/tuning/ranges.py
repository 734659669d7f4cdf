"""The range in which `tune` looks for a parameter's value, and the scale on which it looks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from checker.errors import InputError
from checker.tuning.named_numbers import NamedNumber, Number
from checker.tuning.parameters import typed_number
from sokol_i18n import _

WIDE = 10  # a range whose ends are this many times apart gets a log scale


@dataclass(frozen=True)
class Range:
    name: str
    low: Number
    high: Number
    whole: bool

    @property
    def scale(self) -> Literal["linear", "log", "nines"]:
        """`nines` is for a cooling factor such as 0.99..0.99999, where 1 − x is what matters."""
        if 0.5 <= self.low < self.high < 1 and 1 - self.low >= 0.999 * WIDE * (1 - self.high):
            return "nines"
        return "log" if self.low > 0 and self.high >= 0.999 * WIDE * self.low else "linear"

    def position(self, value: Number) -> float:
        """From 0 at the low end to 1 at the high end, on the range's own scale."""
        low, high = self._ends
        return (self._stretch(value) - low) / (high - low)

    def value_at(self, position: float) -> Number:
        """Rounded to three digits of the range, so that it is short enough to type."""
        low, high = self._ends
        value = size = low + position * (high - low)
        if self.scale == "linear":
            size = self.high - self.low
        else:
            size = math.exp(value if self.scale == "log" else -value)
            value = size if self.scale == "log" else 1 - size
        value = min(max(round(value, 3 - math.ceil(math.log10(size))), self.low), self.high)
        return round(value) if self.whole else float(value)

    @property
    def _ends(self) -> tuple[float, float]:
        margin = 0.5 * self.whole  # the end values are as likely as their neighbours
        return self._stretch(self.low - margin), self._stretch(self.high + margin)

    def _stretch(self, value: float) -> float:
        if self.scale == "linear":
            return value
        return math.log(value) if self.scale == "log" else -math.log1p(-value)


def read_ranges(texts: Sequence[str]) -> list[Range]:
    """From the NAME=LOW..HIGH texts of `--param`."""
    ranges: dict[str, Range] = {}
    for text in texts:
        name, _sign, written = (part.strip() for part in text.partition("="))
        low, high = map(typed_number, written.partition("..")[::2])
        if not name or low is None or high is None or "..." in written:
            words = _(
                "Cannot read --param {text}. Write a name and a range, as in --param T0=0.5..50"
            )
            raise InputError(words.format(text=text))
        if low >= high:
            words = _("The range in --param {text} is empty. Write the lower end first.")
            raise InputError(words.format(text=text))
        if name in ranges:
            raise InputError(_("{name} is given twice.").format(name=name))
        ranges[name] = Range(name, low, high, isinstance(low, int) and isinstance(high, int))
    return list(ranges.values())


def fitted(typed: Range, parameter: NamedNumber, source: bytes) -> Range:
    """Whole if the source declares it so, or if the source and both ends all write it so."""
    if parameter.declared is int:
        low, high = math.ceil(typed.low), math.floor(typed.high)
        if low >= high:
            words = _("{name} is declared as a whole number, and its range holds fewer than two.")
            raise InputError(words.format(name=typed.name))
        return Range(typed.name, low, high, whole=True)
    written = typed_number(source[parameter.start : parameter.end].decode())
    return replace(typed, whole=typed.whole and not parameter.declared and isinstance(written, int))
