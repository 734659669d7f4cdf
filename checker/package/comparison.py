"""The arguments of the format's default output validator, and its grammar of numbers."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache

from sokol_i18n import _

FLOAT = re.compile(rb"[+-]?(?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?")
TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}
SWITCHES = ("case_sensitive", "space_change_sensitive")


@dataclass(frozen=True)
class Comparison:
    case_sensitive: bool = False
    space_change_sensitive: bool = False
    absolute: float | None = None
    relative: float | None = None

    @property
    def numeric(self) -> bool:
        return self.absolute is not None or self.relative is not None


def number(token: bytes) -> float | None:
    """The token's value if it is a finite number as the format spells them."""
    value = float(token) if FLOAT.fullmatch(token) else math.inf
    return value if math.isfinite(value) else None


@lru_cache(maxsize=256)
def parse_comparison(args: tuple[str, ...]) -> Comparison:
    """Raises ValueError on arguments that the default validator does not take."""
    tolerances: dict[str, float] = {}
    words = iter(args)
    for word in words:
        if word in SWITCHES:
            continue
        if word not in TOLERANCES:
            known = ", ".join((*SWITCHES, *TOLERANCES))
            message = _("the default validator has no argument '{word}'. It takes {known}.")
            raise ValueError(message.format(word=word, known=known))
        value = number(next(words, "").encode(errors="replace"))
        if value is None or value < 0:
            message = _("{word} must be followed by a number from 0 up, such as 1e-6.")
            raise ValueError(message.format(word=word))
        for kind in TOLERANCES[word]:
            if kind in tolerances:
                raise ValueError(_("{word} sets a tolerance twice.").format(word=word))
            tolerances[kind] = value
    return Comparison("case_sensitive" in args, "space_change_sensitive" in args, **tolerances)
