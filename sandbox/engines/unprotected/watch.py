"""Follows a running program: its limits, its error stream and its exchange with a validator."""

import os
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from sandbox.engines.unprotected.process_tree import ProcessTree
from sandbox.errors import too_busy
from sandbox.records import MIB, RunLimits, Stopped
from sandbox.runner.wire import (
    LONGEST_STATE_LINE,
    MOST_TRACE_BYTES,
    MOST_TRACE_LINES,
    STATE_START,
    TRACE_LINES,
    too_many_states,
)

ACCEPTING_STATUS = 42
TICK_S = 0.01
# Only Linux tells a sleeping process from one that waits for a processor. So a program is idle
# when it has used no processor time for this long, which even a busy machine does not cause.
QUIET_S = 0.25
_CHUNK = 1 << 20
_LONGEST_LINE = 1024


class Exchange:
    """The pipes between a program and its interactive validator, by the rules of runner/link.py.

    The checker keeps ends of its own, so that neither side meets a broken pipe, and so that the
    validator sees the end of its input only when it is waiting for more. Whether it needed that
    end of input tells which side failed first.
    """

    def __init__(self) -> None:
        self._to_program, validator_output = os.pipe()
        self._to_validator, self._holds_input_open = os.pipe()
        self._validator_ends = os.dup(self._to_validator), validator_output
        self._program_ends = os.dup(self._to_program), os.dup(self._holds_input_open)
        self._lock = threading.Lock()
        self._input_is_open = True
        self.worked_at = time.monotonic()  # when either side last did
        self.program_ended = self.rejected = self.program_ended_first = False

    def take_ends(self, validator: bool) -> tuple[int, int]:
        """One side's standard input and output, which that side closes."""
        return self._validator_ends if validator else self._program_ends

    def end_program(self, succeeded: bool, idle: bool) -> bool:
        """Returns whether an idle program had left replies unread."""
        self.worked_at, self.program_ended = time.monotonic(), True
        unread = _drain(self._to_program)
        if succeeded:  # then it does not matter which side ended first
            self._close_input()
        return idle and unread.wait(0.1)

    def end_validator(self, status: int) -> None:
        self.rejected = status != ACCEPTING_STATUS
        self._close_input()
        _drain(self._to_validator)

    def validator_waits(self) -> None:
        """The program has ended, and the validator has had nothing to do since."""
        self.program_ended_first = True
        self._close_input()

    def _close_input(self) -> None:
        with self._lock:
            if self._input_is_open:
                self._input_is_open = False
                os.close(self._holds_input_open)


class PairPipes:
    """Joins the two slots of a pair. The validator's starts first, and opens each exchange."""

    exchange: Exchange


def _drain(pipe: int) -> threading.Event:
    """Throw away what is written to a side that has ended. The event says that there was some."""
    found = threading.Event()

    def read_all() -> None:
        while os.read(pipe, 1 << 16):
            found.set()
        os.close(pipe)

    threading.Thread(target=read_all, name="sokol-drain", daemon=True).start()
    return found


class _Sample:
    """Every `_stride`th line of one kind, and the latest, each with its place in the stream."""

    def __init__(self, too_many: Callable[[list[int]], bool]) -> None:
        self._too_many = too_many
        self._kept: list[tuple[int, bytes]] = []
        self._latest: dict[int, bytes] = {}
        self._seen, self._stride = 0, 1

    def add(self, place: int, lines: list[bytes]) -> None:
        due = range(-self._seen % self._stride, len(lines), self._stride)
        self._kept += [(place + i, lines[i]) for i in due]
        self._seen, self._latest = self._seen + len(lines), {place + len(lines) - 1: lines[-1]}
        while due and self._too_many([len(line) for _place, line in self._kept]):
            self._kept, self._stride = self._kept[::2], 2 * self._stride

    def lines(self) -> dict[int, bytes]:
        return dict(self._kept) | self._latest


def _too_many_lines(sizes: list[int]) -> bool:
    return len(sizes) > MOST_TRACE_LINES or sum(sizes) > MOST_TRACE_BYTES


class ErrorFile:
    """Reads an error stream as it grows, and thins its trace as runner/error_stream.py does."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._unfinished = b""  # the last line so far
        self._others: dict[int, bytes] = {}
        self._trace, self._states = _Sample(_too_many_lines), _Sample(too_many_states)
        self._place = 0  # of the next piece in the stream
        self.counted_size = 0  # of all but the trace

    def read_on(self, limit: int) -> None:
        while self.counted_size <= limit and (chunk := self._file.read(_CHUNK)):
            text = self._unfinished + chunk
            whole = text.rfind(b"\n") + 1
            if not re.match(STATE_START, text[whole:]):
                whole = max(whole, len(text) - _LONGEST_LINE)
            text, self._unfinished = text[:whole], text[whole : whole + LONGEST_STATE_LINE]
            start = 0
            for block in re.finditer(TRACE_LINES + rb"|(?m:^)(%s.*)\n" % STATE_START, text):
                self._keep(text[start : block.start()])
                if state := block[1]:
                    self._add(self._states, [state[:LONGEST_STATE_LINE] + b"\n"])
                else:
                    self._add(self._trace, block[0].splitlines(keepends=True))
                start = block.end()
            self._keep(text[start:])
            if len(chunk) < _CHUNK:
                return

    def text(self) -> bytes:
        pieces = self._others | self._trace.lines() | self._states.lines()
        return b"".join(pieces[place] for place in sorted(pieces)) + self._unfinished

    def _keep(self, text: bytes) -> None:
        if text:
            self._others[self._place] = text
            self._place += 1
            self.counted_size += len(text)

    def _add(self, sample: _Sample, lines: list[bytes]) -> None:
        sample.add(self._place, lines)
        self._place += len(lines)


class Watch:
    """Samples a program, and says which limit, if any, it must be stopped for."""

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
