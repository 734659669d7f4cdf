"""Decides, round by round, which programs are better than which, and when to stop.

Each pair gets a t-test. Looking at the results again and again, and at many pairs, would find
differences that are not there, so one allowance for error is divided among all of the looks and
pairs (Bonferroni's rule). It adds up to 4%, which leaves room for scores that are far from normal.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean, stdev

import scipy

from checker.tuning.scoring import Round

EARLY_ERROR, FINAL_ERROR = 0.015, 0.025
UNSEEN_FAILURE = 0.025  # a chance of missing a failure that is small enough to go unmentioned
FIRST_LOOK = 4  # rounds; with fewer, a program with two typical scores fools the test too often
FEWEST_VALUES = 3  # for any test
ENOUGH_TO_SEE_RARE_LUCK = 13  # rounds, such as a failure on one run in ten
SAME_RUNS = 3  # that must repeat exactly before a program is taken to ignore the seed


@dataclass(frozen=True)
class MeanInterval:
    mean: float
    error: float  # the standard error
    freedom: int  # degrees of freedom

    def interval(self, miss: float = 0.05) -> tuple[float, float]:
        """It misses the true mean in this share of experiments."""
        if not self.error:
            return self.mean, self.mean
        # A quarter of the import time of scipy.stats.
        margin = self.error * float(scipy.special.stdtrit(self.freedom, 1 - miss / 2))
        return self.mean - margin, self.mean + margin


def estimate(values: Sequence[float]) -> MeanInterval:
    spread = stdev(values) if len(values) > 1 else 0.0
    return MeanInterval(fmean(values), spread / math.sqrt(len(values)), len(values) - 1)


def shows_gain(differences: Sequence[float]) -> bool:
    """Whether they are above 0 by more than luck. Each is of two runs on one case and seed.

    The cases' own differences count as chance too, which errs on the safe side.
    """
    return len(differences) >= FEWEST_VALUES and estimate(differences).interval()[0] > 0


def failure_that_could_hide(lead: float, score: float, runs: int) -> int | None:
    """N, if failing one run in N would undo the lead, and so many runs could well miss that."""
    share = lead / score if 0 < lead < score else 1
    return math.ceil(1 / share) if (1 - share) ** runs > UNSEEN_FAILURE else None


def repeats_itself(rounds: Sequence[Round]) -> bool:
    """Whether the seed changes nothing, as when a program seeds itself or uses no chance."""
    enough = len(rounds) > 1 and (len(rounds) - 1) * len(rounds[0].outputs) >= SAME_RUNS
    return enough and all(each.outputs == rounds[0].outputs for each in rounds)


class Contest:
    """Programs are known by their numbers. One that is clearly beaten runs no more."""

    def __init__(
        self,
        programs: int,
        most_rounds: int,
        negligible: float = 0,
        by_merit_only: bool = False,
        stop_early: bool = True,
    ) -> None:
        """A difference known to be under `negligible` is not worth more runs.

        `by_merit_only` is for a problem in which the lower score is the better one. Without
        `stop_early` nothing is decided before the last round.
        """
        self.rounds: list[list[Round]] = [[] for _program in range(programs)]
        self.unbeaten = list(range(programs))
        self.beaten_by: dict[int, int] = {}
        self.played, self.finished = 0, False
        self._repeating: set[int] = set()
        self.most_rounds = most_rounds  # may be lowered until the first look
        self._negligible, self.by_merit_only = negligible, by_merit_only
        self._pairs, self._stop_early = math.comb(programs, 2), stop_early

    @property
    def winner(self) -> int | None:
        return self.unbeaten[0] if self.beaten_by and len(self.unbeaten) == 1 else None

    def repeats(self, number: int) -> bool:
        return number in self._repeating

    def wanted(self, number: int) -> bool:
        return not (self.finished or number in self.beaten_by or self.repeats(number))

    def add(self, rounds: Mapping[int, Round]) -> None:
        """One more round of each program that is wanted."""
        self.played += 1
        for number, latest in rounds.items():
            self.rounds[number].append(latest)
            if repeats_itself(self.rounds[number]):
                self._repeating.add(number)
                del self.rounds[number][1:]  # it counts once
        looks = _early_looks(self.most_rounds)
        if self.played == self.most_rounds or not any(map(self.wanted, self.unbeaten)):
            self.finish()
        elif self._stop_early and self._pairs and self.played in looks:
            self.finished = self._look(EARLY_ERROR / len(looks))

    def finish(self) -> None:
        self._look(FINAL_ERROR, last=True)
        self.finished = True

    def by_merit(self, first: int, second: int) -> bool:
        """Raw costs decide where the score is flat, as it is below the baseline."""
        scores = {each.score for number in (first, second) for each in self.rounds[number]}
        return self.by_merit_only or len(scores) == 1

    def _lead(self, first: int, second: int, last: bool) -> MeanInterval | None:
        """By how much the first is ahead; None if there is too little to go on."""
        by_merit = self.by_merit(first, second)
        own, other = self.rounds[first], self.rounds[second]
        a, b = ([each.merit if by_merit else each.score for each in side] for side in (own, other))
        if min(len(a), len(b)) >= FEWEST_VALUES:
            return estimate([x - y for x, y in zip(a, b, strict=False)])
        by_case = case_leads(own, other, by_merit)
        if len(longer := max(a, b, key=len)) < FEWEST_VALUES:
            # With no repeated runs, only the cases can show whether a lead is more than luck.
            return estimate(by_case) if len(by_case) >= FEWEST_VALUES else None
        # A single run is one lucky or unlucky draw, as widely spread as the other's runs. One
        # draw is far from normal, so half of their range stands for the standard deviation.
        spread = max(stdev(longer), (max(longer) - min(longer)) / 2)
        lead, error = fmean(a) - fmean(b), spread * math.sqrt(1 / len(a) + 1 / len(b))
        if len(longer) < ENOUGH_TO_SEE_RARE_LUCK:
            if len(by_case) == 1 and not last:
                return None
            if len(by_case) > 1 and (whole := sum(by_case)):  # leave out its largest case
                others = 1 - max(each / whole for each in by_case)
                lead *= max(0, others) * len(by_case) / (len(by_case) - 1)
        return MeanInterval(lead, error, len(longer) - 1)

    def _look(self, allowance: float, last: bool = False) -> bool:
        """Drops the programs that are beaten, and says whether more runs could change nothing."""
        undecided = []
        for first, second in combinations(self.unbeaten, 2):
            lead = self._lead(first, second, last)
            low, high = lead.interval(allowance / self._pairs) if lead else (-math.inf, math.inf)
            if low > 0:
                self.beaten_by.setdefault(second, first)
            elif high < 0:
                self.beaten_by.setdefault(first, second)
            elif max(-low, high) > self._negligible:
                undecided.append((first, second))
        self.unbeaten = [number for number in self.unbeaten if number not in self.beaten_by]
        return not any(
            set(pair) <= set(self.unbeaten) and any(map(self.wanted, pair)) for pair in undecided
        )


def case_means(rounds: Sequence[Round], by_merit: bool = False) -> list[float]:
    rows = (each.case_merits if by_merit else each.case_scores for each in rounds)
    return [fmean(column) for column in zip(*rows, strict=True)]


def case_leads(own: Sequence[Round], other: Sequence[Round], by_merit: bool) -> list[float]:
    means = zip(case_means(own, by_merit), case_means(other, by_merit), strict=True)
    return [x - y for x, y in means]


def _early_looks(most_rounds: int) -> list[int]:
    """4, 6, 9, 13, …: each look costs some of the allowance, so they grow rarer."""
    looks = [FIRST_LOOK]
    while looks[-1] < most_rounds:
        looks.append(looks[-1] * 3 // 2)
    return [look for look in looks if look <= 0.85 * most_rounds]
