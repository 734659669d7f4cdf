"""Python's fair clock where there is no runner, and perhaps no Linux and no C compiler.

It counts the process's own processor time, and those known waits during which no other thread
worked. The sandbox's clock, support/fair_clock.c, also sees the program's other processes.
"""

import _thread
import gc
import select
import sys
import time
from time import process_time
from time import sleep as real_sleep

from sandbox.runner.seeds import on_import, replace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

real_clock = time.perf_counter if sys.platform == "win32" else time.monotonic  # the finer one

FUNCTIONS = ["sleep", "time", "time_ns", "monotonic", "monotonic_ns"]
FUNCTIONS += ["perf_counter", "perf_counter_ns"]
if sys.platform == "linux":
    FUNCTIONS += ["clock_gettime", "clock_gettime_ns"]
WINDOW_S = 0.0005  # for this long after a measurement, the real clock is simply shifted
# What an idle process may seem to use. Windows charges processor time in whole ticks.
IDLE_USE_S = 0.016 if sys.platform == "win32" else WINDOW_S
LEAST_STEP_S = 3e-7  # a date in a float shows no less, and programs divide by elapsed time


def install() -> None:
    fair = FairClock()
    for name in FUNCTIONS:
        setattr(time, name, getattr(fair, name))
    replace(select, "select", BuiltIn(fair.counted(select.select)))
    on_import("selectors", lambda module: _count_selects(module, fair))
    on_import("asyncio.windows_events", lambda module: _count_selects(module, fair))
    on_import("threading", lambda module: _adjust_threading(module, fair))
    on_import("queue", lambda module: _adjust_queue(module, fair))
    if sys.platform != "win32":
        on_import("signal", lambda module: _adjust_alarms(module, fair))
    if sys.implementation.name == "cpython":  # PyPy's datetime asks time.time
        on_import("datetime", lambda module: _adjust_datetime(module, fair))


class FairClock:
    """Its methods take the place of the functions in `time`, and like them never bind a `self`."""

    def __init__(self) -> None:
        self._epoch = time.time() - real_clock()
        self._base = real_clock() - process_time()
        self._behind = self._until = self._last = self._slept_until = 0.0
        self._real_gettime: Any = getattr(time, "clock_gettime_ns", None)

    def __reduce__(self) -> "tuple[Any, ...]":
        """Makes a pickled `time.sleep` the receiving process's own."""
        return __import__, ("time",)

    def __deepcopy__(self, memo: object) -> "FairClock":
        return self

    def monotonic(self) -> float:
        now = real_clock()
        reading = now - self._behind if now < self._until else self._measure(now)
        if reading > self._last:
            self._last = reading
        return self._last

    def _measure(self, now: float) -> float:
        used = process_time()
        self._base = max(self._base, self._slept_until - used)
        reading = max(self._base + used, self._last + LEAST_STEP_S)
        # Brief waits inside a window put the clock ahead. It then stands until they are made up.
        window = WINDOW_S if self._base + used > self._last - WINDOW_S else 0
        self._behind, self._until = now - reading, now + window
        return reading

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
        """Repeat a timed wait until it gives a true result, or the time has passed."""
        start, attempt = self.monotonic(), self.counted(attempt)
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


class BuiltIn:
    """Like a built-in function, it binds no `self`, and is copied and pickled by its name."""

    __name__: str

    def __init__(self, function: "Callable[..., Any]") -> None:
        self._function = function

    def __call__(self, *args: "Any") -> "Any":
        return self._function(*args)

    def __reduce__(self) -> str:
        return self.__name__


def _count_selects(module: "Any", fair: FairClock) -> None:
    """asyncio and `subprocess` wait in these until the clock says that their time is up."""
    names = "SelectSelector", "PollSelector", "EpollSelector", "KqueueSelector", "IocpProactor"
    for owner in filter(None, map(vars(module).get, names)):
        replace(owner, "select", fair.counted(owner.select))


def _adjust_threading(threading: "Any", fair: FairClock) -> None:
    """Conditions, events, semaphores, barriers, timers, queues and futures all wait on a lock."""

    class Lock:
        def __init__(self) -> None:
            self._lock = _thread.allocate_lock()
            self.release = self._lock.release

        def acquire(self, blocking: bool = True, timeout: float = -1) -> "Any":
            if not blocking or timeout < 0:
                if timeout == -1 and self._lock.acquire(False):
                    return True
                return fair.counted(self._lock.acquire)(blocking, timeout)
            return fair.wait(lambda left: self._lock.acquire(True, left), timeout)

        __enter__ = acquire

        def __exit__(self, *exception: object) -> None:
            self.release()

        def __getattr__(self, name: str) -> "Any":
            return getattr(self._lock, name)

    def join(self: "Any", timeout: "Any" = None) -> None:
        if timeout is None:
            fair.counted(real_join)(self)
        else:
            fair.wait(lambda left: real_join(self, left) or not self.is_alive(), timeout)

    real_join = threading.Thread.join
    replace(threading.Thread, "join", join)
    replace(threading, "Lock", Lock)
    # Without its version in C, an RLock is made of a lock too.
    threading._allocate_lock, threading._CRLock, threading._time = Lock, None, fair.monotonic


def _adjust_queue(queue: "Any", fair: FairClock) -> None:
    """Unlike the other queues, this one is written in C."""
    real_get = queue.SimpleQueue.get

    def get(self: "Any", block: bool = True, timeout: "float | None" = None) -> "Any":
        def attempt(left: float) -> "list[Any]":
            try:
                return [real_get(self, True, left)]
            except queue.Empty:
                return []

        if not block or timeout is None:
            return fair.counted(real_get)(self, block)
        if found := fair.wait(attempt, timeout):
            return found[0]
        raise queue.Empty

    replace(queue, "SimpleQueue", type("SimpleQueue", (queue.SimpleQueue,), {"get": get}))


def _adjust_datetime(datetime: "Any", fair: FairClock) -> None:
    def now(cls: "Any", tz: "Any" = None) -> "Any":
        return cls.fromtimestamp(fair.time(), tz)

    def utcnow(cls: "Any") -> "Any":
        return now(cls, datetime.timezone.utc).replace(tzinfo=None)

    # The class is built in and refuses new attributes. A subclass in its place would show in
    # repr, pickle and isinstance, so the dictionary behind its read-only view is changed.
    (attributes,) = gc.get_referents(vars(datetime.datetime))
    attributes.update(_real_now=attributes["now"], _real_utcnow=attributes["utcnow"])
    attributes.update(now=classmethod(now), utcnow=classmethod(utcnow))


def _adjust_alarms(signal: "Any", fair: FairClock) -> None:
    """An alarm that rings early by the fair clock is set again, and its handler is not called."""
    real_signal, real_setitimer = signal.signal, signal.setitimer
    due = period = 0.0

    def setitimer(which: int, seconds: float, interval: float = 0.0, /) -> "Any":
        nonlocal due, period
        if which == signal.ITIMER_REAL:
            due, period = seconds and fair.monotonic() + seconds, interval
        return real_setitimer(which, seconds, interval)

    def alarm(seconds: int, /) -> int:
        return int(setitimer(signal.ITIMER_REAL, seconds)[0] + 0.5)

    def set_handler(signalnum: int, handler: "Any") -> "Any":
        def on_alarm(number: int, frame: "Any") -> None:
            nonlocal due
            if due and (left := due - fair.monotonic()) > WINDOW_S:
                real_setitimer(signal.ITIMER_REAL, left, period)
            else:
                due = period and due + period
                handler(number, frame)

        vars(on_alarm)["own_handler"] = handler
        is_alarm = signalnum == signal.SIGALRM and callable(handler)
        previous = real_signal(signalnum, on_alarm if is_alarm else handler)
        return getattr(previous, "own_handler", previous)

    replace(signal, "setitimer", BuiltIn(setitimer))
    replace(signal, "alarm", BuiltIn(alarm))
    replace(signal, "signal", set_handler)
