"""A judging node: a few slots, each of which takes one job after another."""

import logging
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from django.db import Error as DatabaseError
from django.db import close_old_connections, connection
from django.db.models import Q

from checker.message import Message
from checker.web import limits
from checker.web.config import current
from checker.web.copies import searching
from checker.web.final import making, schedule
from checker.web.final import running as final_runs
from checker.web.models import Job
from checker.web.problems import verifying
from checker.web.regrading import cleanup, preparing
from checker.web.submissions import judging, trial_runs
from checker.web.work import broker, queue
from checker.web.work.node import Sandboxes, ThisNode
from sandbox.errors import SandboxError
from sandbox.pool import Sandbox, open_sandbox
from sokol_i18n import _

log = logging.getLogger(__name__)

# How often an idle node looks at the queue. With a broker, that is only in case a message is lost.
LOOK_S, LOOK_WITH_BROKER_S, LOOK_FOR_PACKAGES_S = 0.05, 3.0, 0.5
RETRY_S = 2.0
TRIALS_IN_A_ROW = 2  # ahead of their turn, so that they cannot hold submissions up for ever


class Handler(Protocol):
    def run(self, job: Job, box: Sandbox, lease: queue.Lease) -> None: ...

    def give_up(self, job: Job, cause: str) -> None: ...


HANDLERS: dict[str, Handler] = {
    Job.Kind.SUBMISSION: judging,
    Job.Kind.TRIAL: trial_runs,
    Job.Kind.EARLY: trial_runs,
    Job.Kind.PACKAGE: verifying,
    Job.Kind.PREVIEW: preparing,
    Job.Kind.CLEANUP: cleanup,
    Job.Kind.FINAL_SET: making,
    Job.Kind.FINAL_RUN: final_runs,
    Job.Kind.COPIES: searching,
}


class Worker:
    def __init__(self, slots: int, sandbox: str) -> None:
        self.node = ThisNode(slots, sandbox)
        self._free = threading.Semaphore(slots)
        self._running: dict[int, tuple[Job, Sandbox]] = {}
        self._boxes = Sandboxes()
        self._stopping = threading.Event()

    def run(self, until: threading.Event) -> None:
        """Jobs that are running when `until` is set go back to the queue."""
        self.node.probe()
        self._start_ahead()
        pause_s = LOOK_WITH_BROKER_S if current().broker_url else LOOK_S
        for _slot in range(self.node.slots):
            _background(partial(self._watch, self.drain, pause_s))
        # A package can take minutes, so it has a thread of its own and never holds a slot.
        _background(partial(self._watch, self.drain_packages, LOOK_FOR_PACKAGES_S))
        _background(self._install_add_ons)
        _background(
            partial(self._watch, partial(_surviving, schedule.sweep), schedule.SWEEP_EVERY_S)
        )
        if current().broker_url:
            _background(lambda: broker.consume(self.node.name, self.node.slots, self.drain))
        log.info(
            _("Worker {name} is ready. Slots: {n}.").format(name=self.node.name, n=self.node.slots)
        )
        try:
            while not until.wait(RETRY_S if self.node.trouble else current().lease_s / 4):
                _surviving(self.node.report)
        finally:
            self._stopping.set()
            _surviving(self._leave)
            self.close()

    def close(self) -> None:
        """Ends the containers that were kept for later jobs."""
        self._boxes.close()

    def drain(self) -> None:
        """Run jobs other than packages until none is left."""
        with self._free:
            _surviving(self._drain_slot)

    def drain_packages(self) -> None:
        _surviving(partial(self.take, queue.PACKAGES, sys.maxsize))

    def _install_add_ons(self) -> None:
        while self.node.trouble:
            if self._stopping.wait(RETRY_S):
                return
        self.node.install_add_ons()

    def _watch(self, drain: Callable[[], None], pause_s: float) -> None:
        while not self._stopping.is_set():
            drain()
            time.sleep(pause_s)

    def _drain_slot(self) -> None:
        worked = False
        while self.take(queue.IN_SLOTS):
            worked = True
            self._make_way()
        if worked:
            self._start_ahead()

    def _make_way(self, kind: str = "") -> None:
        """Runs what goes ahead of a job of this kind. It is called after every case.

        Early results need no limit: they stop coming when submissions stop being judged.
        """
        if kind == Job.Kind.EARLY or not Job.objects.filter(queue.EARLY | queue.TRIALS).exists():
            return
        self.take(queue.EARLY, sys.maxsize)
        for _trial in range(0 if kind == Job.Kind.TRIAL else TRIALS_IN_A_ROW):
            if not self.take(queue.TRIALS):
                return
            self.take(queue.EARLY, sys.maxsize)

    def take(self, lane: Q, most: int = 1) -> bool:
        """Runs up to this many jobs. False if it ran out of them, or may take none."""
        for _job in range(most):
            if self.node.trouble or self._stopping.is_set() or not (job := queue.claim(lane)):
                return False
            self._attempt(job)
        return True

    def _start_ahead(self) -> None:
        if not (self.node.trouble or self._stopping.is_set()):
            with suppress(SandboxError):  # the next job will meet it and say so
                self._boxes.start_ahead(self.node.sandbox)

    def _attempt(self, job: Job) -> None:
        if job.attempts > limits.JOB_ATTEMPTS:
            cause = Message.of(lambda: _("The job failed again and again. See the workers' logs."))
            HANDLERS[job.kind].give_up(job, cause)
            return
        pk = job.pk
        try:
            with (
                queue.Lease(job, partial(self._make_way, job.kind)) as lease,
                # Only a package's own programs may share containers.
                open_sandbox(self.node.sandbox, reuse=True)
                if job.kind in Job.PACKAGE_KINDS
                else self._boxes.lend(self.node.sandbox) as box,
            ):
                self._running[pk] = job, box
                HANDLERS[job.kind].run(job, box, lease)
        except Exception as error:
            if self._stopping.is_set():
                return
            close_old_connections()
            self.node.probe()
            foreseen = self.node.trouble or isinstance(error, SandboxError | DatabaseError)
            message = _("Job {job} will be tried again: {cause}").format(job=job.pk, cause=error)
            log.error("%s", message, exc_info=not foreseen)
            queue.release(job, RETRY_S * job.attempts, blameless=bool(self.node.trouble))
        finally:
            self._running.pop(pk, None)

    def _leave(self) -> None:
        for job, box in list(self._running.values()):
            box.__exit__()
            queue.release(job, blameless=True)
        self.node.leave()


def _background(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()


def _surviving(work: Callable[[], object]) -> None:
    """A node outlives a restart of the database, and any one job."""
    try:
        work()
    except Exception as error:
        log.error("%s", error, exc_info=not isinstance(error, DatabaseError))
        connection.close()
        time.sleep(RETRY_S)
