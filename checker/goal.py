"""Which way a problem's numbers get better.

A cost, or a value to maximise, is stored and shown with its own sign. Code that compares two of
them asks the goal.
"""

from collections.abc import Iterable
from enum import StrEnum

from sokol_i18n import _


class Goal(StrEnum):
    MIN = "min"
    MAX = "max"

    def cost(self, number: float) -> float:
        """The number on a scale where lower is better. A second call brings it back."""
        return 0.0 - number if self is Goal.MAX else number  # never a negative zero

    def beats(self, number: float, other: float) -> bool:
        return self.cost(number) < self.cost(other)

    def best(self, numbers: Iterable[float]) -> float:
        return min(numbers, key=self.cost)

    @property
    def noun(self) -> str:
        return _("value") if self is Goal.MAX else _("cost")

    @property
    def heading(self) -> str:
        return self.noun.capitalize()
