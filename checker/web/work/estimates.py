"""How long a submission will wait, from how long programs for its problem have been taking."""

from datetime import datetime, timedelta

from django.db.models import Case, FloatField, Sum, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from checker.judge.result import Result
from checker.web import limits
from checker.web.models import Job, Problem, Trial
from checker.web.work.queue import live_nodes

SETUP_S = 1.0  # for containers, the compiler and pictures
NEWEST_WEIGHT = 0.1  # in the running mean of a problem's times
# Trials go ahead of submissions. Their recent rate is taken to last about as long as a rush does.
RECENT, RUSH_S, MOST_FOR_TRIALS = timedelta(minutes=3), 15 * 60, 0.8


def seconds_of(result: Result) -> float:
    """How long the result kept one slot busy."""
    return SETUP_S + sum(case.wall_s for case in result.cases)


def note_time(problem: int, result: Result) -> None:
    seconds = seconds_of(result)
    usual = Coalesce("usual_seconds", seconds)
    mean = (1 - NEWEST_WEIGHT) * usual + NEWEST_WEIGHT * seconds
    Problem.objects.filter(pk=problem).update(usual_seconds=mean)


def usual_seconds(problem: Problem) -> float:
    """Until one is judged: a search uses most of its time limit, and other programs little."""
    live = problem.live
    limit_s = live.case_count * (live.time_limit_s or 0) if live and live.scoring else 0
    return problem.usual_seconds or SETUP_S + limit_s


def needs_early_result(problem: Problem) -> bool:
    """Whether a submission that comes now should run on the samples ahead of its turn."""
    if usual_seconds(problem) < limits.SLOW_PROGRAM_S or not (slots := _slots()):
        return False
    busy = Job.objects.filter(kind=Job.Kind.SUBMISSION, background=False)[slots - 1 :].exists()
    return busy and _ahead_s(timezone.now()) / slots > limits.LONG_WAIT_S


def seconds_left(job: Job, problem: Problem) -> int | None:
    """Until the submission's result. None while no worker can judge."""
    slots = _slots()
    if not (slots and problem.live):
        return None
    done = len(job.progress) / max(1, problem.live.case_count)
    seconds = usual_seconds(problem) * (1 - done) + (
        0 if job.holder else _ahead_s(job.turn) / slots
    )
    trials = Trial.objects.filter(created__gt=timezone.now() - RECENT)
    busy_s = trials.aggregate(total=Sum("seconds"))["total"] or 0
    share = min(MOST_FOR_TRIALS, busy_s / slots / RECENT.total_seconds())
    return round(seconds + share * min(seconds / (1 - share), RUSH_S))


def _slots() -> int:
    return live_nodes().filter(trouble="").aggregate(slots=Sum("slots"))["slots"] or 0


def _ahead_s(turn: datetime) -> float:
    ahead = Job.objects.filter(kind=Job.Kind.SUBMISSION, background=False, turn__lt=turn)
    left = Case(When(holder="", then=1.0), default=0.5, output_field=FloatField())
    counts = dict(ahead.order_by().values_list("submission__problem").annotate(count=Sum(left)))
    problems = Problem.objects.filter(pk__in=counts).select_related("live")
    return float(sum(usual_seconds(problem) * counts[problem.pk] for problem in problems))
