"""Reads a program's error stream as it grows, thinning its trace as runner/error_stream.py does."""

import re
from typing import BinaryIO

from sandbox.runner.wire import MOST_TRACE_BYTES, MOST_TRACE_LINES, TRACE_LINES

_CHUNK = 1 << 20
_LONGEST_LINE = 1024


class ErrorFile:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._unfinished = b""  # the last line so far
        self._others: list[tuple[int, bytes]] = []  # each with the number of trace lines before it
        self._trace: list[bytes] = []  # every `_stride`th line
        self._last = b""
        self._seen, self._stride = 0, 1
        self.counted_size = 0  # of all but the trace

    def read_on(self, limit: int) -> None:
        while self.counted_size <= limit and (chunk := self._file.read(_CHUNK)):
            text = self._unfinished + chunk
            whole = max(text.rfind(b"\n") + 1, len(text) - _LONGEST_LINE)
            text, self._unfinished = text[:whole], text[whole:]
            start = 0
            for block in re.finditer(TRACE_LINES, text):
                self._keep(text[start : block.start()])
                self._sample(block[0].splitlines(keepends=True))
                start = block.end()
            self._keep(text[start:])
            if len(chunk) < _CHUNK:
                return

    def text(self) -> bytes:
        trace = {i * self._stride: line for i, line in enumerate(self._trace)}
        trace[self._seen - 1] = self._last
        pieces = sorted([*self._others, *trace.items()], key=lambda piece: piece[0])
        return b"".join(piece[1] for piece in pieces) + self._unfinished

    def _keep(self, text: bytes) -> None:
        if text:
            self._others.append((self._seen, text))
            self.counted_size += len(text)

    def _sample(self, lines: list[bytes]) -> None:
        self._trace += lines[-self._seen % self._stride :: self._stride]
        self._seen, self._last = self._seen + len(lines), lines[-1]
        while len(self._trace) > MOST_TRACE_LINES or sum(map(len, self._trace)) > MOST_TRACE_BYTES:
            self._trace, self._stride = self._trace[::2], 2 * self._stride
