"""The pipes between a program and its interactive validator.

The rules are those of runner/link.py. The checker keeps ends of its own, so that neither side
meets a broken pipe, and so that the validator sees the end of its input only when it is waiting
for more. Whether it needed that end of input tells which side failed first.
"""

import os
import threading
import time

ACCEPTING_STATUS = 42


class Exchange:
    def __init__(self) -> None:
        self._to_program, validator_output = os.pipe()
        self._to_validator, self._holds_input_open = os.pipe()
        self._validator_ends = os.dup(self._to_validator), validator_output
        self._program_ends = os.dup(self._to_program), os.dup(self._holds_input_open)
        self._lock = threading.Lock()
        self._input_is_open = True
        self.worked_at = time.monotonic()  # when either side last did
        self.program_ended = self.rejected = self.outwaited_program = False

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
        self.outwaited_program = True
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
