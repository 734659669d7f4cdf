"""Putting jobs in the queue, and holding them on a lease."""

import logging
import threading
import time
import uuid
from collections.abc import Callable
from datetime import timedelta
from typing import Self

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import Exists, Expression, F, Max, Model, OuterRef, Q, QuerySet, Sum
from django.db.models.functions import Now
from django.utils import timezone

from checker.web.config import current
from checker.web.models import Job, Node, Package
from checker.web.work.broker import announce
from sandbox.pool import Sandbox
from sandbox.records import DEFAULT_MEMORY_MIB
from sokol_i18n import _

log = logging.getLogger(__name__)

# Each waiting job of a student queues this far behind their previous one, so whoever sends many
# lets the others past, and still gets a turn.
SPACING = timedelta(minutes=1)
PROGRESS_EVERY_S = 0.4
FIRST_REPEAT_S = 10  # each later one waits four times as long

PACKAGES = Q(kind__in=Job.PACKAGE_KINDS)
TRIALS, EARLY = Q(kind=Job.Kind.TRIAL), Q(kind=Job.Kind.EARLY)
IN_SLOTS = ~PACKAGES


def enqueue(
    kind: str, *, student: int | None = None, background: bool = False, **about: Model | None
) -> None:
    """`student` is the user who waits for it, and `about` fills the job's other columns."""
    turn, own = timezone.now(), Job.objects.filter(student=student, kind=kind)
    if student and (last := own.aggregate(last=Max("turn"))["last"]):
        turn = max(turn, last + SPACING)
    Job.objects.create(kind=kind, student_id=student, background=background, turn=turn, **about)
    transaction.on_commit(announce)


def enqueue_all(jobs: list[Job]) -> None:
    Job.objects.bulk_create(jobs, batch_size=500)
    transaction.on_commit(lambda: announce(len(jobs)))


def continue_later(job: Job) -> None:
    """After `finish`, for a job that has stored part of its work. It keeps its turn."""
    job.pk, job.attempts, job.holder, job.held_until = None, 0, "", None
    enqueue_all([job])


def repeat_when_quiet(job: Job) -> None:
    """After `finish`, for a run that a busy machine starved. Its attempts go on counting."""
    job.pk, job.student, job.background, job.holder = None, None, True, ""
    job.held_until = Now() + timedelta(seconds=FIRST_REPEAT_S * 4 ** (job.attempts - 1))
    job.save()


def jobs_for_one() -> int | None:
    """How many of one program's cases run at once. In a queue, one starts fewer containers."""
    return 1 if Job.objects.all()[1:2].exists() else None


def jobs_for_a_package(package: Package, box: Sandbox) -> int:
    """Half of the machine; the rest is for students. A new package's memory limit is not known."""
    return max(1, box.capacity.jobs(package.memory_mib or DEFAULT_MEMORY_MIB) // 2)


def someone_waits() -> bool:
    """Whether a job that is not in the background could start now, if a slot were free."""
    return _claimable(IN_SLOTS & Q(background=False)).exists()


def ahead_of(job: Job) -> int:
    earlier = Q(background=job.background, turn__lt=job.turn) | Q(background__lt=job.background)
    return Job.objects.filter(earlier, IN_SLOTS, trial=None).count()


def live_nodes() -> QuerySet[Node]:
    return Node.objects.filter(seen__gt=Now() - timedelta(seconds=current().lease_s))


def working_slots() -> int:
    return live_nodes().filter(trouble="").aggregate(slots=Sum("slots"))["slots"] or 0


def claim(lane: Q = IN_SLOTS) -> Job | None:
    """Take the next job of these kinds. Of two workers that pick the same one, one gets it."""
    if not Job.objects.filter(lane).exists():  # which is all that an idle worker pays
        return None
    waiting = _claimable(lane)
    while (pk := waiting.values_list("pk", flat=True).first()) is not None:
        holder = uuid.uuid4().hex
        waiting.filter(pk=pk).update(
            holder=holder, held_until=_expiry(), attempts=F("attempts") + 1, progress=[]
        )
        if job := Job.objects.filter(pk=pk, holder=holder).first():
            return job
    return None


def _claimable(lane: Q) -> QuerySet[Job]:
    # Leases go by the database's clock, on which all nodes agree.
    unheld = Job.objects.filter(lane, Q(held_until=None) | Q(held_until__lt=Now()))
    # A student has one job of a kind running at most, so slow programs cannot fill every slot.
    own = Job.objects.filter(student=OuterRef("student"), kind=OuterRef("kind"))
    return unheld.filter(Q(student=None) | ~Exists(own.filter(held_until__gte=Now())))


def finish(job: Job) -> bool:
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

    def __init__(self, job: Job, make_way: Callable[[], None] = lambda: None) -> None:
        self.progress: list[tuple[str, str]] = []
        self._job, self._make_way = job, make_way
        self._started, self._lent_s = time.monotonic(), 0.0
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._renew, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()

    def make_way(self) -> None:
        """A long job calls it between cases, to let short ones run in its slot."""
        started = time.monotonic()
        self._make_way()
        self._lent_s += time.monotonic() - started

    def note_step(self, done: int, total: int, case: str) -> None:
        """Of making a package's cases."""
        self.progress.append((case, f"{done}/{total}"))

    def own_seconds(self) -> float:
        return time.monotonic() - self._started - self._lent_s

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
                message = _("Cannot renew the lease of job {job}: {cause}")
                log.warning("%s", message.format(job=self._job.pk, cause=error))
                connection.close()
        connection.close()
