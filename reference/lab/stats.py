"""Samples summed up with their spread, and whether a difference is more than chance."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeAlias

import numpy as np

from reference.arrays import Floats

Sample: TypeAlias = Sequence[float] | Floats
Z_95 = 1.96


@dataclass(frozen=True)
class Estimate:
    """A median with its quartiles, or a mean with its 95% confidence interval."""

    kind: Literal["median", "mean"]
    value: float
    low: float
    high: float


class Conclusion(StrEnum):
    HOLDS = "holds"
    FAILS = "does not hold"
    UNCLEAR = "too close to call"


def median(sample: Sample) -> Estimate:
    return Estimate("median", *map(float, np.percentile(sample, (50, 25, 75))))


def mean(sample: Sample) -> Estimate:
    """Of values that cannot be negative. The interval is the normal approximation."""
    value = float(np.mean(sample))
    margin = Z_95 * float(np.std(sample, ddof=1)) / math.sqrt(len(sample))
    return Estimate("mean", value, max(value - margin, 0.0), value + margin)


def percent(outcomes: Sequence[bool]) -> Estimate:
    """The share that is true, with Wilson's interval, which stays honest near 0 and 100."""
    n, share = len(outcomes), float(np.mean(outcomes))
    centre = share + Z_95**2 / (2 * n)
    margin = Z_95 * math.sqrt(share * (1 - share) / n + Z_95**2 / (4 * n * n))
    scale = 100 / (1 + Z_95**2 / n)
    low, high = max(scale * (centre - margin), 0.0), min(scale * (centre + margin), 100.0)
    return Estimate("mean", 100 * share, low, high)


def lower(a: Sample, b: Sample) -> Conclusion:
    """Whether a's values are below b's, by the Mann-Whitney rank test at the 5% level."""
    pairs = len(a) * len(b)
    lead = float(np.sign(np.subtract.outer(b, a)).sum()) / 2
    if abs(lead) - 0.5 <= Z_95 * math.sqrt(pairs * (len(a) + len(b) + 1) / 12):
        return Conclusion.UNCLEAR
    return verdict(lead > 0)


def verdict(holds: bool) -> Conclusion:
    return Conclusion.HOLDS if holds else Conclusion.FAILS
