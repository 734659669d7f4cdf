"""Measures how long a program has waited for a processor, and tells its clock (see clock.py)."""

import os
import sys

from sandbox.runner import files

# The most that one tick may move from waiting to sleep, beyond its own length. It bounds the
# error where the kernel does not report waiting, as when a hypervisor takes the processor.
MOST_CORRECTION_S = 0.05


class Waiting:
    """Time in which the program did not work counts as lost, until it proves to have been sleep."""

    def __init__(self) -> None:
        self.file = files.unnamed()  # the program can change it, which harms only its own clock
        self.lost_s = 0.0
        self._unexplained_s = 0.0  # lost since it was last seen asleep, yet not in a run queue
        self._queued_s: dict[str, float] = {}

    def add(self, unworked_s: float, queued_s: dict[str, float]) -> None:
        """`queued_s` is each thread's whole time in the kernel's run queues, if it was read."""
        self.lost_s += unworked_s
        self._unexplained_s += unworked_s
        for thread, total in queued_s.items():
            self._unexplained_s -= total - self._queued_s.get(thread, 0)
        self._queued_s = queued_s or self._queued_s

    def settle(self, most_slept_s: float) -> None:
        """No thread wants a processor now, so the kernel has reported all of their waiting."""
        self.lost_s -= max(0, min(self._unexplained_s, most_slept_s))
        self._unexplained_s = 0

    def publish(self, now: float) -> None:
        numbers = (int(seconds * 1e9) for seconds in (self.lost_s, now - self.lost_s))
        os.pwrite(
            self.file, b"".join(n.to_bytes(8, sys.byteorder, signed=True) for n in numbers), 0
        )
