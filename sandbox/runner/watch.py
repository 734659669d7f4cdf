"""Watches a running program: whether it passes a limit, and how long it waits for a processor."""

import os
import select
import sys
from time import monotonic

from sandbox.runner import error_stream, files, link, meters, processes, wire

TICK_S = 0.01
TRICKLE = 16 << 10  # less than this on the error stream can wait for the next tick
# The most that one tick may move from waiting to sleep, beyond its own length. It bounds the
# error where the kernel does not report waiting, as when a hypervisor takes the processor.
MOST_CORRECTION_S = 0.05


class Supervisor:
    def __init__(
        self,
        request: wire.Request,
        meter: meters.Meter,
        stdout: int | None,
        side: link.Side | None,
    ) -> None:
        self.request, self.meter, self.stdout, self.side = request, meter, stdout, side
        self.errors, self.waiting = error_stream.ErrorStream(files.unnamed()), Waiting()
        self.started = self._ticked = monotonic()
        self.waiting.publish(self.started)
        self.cpu_s = self.idle_s = 0.0
        self.peak = 0  # of all its processes together, as sampled

    def stdout_size(self) -> int:
        return 0 if self.stdout is None else os.fstat(self.stdout).st_size

    def output_size(self) -> int:
        return self.stdout_size() + self.errors.counted_size

    def until_end(self, pid: int) -> str:
        """Returns "" when the program ends by itself, and otherwise why it was stopped."""
        self.reaper, ended = processes.Reaper(pid), os.pidfd_open(pid)
        try:
            return self._wait(ended)
        finally:
            os.close(ended)
            self.reaper.finish()
            self.cpu_s = max(self.meter.cpu_s(), self.reaper.cpu_s)
            self.errors.finish(self.request.output - self.stdout_size())
            os.close(self.waiting.file)

    def _drain_errors(self) -> int:
        return self.errors.drain(self.request.output - self.stdout_size())

    def _wait(self, ended: int) -> str:
        poll = select.poll()
        poll.register(ended, select.POLLIN)
        poll.register(wire.IN, 0)
        poll.register(self.errors.pipe, select.POLLIN)
        if self.side:
            poll.register(self.side.channel, select.POLLIN)
        while True:
            ready = dict(poll.poll(TICK_S * 1000))
            if wire.IN in ready:
                raise EOFError
            if ended in ready:
                return ""
            if self.errors.pipe in ready and self._drain_errors() < TRICKLE:
                poll.modify(self.errors.pipe, 0)
            if self.side and self.side.channel.fileno() in ready:
                self.side.read_peer()
                if self.side.rejected:
                    return "peer"
                if self.side.peer_ended:
                    poll.unregister(self.side.channel)
            if self.errors.counted_size > self.request.output:
                return "output"
            if monotonic() - self._ticked >= TICK_S:
                poll.modify(self.errors.pipe, select.POLLIN)
                if reason := self._tick():
                    return reason

    def _tick(self) -> str:
        self.reaper.reap()
        cpu_s, now = self.meter.cpu_s(), monotonic()
        self._share_out(now - self._ticked, worked=cpu_s - self.cpu_s)
        self._ticked, self.cpu_s = now, cpu_s
        self.waiting.publish(now)
        in_files = self.stdout_size() + self.errors.size if self.meter.version else 0
        self.peak = max(self.peak, self.meter.memory() - in_files)
        if self.output_size() > self.request.output:
            self._drain_errors()  # the excess may be trace lines
        passed = {
            "memory": self.peak > self.request.memory or self.meter.oom_kills(),
            "output": self.output_size() > self.request.output,
            "cpu": cpu_s > self.request.cpu_s,
            "idle": self.idle_s > self.request.idle_s,
            "stall": now - self.started > self.request.stall_s,
        }
        return next((name for name, over in passed.items() if over), "")

    def _share_out(self, elapsed: float, worked: float) -> None:
        """Decide how much of a tick the program slept, and how much it waited for a processor."""
        at_work = worked > 0.9 * elapsed  # the usual case, which needs no look at its threads
        runnable = at_work or processes.any_runnable()
        self.waiting.add(elapsed - worked, {} if at_work else processes.queued_s())
        # Only time in which the program wanted no processor is idle, so load changes no verdict.
        busy = runnable or worked > elapsed / 2
        if isinstance(self.side, link.Leader):
            self.side.tick(busy)
        by_choice = not self.side or self.side.counts_as_idle()
        if not runnable:
            # A program's clock also stands still while its interactive validator is at work.
            slept = by_choice or isinstance(self.side, link.Leader)
            self.waiting.settle(elapsed + MOST_CORRECTION_S if slept else 0)
        if by_choice and not busy:
            # A long gap is a suspended or overloaded machine, not the program's doing.
            self.idle_s += min(elapsed, 10 * TICK_S)


class Waiting:
    """Tells the program's clock (support/fair_clock.c) how long it has waited for a processor.

    Time in which the program did not work counts as lost, until it proves to have been sleep.
    """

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
