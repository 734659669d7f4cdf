"""A judging node: a few slots, each of which takes one job after another."""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import close_old_connections, connection
from django.db.models.functions import Now

from checker.web import limits
from checker.web.config import current
from checker.web.models import Job, Node
from checker.web.work import broker, judging, queue, verifying
from sandbox.errors import SandboxError
from sandbox.pool import Sandbox, open_sandbox

log = logging.getLogger(__name__)

# How often an idle node looks at the queue: without a broker, and as the net under one.
LOOK_S, LOOK_WITH_BROKER_S = 0.05, 3.0
RETRY_S = 2.0


class Worker:
    def __init__(self, slots: int, sandbox: str) -> None:
        self.name = f"{socket.gethostname()}:{os.getpid()}"
        self._slots, self._sandbox = slots, sandbox
        self._free = threading.Semaphore(slots)
        self._verifying = threading.Lock()  # it can take minutes, so it never fills every slot
        self._running: dict[int, tuple[Job, Sandbox]] = {}
        self._trouble = ""
        self._stopping = threading.Event()

    def run(self, until: threading.Event) -> None:
        """Jobs that are running when `until` is set go back to the queue."""
        self._probe()
        self._report()
        for _ in range(self._slots):
            _background(self._watch)
        if current().broker_url:
            _background(lambda: broker.consume(self.name, self._slots, self.drain))
        log.info("Worker %s is ready. Slots: %d.", self.name, self._slots)
        try:
            while not until.wait(RETRY_S if self._trouble else current().lease_s / 4):
                if self._trouble:
                    self._probe()
                _surviving(self._report)
        finally:
            self._stopping.set()
            _surviving(self._leave)

    def drain(self) -> None:
        """Run jobs until none is left."""
        with self._free:
            _surviving(self._drain)

    def _watch(self) -> None:
        while not self._stopping.is_set():
            self.drain()
            time.sleep(LOOK_WITH_BROKER_S if current().broker_url else LOOK_S)

    def _drain(self) -> None:
        while not (self._trouble or self._stopping.is_set()):
            job = queue.claim(packages=not self._verifying.locked())
            if job is None:
                return
            if job.package_id is None:
                self._attempt(job)
            else:
                with self._verifying:
                    self._attempt(job)

    def _attempt(self, job: Job) -> None:
        kind = judging if job.package_id is None else verifying
        if job.attempts > limits.JOB_ATTEMPTS:
            kind.give_up(
                job, f"Gave up after {limits.JOB_ATTEMPTS} attempts. See the workers' logs."
            )
            return
        try:
            # A sandbox of its own, so that an engine that restarted is found afresh. Only a
            # package's own programs share containers.
            with (
                queue.Lease(job) as lease,
                open_sandbox(self._sandbox, reuse=kind is verifying) as box,
            ):
                self._running[threading.get_ident()] = job, box
                kind.run(job, box, lease)
        except Exception as error:
            if self._stopping.is_set():
                return
            if isinstance(error, SandboxError):
                self._probe()
            unforeseen = not isinstance(error, SandboxError | DatabaseError)
            log.error("Job %d will be tried again: %s", job.pk, error, exc_info=unforeseen)
            close_old_connections()
            queue.release(job, RETRY_S * job.attempts, blameless=bool(self._trouble))
        finally:
            self._running.pop(threading.get_ident(), None)

    def _probe(self) -> None:
        """A node without a sandbox takes no jobs, and says why, until it has one."""
        try:
            with open_sandbox(self._sandbox) as box, box.slot() as slot:
                slot.wait()
            trouble = ""
        except SandboxError as error:
            trouble = str(error)
        if trouble != self._trouble:
            log.warning("%s", f"Submissions will wait. {trouble}" if trouble else "Judging again.")
        self._trouble = trouble

    def _report(self) -> None:
        Node.objects.filter(seen__lt=Now() - timedelta(days=1)).delete()
        Node.objects.update_or_create(
            name=self.name, defaults={"seen": Now(), "trouble": self._trouble}
        )

    def _leave(self) -> None:
        for job, box in list(self._running.values()):
            box.__exit__()
            queue.release(job, blameless=True)
        Node.objects.filter(name=self.name).delete()


def _background(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()


def _surviving(work: Callable[[], None]) -> None:
    """A node outlives a restart of the database, and any one job."""
    try:
        work()
    except Exception as error:
        log.error("%s", error, exc_info=not isinstance(error, DatabaseError))
        connection.close()
        time.sleep(RETRY_S)
