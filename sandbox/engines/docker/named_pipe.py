"""One connection to the named pipe of Docker Desktop or a Podman machine, on Windows."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pywintypes
import win32pipe
import winerror
from docker.transport.npipesocket import MAXIMUM_RETRY_COUNT, NpipeSocket

assert sys.platform == "win32"  # tells mypy to check the rest only there

PATIENCE_MS = 30_000
_ENDED = (winerror.ERROR_BROKEN_PIPE, winerror.ERROR_OPERATION_ABORTED)


@contextmanager
def _as_os_errors() -> Iterator[None]:
    try:
        yield
    except pywintypes.error as error:
        raise OSError(None, error.strerror, None, error.winerror) from None
    except RuntimeError as error:  # the SDK's word for a pipe that has been closed
        raise BrokenPipeError from error


class NamedPipe:
    def __init__(self, path: str) -> None:
        self._pipe, self._buffer = NpipeSocket(), bytearray(1 << 18)
        self._pipe.settimeout(None)
        with _as_os_errors():
            while not self._connect(path):
                win32pipe.WaitNamedPipe(path.replace("/", "\\"), PATIENCE_MS)

    def _connect(self, path: str) -> bool:
        """The engine takes one client at a time. The SDK would sleep a second before each try."""
        try:
            self._pipe.connect(path, retry_count=MAXIMUM_RETRY_COUNT)
        except pywintypes.error as error:
            if error.winerror != winerror.ERROR_PIPE_BUSY:
                raise
            return False
        return True

    def read(self) -> bytes:
        try:
            with _as_os_errors():
                size = self._pipe.recv_into(self._buffer)
        except OSError as error:
            if error.winerror not in _ENDED:
                raise
            return b""
        return bytes(self._buffer[:size])

    def write(self, data: bytes) -> None:
        with _as_os_errors():
            self._pipe.sendall(data)

    def close(self) -> None:
        self._pipe.close()
