"""How long the rest of a final test will take."""

from collections.abc import Collection
from dataclasses import dataclass
from statistics import fmean

from django.db.models import Avg, Sum

from checker.web.final.making import least_cases
from checker.web.models import FinalResult, Judgement, Package
from checker.web.problems.package_store import problem_of
from checker.web.work.queue import live_nodes

SAMPLED = 50  # results from the term
ENOUGH_RUNS = 10  # to go by their own times
START_S, CHECK_S = 0.5, 0.02  # to build a program, and to check one output


@dataclass(frozen=True)
class TimeEstimate:
    runs: int
    cases: int
    slots: int  # of the workers that are running; 0 if there is none
    run_s: float

    @property
    def seconds(self) -> float:
        return self.run_s * max(self.runs / max(1, self.slots), min(1, self.runs))


def estimate(package: Package, submissions: Collection[int], others: int = 0) -> TimeEstimate:
    """For these submissions, and for so many `others` who have yet to submit.

    It goes by the final runs so far, or else by the term's, or else by the time limit.
    """
    made = package.final_set.case_count if package.final_set else 0
    cases = made or least_cases(problem_of(package))
    slots = live_nodes().filter(trouble="").aggregate(n=Sum("slots"))["n"] or 0
    done = FinalResult.objects.filter(final_set=package.final_set_id or 0).exclude(points=None)
    measured = done.aggregate(mean=Avg("seconds"))["mean"] if done.count() >= ENOUGH_RUNS else None
    run_s = measured or START_S + cases * (_case_s(package, submissions) + CHECK_S)
    return TimeEstimate(len(submissions) + others, cases, slots, run_s)


def _case_s(package: Package, submissions: Collection[int]) -> float:
    graded = {case.name for case in problem_of(package).cases if case.graded}
    sample = sorted(submissions)[:: max(1, len(submissions) // SAMPLED)]
    judged = Judgement.objects.in_force().filter(submission__in=sample)
    times = [case.wall_s for each in judged for case in each.result.cases if case.name in graded]
    return fmean(times) if times else package.time_limit_s or 0
