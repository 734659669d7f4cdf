"""A worker's own machine: whether it can judge, its sandboxes, and what it tells other nodes."""

import errno
import logging
import os
import shutil
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from queue import Empty, LifoQueue

from django.db.models import Max
from django.db.models.functions import Now

from checker.message import Message
from checker.web import limits
from checker.web.config import current
from checker.web.models import Node, Problem, Setting
from sandbox.cores import FEW_JOBS, usable_cores
from sandbox.errors import SandboxError
from sandbox.pool import Sandbox, open_sandbox
from sokol_i18n import _

log = logging.getLogger(__name__)

SANDBOX = "sandbox"  # the name of the setting
USUAL_MEMORY_MIB = 512  # the limit of the bundled problems


class ThisNode:
    """A node that cannot judge takes no jobs, and says why, until it can."""

    def __init__(self, slots: int, sandbox: str) -> None:
        self.name = f"{socket.gethostname()}:{os.getpid()}"
        self.slots, self.sandbox, self._asked_sandbox = slots, sandbox, sandbox
        self.trouble = ""

    def probe(self) -> None:
        trouble, details = "", Message({})
        if folder := full_disk():
            trouble = Node.Trouble.DISK
            details = Message.of(lambda: _("The disk of {folder} is full.").format(folder=folder))
        else:
            try:
                self.sandbox = working_sandbox(self._asked_sandbox)
            except SandboxError as error:
                trouble, details = Node.Trouble.SANDBOX, Message({"en": str(error)})
        if trouble != self.trouble:
            waiting = _("Submissions will wait. {cause}").format(cause=details)
            log.warning("%s", waiting if trouble else _("Judging again."))
        self.trouble = trouble
        self._store(details=details.versions)

    def report(self) -> None:
        """Says that it is alive. A probe starts a container, so it is made only when in doubt."""
        if self.trouble or full_disk():
            self.probe()
        else:
            self._store()

    def install_add_ons(self) -> None:
        """At once, so that the first student to import scipy or numba does not wait for them."""
        try:
            with open_sandbox(self.sandbox) as box:
                box.provide_add_ons()
        except SandboxError as error:
            message = _("scipy, numba and PyPy will be installed on first need. {cause}")
            log.warning("%s", message.format(cause=error))

    def leave(self) -> None:
        Node.objects.filter(name=self.name).delete()

    def _store(self, **more: object) -> None:
        Node.objects.filter(seen__lt=Now() - timedelta(days=1)).delete()
        columns = {"seen": Now(), "slots": self.slots, "trouble": self.trouble, **more}
        Node.objects.update_or_create(name=self.name, defaults=columns)


class Sandboxes:
    """Each job has one to itself. A student's program still gets containers that are unused.

    What is kept is the containers of packages' own validators, and a few that were started ahead.
    """

    def __init__(self) -> None:
        self._spare: LifoQueue[Sandbox] = LifoQueue()

    @contextmanager
    def lend(self, name: str) -> Iterator[Sandbox]:
        """After a failure all are closed, so that an engine that restarted is found afresh."""
        try:
            box = self._spare.get_nowait()
        except Empty:
            box = open_sandbox(name)
        try:
            box.warm(2)  # the next job's container starts while this job runs
            yield box
        except BaseException:
            self._spare.put(box)
            self.close()
            raise
        self._spare.put(box)

    def start_ahead(self, name: str) -> None:
        with self.lend(name) as box:
            box.warm(min(box.capacity.cores, FEW_JOBS))

    def close(self) -> None:
        with suppress(Empty):
            while True:
                self._spare.get_nowait().__exit__()


def default_slots(sandbox: str) -> int:
    """As many as the sandbox's machine can run of the problem with the highest memory limit."""
    highest = Problem.objects.aggregate(mib=Max("live__memory_mib"))["mib"]
    try:
        with open_sandbox(sandbox) as box:
            return box.capacity.jobs(highest or USUAL_MEMORY_MIB)
    except SandboxError:  # the node will say why, and wait for it
        return usable_cores()


def full_disk() -> Path | None:
    """A folder that Sokol writes to and that has no room left."""
    for folder in (current().data, Path(tempfile.gettempdir())):
        if shutil.disk_usage(folder).free < limits.LEAST_FREE_BYTES:
            return folder
    return None


def working_sandbox(asked: str) -> str:
    """The sandbox to judge in, once it has been seen to start. Raises SandboxError.

    Another sandbox has other compilers and could give other verdicts. So "auto" keeps to the one
    that the server used last, and only the operator's own choice changes it.
    """
    kept = Setting.objects.filter(name=SANDBOX).values_list("value", flat=True).first()
    with open_sandbox(kept if kept and asked == "auto" else asked) as box:
        with box.slot() as slot:
            slot.wait()
        if asked == "auto" and not kept and not slot.cgroup and box.name != "docker":
            message = _(
                "Docker is not running, and {sandbox} has no hard memory limit here. "
                "Start Docker, or accept that with --sandbox {sandbox}."
            )
            raise SandboxError(message.format(sandbox=box.name))
    if box.name != kept:
        Setting.objects.update_or_create(name=SANDBOX, defaults={"value": box.name})
    return box.name


def require_room() -> None:
    """Call it before blaming a program or a package, since a full disk looks like many faults."""
    if folder := full_disk():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(folder))
