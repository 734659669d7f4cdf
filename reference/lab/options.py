"""An experiment's parameters: fields of its `Settings`, each with a range and a line of help."""

from dataclasses import dataclass, field, fields
from typing import TypeVar

from sokol_i18n import N_, _

Number = TypeVar("Number", int, float)


class OptionError(ValueError):
    """A setting that the experiment cannot run with."""


def option(default: Number, low: Number, high: Number, help: str) -> Number:
    return field(default=default, metadata={"low": low, "high": high, "help": help})


@dataclass(frozen=True)
class Options:
    seed: int = option(1, 0, 2**64 - 1, N_("Seed of all randomness."))

    def __post_init__(self) -> None:
        for item in fields(self):
            value, low, high = getattr(self, item.name), item.metadata["low"], item.metadata["high"]
            if not low <= value <= high:
                words = _("--{name} must be from {low} to {high}, not {value}.")
                raise OptionError(words.format(name=item.name, low=low, high=high, value=value))
        self.check()

    def check(self) -> None:
        """Refuse values that are in range but do not go together."""

    def ordered(self, smaller: str, larger: str) -> None:
        low, high = getattr(self, smaller), getattr(self, larger)
        if low > high:
            words = _("--{smaller} ({low}) must not be above --{larger} ({high}).")
            raise OptionError(words.format(smaller=smaller, low=low, larger=larger, high=high))
