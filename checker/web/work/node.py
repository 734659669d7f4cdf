"""What a worker knows of its own machine, and tells the other nodes."""

import logging
import os
import socket
from datetime import timedelta

from django.db.models.functions import Now

from checker.message import Message
from checker.web.models import Node
from checker.web.work.readiness import full_disk, working_sandbox
from sandbox.errors import SandboxError
from sandbox.pool import open_sandbox
from sokol_i18n import _

log = logging.getLogger(__name__)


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
