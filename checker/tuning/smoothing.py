"""Estimates the best setting from all trials together, dropped ones too.

One trial's merit is largely luck, but neighbouring settings do alike. So a smooth surface is fitted
to the trials, by kernel ridge regression, and its top is sought among the best of them.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from checker.tuning.parameters import Values
from checker.tuning.ranges import Range
from checker.tuning.search import TriedValues

REACH = 0.3  # of a range: settings this close to each other do alike
NOISE = 0.2  # the variance of one run, as a share of the variance among settings
MIXED_TRIALS, CANDIDATES = 6, 300  # each candidate is a weighted mean of the best few trials
MOST_TRIALS = 500  # the latest, since the fit's time grows as the cube


def smoothed_best(ranges: Sequence[Range], trials: Sequence[TriedValues]) -> Values:
    """At least one of the trials must be complete."""
    usual = np.mean([trial.merits for trial in trials if trial.complete], axis=0)  # for each run
    trials = trials[-MOST_TRIALS:]
    tried = np.array([[r.position(trial.values[r.name]) for r in ranges] for trial in trials])
    runs = np.array([len(trial.merits) for trial in trials])
    leads = np.array([trial.merit - usual[: len(trial.merits)].mean() for trial in trials])

    def nearness(points: NDArray[np.float64]) -> NDArray[np.float64]:
        distances = np.linalg.norm(points[:, None] - tried, axis=2)
        return np.asarray(np.exp(-((distances / REACH) ** 2) / 2))

    weights = np.linalg.solve(nearness(tried) + np.diag(NOISE / runs), leads - leads.mean())
    best = tried[np.argsort(-nearness(tried) @ weights)[:MIXED_TRIALS]]
    candidates = np.random.default_rng(0).dirichlet([0.4] * len(best), CANDIDATES) @ best
    top = candidates[np.argmax(nearness(candidates) @ weights)]
    return {r.name: r.value_at(float(position)) for r, position in zip(ranges, top, strict=True)}
