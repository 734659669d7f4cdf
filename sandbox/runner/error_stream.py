"""Keeps a program's error stream, with a flood of trace lines thinned to an even sample.

A search may print a line such as `trace step=7 cost=410` at every step. The first and the last
are kept, and evenly spaced ones between; likewise of the lines that end with a state. All other
lines are kept whole, and only they count against the output limit. The text stays in a file, where
thinning moves it about, so that none of it enters the memory that later programs are forked from.
"""

import fcntl
import os

from sandbox.runner.wire import (
    LONGEST_STATE_LINE,
    MOST_TRACE_BYTES,
    MOST_TRACE_LINES,
    STATE_START,
    TRACE_LINES,
    too_many_states,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mmap import mmap

PIPE_SIZE, THIN_EVERY = 1 << 20, 256 << 10


class ErrorStream:
    def __init__(self, file: int) -> None:
        self.file = file
        self.pipe, self.program_end = os.pipe()
        os.fchmod(self.program_end, 0o666)  # for /dev/stderr
        self.size = 0
        self._thinned = 0  # the file is thinned up to here
        self._seen = 0  # bytes of trace lines, with the dropped ones
        self._kept_lines = self._kept_bytes = 0
        self._stride = self._skip = 0  # bytes of trace between kept lines, and until the next
        self._states: list[int] = []  # the numbers of the whole state lines that are in the file
        self._state_stride, self._state_bytes = 1, 0

    @property
    def counted_size(self) -> int:
        return self.size - self._kept_bytes - self._state_bytes

    def drain(self, limit: int) -> int:
        """Take what the program has written. Returns how much that was."""
        try:
            moved = os.splice(
                self.pipe, self.file, PIPE_SIZE, None, self.size, os.SPLICE_F_NONBLOCK
            )
        except BlockingIOError:
            moved = 0
        if moved and not self.size:
            try:  # noqa: SIM105 (contextlib is slow to import)
                fcntl.fcntl(self.pipe, fcntl.F_SETPIPE_SZ, PIPE_SIZE)
            except OSError:  # the user's quota is used up, which only slows a flood down
                pass
        self.size += moved
        unthinned = self.size - self._thinned
        if unthinned > THIN_EVERY or (unthinned and self.counted_size > limit):
            self._thin()
        return moved

    def finish(self, limit: int) -> None:
        """Take the rest, once the program is gone."""
        while self.drain(limit):
            pass
        if self._stride or self._states:  # the end should be no denser than what came before
            self._thin()
        os.close(self.pipe)
        os.close(self.program_end)

    def _thin(self) -> None:
        import mmap

        with mmap.mmap(self.file, self.size) as text:
            self._sample_states(text)
            self._seen += self._sample(text)
            while self._kept_lines > MOST_TRACE_LINES or self._kept_bytes > MOST_TRACE_BYTES:
                self._stride = 2 * self._kept_bytes // self._kept_lines
                self._thinned = self._skip = self._kept_lines = self._kept_bytes = 0
                self._sample(text)
                self._stride = self._seen // self._kept_lines
        os.ftruncate(self.file, self.size)

    def _sample_states(self, text: "mmap") -> None:
        """Keep every `_state_stride`th state and the latest, each cut to the longest allowed."""
        spans = self._state_spans(text)
        first_new = self._states[-1] + 1 if self._states else 0
        numbers = [*self._states, *range(first_new, first_new + len(spans) - len(self._states))]
        sizes = {
            number: min(stop - start, LONGEST_STATE_LINE)
            for number, (start, stop) in zip(numbers, spans, strict=True)
        }
        while too_many_states([sizes[n] for n in numbers if n % self._state_stride == 0]):
            self._state_stride *= 2
        whole = numbers[:-1] if spans and spans[-1][1] == self.size else numbers
        kept = {n for n in numbers if n % self._state_stride == 0} | {*whole[-1:], *numbers[-1:]}
        self._states = [number for number in whole if number in kept]
        self._state_bytes = sum(sizes[n] for n in kept) + len(self._states)  # with line breaks
        gaps = [
            (start + sizes[number], stop) if number in kept else (start, stop + 1)
            for number, (start, stop) in zip(numbers, spans, strict=True)
        ]
        self._cut(text, [(start, stop) for start, stop in gaps if start < stop])

    def _state_spans(self, text: "mmap") -> list[tuple[int, int]]:
        """Without their line breaks. The last may still be being written."""
        import re

        is_state, spans, stop = re.compile(STATE_START).match, [], 0
        while (found := text.find(b"state=", stop, self.size)) >= 0:
            start, stop = text.rfind(b"\n", 0, found) + 1, text.find(b"\n", found, self.size)
            stop = self.size if stop < 0 else stop
            if is_state(text, start, stop):
                spans.append((start, stop))
        return spans

    def _cut(self, text: "mmap", gaps: list[tuple[int, int]]) -> None:
        removed, ends = 0, [start for start, _stop in gaps[1:]] + [self.size]
        for (start, stop), end in zip(gaps, ends, strict=False):
            text.move(start - removed, stop, end - stop)
            removed += stop - start
        self._thinned -= sum(stop - start for start, stop in gaps if stop <= self._thinned)
        self.size -= removed

    def _sample(self, text: "mmap") -> int:
        """Thin the new whole lines. Returns the size of the trace lines that were among them."""
        import re

        find = re.compile(TRACE_LINES).search
        end = max(self._thinned, text.rfind(b"\n", self._thinned, self.size) + 1)
        read = written = self._thinned
        seen = 0

        def keep(start: int, stop: int) -> None:
            nonlocal written
            text.move(written, start, stop - start)
            written += stop - start

        def keep_trace_line(start: int) -> None:
            stop = text.find(b"\n", start) + 1
            self._kept_lines += 1
            self._kept_bytes += stop - start
            keep(start, stop)

        block = find(text, read, end)
        while block:
            start, stop = block.span()
            block, seen = find(text, stop, end), seen + stop - start
            last = max(start, text.rfind(b"\n", start, stop - 1) + 1)
            keep(read, start)
            due, line = start + self._skip, -1
            while due <= last:
                line = start if due <= start else text.find(b"\n", due - 1) + 1
                start = text.find(b"\n", line) + 1
                due = max(start, due + self._stride)
                keep_trace_line(line)
            if not block and line != last:
                keep_trace_line(last)
            read, self._skip = stop, max(0, due - stop)
        keep(read, self.size)
        self._thinned, self.size = written - (self.size - end), written
        return seen
