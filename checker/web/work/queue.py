"""The queue is a table. A worker holds a job on a lease, which runs out if the worker dies."""

import logging
import threading
import time
import uuid
from datetime import timedelta
from typing import Self

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import Expression, F, Max, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from checker.web.config import current
from checker.web.models import Job, Node, Package, Rejudge, Submission
from checker.web.work.broker import announce

log = logging.getLogger(__name__)

# Each waiting submission of a student queues this far behind their previous one, so whoever sends
# many lets the others past, and still gets a turn.
SPACING = timedelta(minutes=1)
PROGRESS_EVERY_S = 0.4


def enqueue(submission: Submission, rejudge: Rejudge | None = None) -> None:
    own = Job.objects.filter(submission__student=submission.student_id, background=False)
    last = own.aggregate(last=Max("turn"))["last"]
    now = timezone.now()
    turn = max(now, last + SPACING) if last else now
    Job.objects.create(submission=submission, rejudge=rejudge, turn=turn)
    transaction.on_commit(announce)


def enqueue_package(package: Package) -> None:
    Job.objects.create(package=package)
    transaction.on_commit(announce)


def unheld() -> QuerySet[Job]:
    # Leases go by the database's clock, on which all nodes agree.
    return Job.objects.filter(Q(held_until=None) | Q(held_until__lt=Now()))


def ahead_of(job: Job) -> int:
    earlier = Q(background=job.background, turn__lt=job.turn) | Q(background__lt=job.background)
    return Job.objects.filter(earlier).count()


def live_nodes() -> QuerySet[Node]:
    return Node.objects.filter(seen__gt=Now() - timedelta(seconds=current().lease_s))


def claim(*, packages: bool) -> Job | None:
    """Take the next job. Of two workers that pick the same one, one updates it."""
    if not Job.objects.exists():  # which is all that an idle worker pays
        return None
    # A student has one submission running at most, so slow ones cannot fill every slot.
    running = Job.objects.filter(rejudge=None, package=None, held_until__gte=Now())
    busy = Submission.objects.filter(student__in=running.values("submission__student"))
    waiting = unheld().exclude(rejudge=None, package=None, submission__in=busy)
    if not packages:
        waiting = waiting.filter(package=None)
    while (pk := waiting.values_list("pk", flat=True).first()) is not None:
        holder = uuid.uuid4().hex
        waiting.filter(pk=pk).update(
            holder=holder, held_until=_expiry(), attempts=F("attempts") + 1, progress=[]
        )
        if job := Job.objects.filter(pk=pk, holder=holder).first():
            return job
    return None


def settle(job: Job) -> bool:
    """Call it in the transaction that stores the outcome. False: another worker was first."""
    return bool(Job.objects.filter(pk=job.pk).delete()[0])


def release(job: Job, after_s: float = 0, *, blameless: bool = False) -> None:
    """Give a job back unfinished. If it is blameless, the attempt does not count."""
    until = Now() + timedelta(seconds=after_s) if after_s else None
    _held(job).update(holder="", held_until=until, progress=[], attempts=job.attempts - blameless)


def _held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, holder=job.holder)


def _expiry() -> Expression:
    return Now() + timedelta(seconds=current().lease_s)


class Lease:
    """Keeps hold of a job while it runs, and publishes its progress."""

    def __init__(self, job: Job) -> None:
        self.progress: list[tuple[str, str]] = []
        self._job = job
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._renew, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()

    def _renew(self) -> None:
        told, renewed = 0, time.monotonic()
        while not self._done.wait(PROGRESS_EVERY_S):
            progress = list(self.progress)
            if len(progress) == told and time.monotonic() - renewed < current().lease_s / 4:
                continue
            try:
                _held(self._job).update(held_until=_expiry(), progress=progress)
                told, renewed = len(progress), time.monotonic()
            except DatabaseError as error:
                log.warning("Cannot renew job %d: %s", self._job.pk, error)
                connection.close()
        connection.close()
