"""Puts Python's clocks, sleeps and timers on the fair clock."""

import gc
import sys
import time

from sandbox.runner import clock, on_import

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FUNCTIONS = ["sleep", "time", "time_ns", "monotonic", "monotonic_ns"]
FUNCTIONS += ["perf_counter", "perf_counter_ns"]
if sys.platform == "linux":
    FUNCTIONS += ["clock_gettime", "clock_gettime_ns"]


def install(fair: clock.FairClock) -> None:
    for name in FUNCTIONS:
        setattr(time, name, getattr(fair, name))
    on_import.call("threading", lambda module: _adjust_threading(module, fair))
    if sys.platform != "win32":
        on_import.call("signal", lambda module: _adjust_alarms(module, fair))
    if sys.implementation.name == "cpython":  # PyPy's datetime asks time.time
        on_import.call("datetime", lambda module: _adjust_datetime(module, fair))
    if isinstance(fair, clock.UnwatchedClock):
        _count_other_waits(fair)


def _count_other_waits(fair: clock.UnwatchedClock) -> None:
    """Queues, futures and asyncio wait in these until the clock says that their time is up."""
    import select

    def count(module: str, classes: str, method: str) -> None:
        def adjust(imported: "Any") -> None:
            for owner in filter(None, map(vars(imported).get, classes.split())):
                setattr(owner, method, fair.counted(getattr(owner, method)))

        on_import.call(module, adjust)

    count("threading", "Condition", "wait")
    count("selectors", "SelectSelector PollSelector EpollSelector KqueueSelector", "select")
    count("asyncio.windows_events", "IocpProactor", "select")
    # A built-in function does not bind a `self`, and `selectors` relies on that.
    vars(select)["select"] = staticmethod(fair.counted(select.select))


def _adjust_datetime(datetime: "Any", fair: clock.FairClock) -> None:
    def now(cls: "Any", tz: "Any" = None) -> "Any":
        return cls.fromtimestamp(fair.time(), tz)

    def utcnow(cls: "Any") -> "Any":
        return now(cls, datetime.timezone.utc).replace(tzinfo=None)

    # The class is built in and refuses new attributes. A subclass in its place would show in
    # repr, pickle and isinstance, so the dictionary behind its read-only view is changed.
    (attributes,) = gc.get_referents(vars(datetime.datetime))
    attributes.update(_real_now=attributes["now"], _real_utcnow=attributes["utcnow"])
    attributes.update(now=classmethod(now), utcnow=classmethod(utcnow))


def _adjust_threading(threading: "Any", fair: clock.FairClock) -> None:
    """Timers wait by Event.wait. Queues and futures look at time.monotonic by themselves."""
    real_wait, real_join = threading.Event.wait, threading.Thread.join

    def wait(self: "Any", timeout: "Any" = None) -> "Any":
        if timeout is None:
            return real_wait(self)
        return fair.wait(lambda left: real_wait(self, left), timeout)

    def join(self: "Any", timeout: "Any" = None) -> None:
        if timeout is None:
            real_join(self)
        else:
            fair.wait(lambda left: real_join(self, left) or not self.is_alive(), timeout)

    threading.Event.wait, threading.Thread.join, threading._time = wait, join, fair.monotonic


def _adjust_alarms(signal: "Any", fair: clock.FairClock) -> None:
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
            if due and (left := due - fair.monotonic()) > clock.WINDOW_S:
                real_setitimer(signal.ITIMER_REAL, left, period)
            else:
                due = period and due + period
                handler(number, frame)

        vars(on_alarm)["own_handler"] = handler
        is_alarm = signalnum == signal.SIGALRM and callable(handler)
        previous = real_signal(signalnum, on_alarm if is_alarm else handler)
        return getattr(previous, "own_handler", previous)

    signal.setitimer, signal.alarm, signal.signal = setitimer, alarm, set_handler
