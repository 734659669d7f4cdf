"""How long a submission will wait, from how long programs for its problem have been taking."""

from datetime import datetime, timedelta

from django.db.models import Avg, Case, Count, FloatField, Min, Q, QuerySet, Sum, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from checker.judge.result import Result
from checker.web import limits
from checker.web.models import Job, Problem, Task, Trial
from checker.web.work.queue import Lease, working_slots

SETUP_S = 1.0  # for containers, the compiler and pictures, until that has been measured
NEWEST_WEIGHT = 0.1  # in the running mean of a problem's times
# Trials go ahead of submissions, and so will those that have yet to come. Their rate is measured
# over this span, or since the first of them if the rush is younger. A chance bunch is no rush.
RECENT, SHORTEST_SPAN_S, MOST_FOR_TRIALS = timedelta(minutes=5), 120, 0.8
# The rate is taken to last until a deadline that is near, and otherwise for this long.
NEAR, RUSH_S = timedelta(hours=1), 15 * 60
# Trials that take this share of the slots make a wait 1.5 times as long, if nobody foresaw them.
CROWDED_SHARE, BUNCH_S = 1 / 3, 20


def slot_seconds(result: Result, lease: Lease) -> float:
    """What the job took, or would have taken had its cases not run side by side."""
    return max(lease.own_seconds(), sum(case.wall_s for case in result.cases))


def note_time(problem: int, seconds: float) -> None:
    usual = Coalesce("usual_seconds", seconds)
    mean = (1 - NEWEST_WEIGHT) * usual + NEWEST_WEIGHT * seconds
    Problem.objects.filter(pk=problem).update(usual_seconds=mean)


def usual_seconds(problem: Problem) -> float:
    """Until one is judged: a search uses most of its time limit, and other programs little."""
    live = problem.live
    limit_s = live.case_count * (live.time_limit_s or 0) if live and live.scoring else 0
    return problem.usual_seconds or SETUP_S + limit_s


def is_slow(problem: Problem) -> bool:
    return usual_seconds(problem) >= limits.SLOW_PROGRAM_S


def needs_early_result(problem: Problem) -> bool:
    """Whether a submission that comes now should run on the samples ahead of its turn.

    Not if it and those ahead are quick: then the samples would cost nearly as much as the whole.
    """
    ahead, slots = _ahead(timezone.now()), working_slots()
    if not slots or (count := ahead.count()) < slots:
        return False
    seconds = _seconds_of(ahead)
    slow = is_slow(problem) or seconds / count >= limits.SLOW_PROGRAM_S
    return slow and seconds / slots > limits.LONG_WAIT_S


def samples_are_crowded() -> bool:
    """Whether an early result must end with its first sample, so that whole results keep coming."""
    return _slots_on_trials(BUNCH_S) > CROWDED_SHARE * max(1, working_slots())


def seconds_left(job: Job, problem: Problem) -> int | None:
    """Until the submission's result. None while no worker can judge."""
    slots = working_slots()
    if not (slots and problem.live):
        return None
    seconds = usual_seconds(problem) / (2 if job.holder else 1)
    if not job.holder:
        seconds += _seconds_of(_ahead(job.turn)) / slots
    long = seconds > limits.LONG_WAIT_S  # no page shows a shorter one
    if long and (share := min(MOST_FOR_TRIALS, _slots_on_trials(SHORTEST_SPAN_S) / slots)):
        seconds += share * min(seconds / (1 - share), _rush_left_s(problem))
    return round(seconds)


def _ahead(turn: datetime) -> QuerySet[Job]:
    """A rejudge that has begun keeps its slot too."""
    earlier = Q(background=False, turn__lt=turn)
    return Job.objects.filter(earlier | ~Q(holder=""), kind=Job.Kind.SUBMISSION)


def _seconds_of(jobs: QuerySet[Job]) -> float:
    left = Case(When(holder="", then=1.0), default=0.5, output_field=FloatField())
    counts = dict(jobs.order_by().values_list("submission__problem").annotate(count=Sum(left)))
    problems = Problem.objects.filter(pk__in=counts).select_related("live")
    return float(sum(usual_seconds(problem) * counts[problem.pk] for problem in problems))


def _slots_on_trials(shortest_span_s: float) -> float:
    """How many slots the trials keep busy, at the rate at which they have been coming."""
    now = timezone.now()
    recent = Trial.objects.filter(created__gt=now - RECENT).aggregate(
        count=Count("pk"), first=Min("created"), each_s=Avg("seconds", filter=Q(seconds__gt=0))
    )
    if not recent["each_s"]:
        return 0
    span_s = max(shortest_span_s, (now - recent["first"]).total_seconds())
    return float(recent["count"] * recent["each_s"] / span_s)


def _rush_left_s(problem: Problem) -> float:
    now = timezone.now()
    near = Task.objects.filter(problem=problem, deadline__range=(now - RECENT, now + NEAR))
    deadline = near.values_list("deadline", flat=True).first()
    return max(0, (deadline - now).total_seconds()) if deadline else RUSH_S
