"""How long the rest of a final test will take."""

from collections.abc import Collection
from dataclasses import dataclass
from statistics import fmean

from django.db.models import Avg

from checker.web.final.making import least_cases
from checker.web.models import FinalResult, Judgement, Package
from checker.web.problems.package_store import problem_of
from checker.web.work.estimates import SETUP_S
from checker.web.work.queue import working_slots

SAMPLED = 50  # results from the term
ENOUGH_RUNS = 10  # to go by their own times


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
    done = FinalResult.objects.filter(final_set=package.final_set_id or 0).exclude(points=None)
    measured = done.aggregate(mean=Avg("seconds"))["mean"] if done.count() >= ENOUGH_RUNS else None
    run_s = measured or _run_s(package, submissions, cases)
    return TimeEstimate(len(submissions) + others, cases, working_slots(), run_s)


def _run_s(package: Package, submissions: Collection[int], cases: int) -> float:
    """A final run also takes the samples."""
    problem = problem_of(package)
    graded = {case.name for case in problem.cases if case.graded}
    samples = {case.name for case in problem.samples}

    def from_the_term(judgement: Judgement) -> float:
        times = {case.name: case.wall_s for case in judgement.result.cases}
        # Containers, the compiler, the validator, and waiting for the processor.
        around_s = max(0, judgement.seconds - sum(times.values())) if judgement.seconds else SETUP_S
        graded_s, samples_s = (sum(times.get(n, 0) for n in names) for names in (graded, samples))
        return samples_s + (graded_s + around_s) * cases / max(1, len(graded))

    sample = sorted(submissions)[:: max(1, len(submissions) // SAMPLED)]
    if judged := Judgement.objects.in_force().filter(submission__in=sample):
        return fmean(map(from_the_term, judged))
    return SETUP_S + (cases + len(samples)) * (package.time_limit_s or 0)
