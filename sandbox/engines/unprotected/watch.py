"""Samples a running program, and says which limit, if any, it must be stopped for."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sandbox.engines.unprotected.exchange import Exchange
from sandbox.engines.unprotected.process_tree import ProcessTree
from sandbox.errors import too_busy
from sandbox.records import MIB, RunLimits, Stopped

TICK_S = 0.01
# Only Linux tells a sleeping process from one that waits for a processor. So a program is idle
# when it has used no processor time for this long, which even a busy machine does not cause.
QUIET_S = 0.25


class Watch:
    def __init__(
        self,
        tree: ProcessTree,
        limits: RunLimits,
        output_size: Callable[[], int],
        ready: Path | None,
        exchange: Exchange | None,
        leads: bool,
    ) -> None:
        """`ready` is the launcher's file. An interactive validator `leads` its exchange."""
        self._tree, self._limits, self._output_size = tree, limits, output_size
        self._ready, self._exchange, self._leads = ready, exchange, leads
        self._started = self._ticked = self._worked_at = time.monotonic()
        self._start_up_s = self._idle_s = 0.0

    @property
    def cpu_s(self) -> float:
        return 0.0 if self._ready else max(0.0, self._tree.cpu_s - self._start_up_s)

    @property
    def wall_s(self) -> float:
        return time.monotonic() - self._started

    def until_end(self, cancelled: Callable[[], bool]) -> Stopped:
        """Ends all the processes. Raises SandboxError if the machine is too busy to judge."""
        pause = TICK_S / 8  # even the briefest program should be sampled
        try:
            while not self._tree.ended.wait(pause) and not cancelled():
                pause = min(2 * pause, TICK_S)
                if self._exchange and self._exchange.rejected:
                    return "peer"
                self._tick()
                if stopped := self._limit_passed():
                    return stopped
                if self.wall_s > self._limits.stall_s:
                    raise too_busy(self.cpu_s, self.wall_s)
            self._tick()
            return self._limit_passed()
        finally:
            self._tree.end()

    def _tick(self) -> None:
        if self._ready:
            with suppress(OSError, ValueError):
                self._start_up_s, self._ready = float(self._ready.read_bytes()), None
                self._started = time.monotonic()
        worked, now, exchange = self._tree.measure(), time.monotonic(), self._exchange
        # A long gap is a suspended or overloaded machine, not the program's doing.
        elapsed, self._ticked = min(now - self._ticked, 10 * TICK_S), now
        if worked or self._ready:
            self._worked_at = now
            if exchange:
                exchange.worked_at = now
        quiet_s = now - (exchange.worked_at if exchange else self._worked_at)
        if quiet_s < QUIET_S or (exchange and self._leads and not exchange.program_ended):
            return
        if exchange and self._leads:
            exchange.validator_waits()
        # On the first tick of a quiet spell, the wait that showed it to be one counts too.
        self._idle_s += QUIET_S if quiet_s - elapsed < QUIET_S else elapsed

    def _limit_passed(self) -> Stopped:
        limits = self._limits
        passed: dict[Stopped, bool] = {
            "memory": self._tree.peak > limits.memory_mib * MIB,
            "output": self._output_size() > limits.output_mib * MIB,
            "cpu": self.cpu_s > limits.cpu_s,
            "idle": self._idle_s > limits.idle_s,
        }
        return next((name for name, over in passed.items() if over), "")
