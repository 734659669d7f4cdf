"""Divides the time that `tune` is given among its steps."""

import time
from collections.abc import Sequence

from checker.tuning.search import TriedValues

# Shares of the time. "Before" gets the first, or up to the second in order to reach three rounds.
BEFORE_SHARE, LARGEST_BEFORE_SHARE = 0.06, 0.15
FINAL_SHARE, LARGEST_AFTER_SHARE = 0.1, 0.3
MOST_BEFORE_ROUNDS, MOST_FINAL_ROUNDS, FINALISTS = 10, 5, 4


class Budget:
    """A *round* is one seed on all of the cases. The clock starts when this is made."""

    def __init__(self, seconds: float, rounds_in_a_trial: int, jobs: int) -> None:
        """A round has all of the jobs, and a trial only one."""
        self._started, self._seconds = time.monotonic(), seconds
        self._rounds_in_a_trial, self._jobs = rounds_in_a_trial, jobs
        self.before_rounds = 1

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def share_spent(self) -> float:
        return self.elapsed / self._seconds

    def plan_before(self, first_round_s: float) -> None:
        affordable = self._seconds / first_round_s
        count = max(BEFORE_SHARE * affordable, min(3, LARGEST_BEFORE_SHARE * affordable), 1)
        self.before_rounds = min(int(count), MOST_BEFORE_ROUNDS)

    def search_is_over(self, leaders: Sequence[TriedValues], smoothing: bool) -> bool:
        """Whether what is left is needed for the smoothed setting, the final and "after"."""
        if not leaders:
            return False
        finalists, rounds = self.plan_final(leaders)
        reserve = rounds * sum(map(self._round_s, finalists))
        reserve += self.after_rounds(leaders[0]) * self._round_s(leaders[0])
        reserve += smoothing * leaders[0].seconds / self._jobs
        return self.elapsed + reserve > self._seconds

    def plan_final(self, leaders: Sequence[TriedValues]) -> tuple[Sequence[TriedValues], int]:
        """As many finalists, and then as many rounds, as fit in the final's share."""
        for size in range(min(FINALISTS, len(leaders)), 1, -1):
            if rounds := int(FINAL_SHARE * self._seconds / sum(map(self._round_s, leaders[:size]))):
                return leaders[:size], min(rounds, MOST_FINAL_ROUNDS)
        return leaders[:1], 0

    def after_rounds(self, winner: TriedValues) -> int:
        affordable = int(LARGEST_AFTER_SHARE * self._seconds / self._round_s(winner))
        return max(1, min(self.before_rounds, affordable))

    def _round_s(self, trial: TriedValues) -> float:
        return max(trial.seconds / self._rounds_in_a_trial / self._jobs, 0.001)
