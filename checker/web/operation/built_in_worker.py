"""The worker process that `sokol serve` keeps beside it."""

import logging
import subprocess
import sys
import threading
from typing import Self

from checker.web.config import current
from sokol_i18n import _, language

log = logging.getLogger(__name__)

RESTART_AFTER_S = 3


class BuiltInWorker:
    """A process of its own, so that comparing outputs never holds up a page.

    It is restarted if it dies, and ends when its standard input closes, as it does even if the
    server is killed.
    """

    def __init__(self, slots: int | None, sandbox: str) -> None:
        self._command = [sys.executable, "-P", "-m", "checker", "worker", "--built-in"]
        self._command += [f"--data={current().data}", f"--sandbox={sandbox}"]
        self._command += [f"--lang={language()}"]
        self._command += [f"--slots={slots}"] if slots else []
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join(timeout=15)

    def _keep(self) -> None:
        while not self._stopping.is_set():
            # Leaving the block closes the pipe and waits.
            with subprocess.Popen(self._command, stdin=subprocess.PIPE) as process:
                while process.poll() is None:
                    if self._stopping.wait(0.2):
                        return
            if not self._stopping.wait(RESTART_AFTER_S):
                message = _("The worker ended with status {status}. Restarting it.")
                log.warning("%s", message.format(status=process.returncode))
