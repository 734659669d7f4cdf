"""Watches a running program, and says which limit, if any, it must be stopped for."""

import os
import select
import time

from sandbox.runner import link, meters, processes, wire

TICK_S = 0.01


class Watch:
    def __init__(
        self,
        pid: int,
        request: wire.Request,
        meter: meters.Meter,
        outputs: list[int],
        side: link.Side | None,
    ) -> None:
        self.request, self.meter, self.outputs, self.side = request, meter, outputs, side
        self.reaper = processes.Reaper(pid)
        self.started = self._ticked = time.monotonic()
        self.cpu_s = self.idle_s = 0.0
        self.peak = 0  # of all its processes together, as sampled

    def output_size(self) -> int:
        return sum(os.fstat(fd).st_size for fd in self.outputs)

    def until_end(self) -> str:
        """Returns "" when the program ends by itself, and otherwise why it was stopped."""
        ended = os.pidfd_open(self.reaper.pid)
        try:
            return self._wait(ended)
        finally:
            os.close(ended)
            self.reaper.finish()
            self.cpu_s = max(self.meter.cpu_s(), self.reaper.cpu_s)

    def _wait(self, ended: int) -> str:
        poll = select.poll()
        poll.register(ended, select.POLLIN)
        poll.register(wire.IN, 0)
        if self.side:
            poll.register(self.side.channel, select.POLLIN)
        while True:
            ready = dict(poll.poll(TICK_S * 1000))
            if wire.IN in ready:
                raise EOFError
            if ended in ready:
                return ""
            if ready and self.side:
                self.side.hear()
                if self.side.rejected:
                    return "peer"
                if self.side.peer_ended:
                    poll.unregister(self.side.channel)
            if time.monotonic() - self._ticked >= TICK_S and (reason := self._tick()):
                return reason

    def _tick(self) -> str:
        now = time.monotonic()
        # A long gap is a suspended or overloaded machine, not the program's doing.
        elapsed, self._ticked = min(now - self._ticked, 10 * TICK_S), now
        self.reaper.reap()
        cpu_s = self.meter.cpu_s()
        worked, self.cpu_s = cpu_s - self.cpu_s, cpu_s
        output = self.output_size()
        self.peak = max(self.peak, self.meter.memory() - (output if self.meter.version else 0))
        # The wall limit counts only time in which the program did not want a processor, so a
        # busy machine changes no verdict.
        busy = worked > elapsed / 2 or processes.any_runnable()
        if isinstance(self.side, link.Leader):
            self.side.tick(busy)
        if not busy and (not self.side or self.side.counts_as_idle()):
            self.idle_s += elapsed
        passed = {
            "memory": self.peak > self.request.memory or self.meter.oom_kills(),
            "output": output > self.request.output,
            "cpu": cpu_s > self.request.cpu_s,
            "idle": self.idle_s > self.request.idle_s,
            "stall": now - self.started > self.request.stall_s,
        }
        return next((name for name, over in passed.items() if over), "")
