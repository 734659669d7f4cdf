"""Samples summed up with their spread, and whether a difference is more than chance."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeAlias

import numpy as np
import scipy  # it loads `stats` on first use, which spares the worker processes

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
    margin = Z_95 * float(scipy.stats.sem(sample))
    return Estimate("mean", value, max(value - margin, 0.0), value + margin)


def percent(outcomes: Sequence[bool]) -> Estimate:
    """The share that is true, with Wilson's interval, which stays honest near 0 and 100."""
    test = scipy.stats.binomtest(int(np.sum(outcomes)), len(outcomes))
    low, high = test.proportion_ci(method="wilson")
    return Estimate("mean", 100 * float(test.statistic), 100 * float(low), 100 * float(high))


def lower(a: Sample, b: Sample) -> Conclusion:
    """Whether a's values are below b's, by the Mann-Whitney rank test at the 5% level."""
    test = scipy.stats.mannwhitneyu(a, b)
    return (
        verdict(test.statistic < len(a) * len(b) / 2) if test.pvalue < 0.05 else Conclusion.UNCLEAR
    )


def verdict(holds: bool) -> Conclusion:
    return Conclusion.HOLDS if holds else Conclusion.FAILS
