"""The fair clock: it stands still while a program waits for a processor, and goes on in sleeps.

A reading is the process's own processor time plus a base, which grows only by time asleep and by
the work of the program's other processes. A process cannot see those for itself, so on each tick
the runner (watch.py) puts two numbers in a file that the program inherits: the time that has
been lost to waiting so far, and the reading that the clock had reached by that tick.

- A thread that has not gone to sleep since the last measurement needs only its processor time,
  which is exact. The reading that was reached keeps it in step with other processes.
- A thread that has slept takes the real clock less the lost time. That can be out of date, so it
  may lead the runner's reading by MOST_AHEAD_S at most. The error does not add up.

Measuring takes a few system calls, so for WINDOW_S afterwards the real clock is simply shifted.
Go (go_library/runtime_clock.go) and C (support/fair_clock.c) follow the same method.
"""

import _thread
import os
import sys
import time
from time import process_time
from time import sleep as real_sleep

if sys.platform == "linux":
    from resource import getrusage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# The runner's numbers are by `monotonic`, which on Windows is too coarse.
real_clock = time.perf_counter if sys.platform == "win32" else time.monotonic

DESCRIPTOR = 255
RUSAGE_THREAD = 1  # PyPy has no name for it
WINDOW_S = 0.0005
MOST_AHEAD_S = 0.015
# What an idle process may seem to use. Windows charges processor time in whole ticks.
IDLE_USE_S = 0.016 if sys.platform == "win32" else WINDOW_S
LEAST_STEP_S = 3e-7  # a date in a float shows no less, and programs divide by elapsed time


class FairClock:
    """Its methods take the place of the functions in `time`, and like them never bind a `self`."""

    def __init__(self) -> None:
        self._epoch = time.time() - real_clock()
        self._base = real_clock() - process_time()
        self._behind = self._until = self._last = 0.0
        self._waits = (0, 0)
        self._real_gettime: Any = getattr(time, "clock_gettime_ns", None)

    def __reduce__(self) -> "tuple[Any, ...]":
        """Makes a pickled `time.sleep` the receiving process's own."""
        return __import__, ("time",)

    def monotonic(self) -> float:
        now = real_clock()
        reading = now - self._behind if now < self._until else self._measure(now)
        if reading > self._last:
            self._last = reading
        return self._last

    def _measure(self, now: float) -> float:
        reached = self._reached(now)
        used = process_time()
        if reached - used > self._base:
            self._base = reached - used
        reading = max(self._base + used, self._last + LEAST_STEP_S)
        # Brief waits inside a window put the clock ahead. It then stands until they are made up.
        window = WINDOW_S if self._base + used > self._last - WINDOW_S else 0
        self._behind, self._until = now - reading, now + window
        return reading

    def _reached(self, now: float) -> float:
        """The least that the clock must read by now."""
        try:
            lost, reached = memoryview(os.pread(DESCRIPTOR, 16, 0)).cast("q")
        except (OSError, TypeError, ValueError):  # the program has closed the file
            return now
        before = self._waits
        self._waits = _thread.get_native_id(), getrusage(RUSAGE_THREAD).ru_nvcsw
        if self._waits == before:
            return reached / 1e9
        return min(now - lost / 1e9, reached / 1e9 + MOST_AHEAD_S)

    def wait(self, attempt: "Callable[[float], Any]", seconds: float) -> "Any":
        """Repeat a timed wait until it gives a true result, or the time has passed."""
        start = self.monotonic()
        result = attempt(seconds)
        while not result and (left := start + float(seconds) - self.monotonic()) > 0:
            result = attempt(left)
        return result

    def sleep(self, seconds: float, /) -> None:
        self.wait(real_sleep, seconds)

    def time(self) -> float:
        return self.monotonic() + self._epoch

    def time_ns(self) -> int:
        return self.monotonic_ns() + int(self._epoch * 1e9)

    def monotonic_ns(self) -> int:
        return int(self.monotonic() * 1e9)

    def clock_gettime_ns(self, clock: int, /) -> int:
        if clock in (0, 5):  # CLOCK_REALTIME and its coarse form, as Linux numbers them
            return self.time_ns()
        if clock in (1, 4, 6, 7):  # CLOCK_MONOTONIC, its raw and coarse forms, and CLOCK_BOOTTIME
            return self.monotonic_ns()
        return int(self._real_gettime(clock))

    def clock_gettime(self, clock: int, /) -> float:
        return self.clock_gettime_ns(clock) / 1e9

    perf_counter, perf_counter_ns = monotonic, monotonic_ns


class UnwatchedClock(FairClock):
    """Where there is no runner, as on Windows and macOS without a sandbox.

    It counts processor time, and those known waits during which no other thread worked.
    """

    def __init__(self) -> None:
        super().__init__()
        self._slept_until = 0.0

    def _reached(self, now: float) -> float:
        return self._slept_until

    def counted(self, wait: "Callable[..., Any]") -> "Callable[..., Any]":
        """The same function, with its waiting on this clock."""

        def counted_wait(*args: "Any", **options: "Any") -> "Any":
            start, began, used = self.monotonic(), real_clock(), process_time()
            try:
                return wait(*args, **options)
            finally:
                passed = real_clock() - began
                if process_time() - used < IDLE_USE_S + passed / 50:
                    self._slept_until, self._until = max(self._slept_until, start + passed), 0

        return counted_wait

    def wait(self, attempt: "Callable[[float], Any]", seconds: float) -> "Any":
        return super().wait(self.counted(attempt), seconds)
