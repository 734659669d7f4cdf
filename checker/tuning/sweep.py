"""Turns the `--set` options of `compare` into copies of a program, one for each combination."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from checker.errors import InputError
from checker.tuning.named_values import NamedValue, Value
from checker.tuning.parameters import Parameters, Values, read_setting
from sokol_i18n import _, grouped

MOST_COMBINATIONS = 200


@dataclass(frozen=True)
class Sweep:
    """A name that is given once has that value in every combination."""

    given: Mapping[str, Sequence[Value]] = field(default_factory=dict)
    own: Mapping[str, Value | None] = field(default_factory=dict)  # in the program as it is

    @property
    def swept(self) -> list[str]:
        return [name for name, values in self.given.items() if values[1:]]

    @property
    def combinations(self) -> list[Values]:
        rows = product(*self.given.values()) if self.given else ()
        return [dict(zip(self.given, row, strict=True)) for row in rows]


def read_sweep(parameters: Parameters, texts: Sequence[str]) -> Sweep:
    """From the NAME=VALUE of each `--set`. Raises InputError."""
    names: dict[NamedValue, str] = {}  # T0 and T0@3 may be one parameter
    given: dict[str, list[Value]] = {}
    for typed, written in map(read_setting, texts):
        values = given.setdefault(names.setdefault(parameters.find(typed, written), typed), [])
        if (value := parameters.value(typed, written)) not in values:
            values.append(value)
    if (count := math.prod(map(len, given.values()))) > MOST_COMBINATIONS:
        words = _(
            "These values make {count} combinations, and a sweep takes at most {most}. Give fewer, "
            "or let `sokol tune` search among them, with --param NAME=LOW..HIGH."
        )
        raise InputError(words.format(count=grouped(count), most=MOST_COMBINATIONS))
    return Sweep(given, {name: parameter.value for parameter, name in names.items()})
