"""What an experiment finds, as plain data for the terminal, JSON and the pictures."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from reference.lab.animation import Animation
from reference.lab.stats import Conclusion, Estimate, Sample


@dataclass(frozen=True)
class Figure:
    name: str
    measured: Estimate | None = None
    exact: float | None = None
    article: str = ""
    """The article's own figure, for its own data and settings."""
    digits: int = 1


@dataclass(frozen=True)
class Claim:
    """Something that the article says, judged on this run."""

    text: str
    verdict: Conclusion


@dataclass(frozen=True)
class Series:
    label: str
    x: Sample
    y: Sample
    style: Literal["line", "dashed", "dots"] = "line"
    colour: int | None = None
    """A place in the palette; None is the grey of theory and reference values."""
    low: Sample = ()
    high: Sample = ()
    faint: bool = False


@dataclass(frozen=True)
class Chart:
    title: str
    x: str
    y: str
    series: Sequence[Series]
    log: Literal["", "x", "y", "xy"] = ""


@dataclass(frozen=True)
class Report:
    figures: Sequence[Figure]
    claims: Sequence[Claim]
    charts: Sequence[Chart]
    animation: Animation | None = None


def with_spread(
    label: str,
    x: Sample,
    estimates: Sequence[Estimate],
    colour: int,
    style: Literal["line", "dots"] = "line",
) -> Series:
    y, low, high = zip(*((e.value, e.low, e.high) for e in estimates), strict=True)
    return Series(label, x, y, style, colour, low, high)
