"""A node's sandboxes, kept from job to job so that a submission waits for no container."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, LifoQueue

from sandbox.pool import Sandbox, default_jobs, open_sandbox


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
            yield box
        except BaseException:
            self._spare.put(box)
            self.close()
            raise
        self._spare.put(box)

    def start_ahead(self, name: str) -> None:
        with self.lend(name) as box:
            box.warm(default_jobs())

    def close(self) -> None:
        with suppress(Empty):
            while True:
                self._spare.get_nowait().__exit__()
