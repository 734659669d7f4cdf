"""The stream to the runner in one container."""

import socket
from contextlib import suppress
from typing import Any

import docker
from docker.errors import DockerException

from sandbox.engines.docker.connection import engine_errors
from sandbox.errors import SandboxError
from sokol_i18n import _

STDOUT = 1


class Container:
    """The attached stream of one container, which removes itself when the stream ends."""

    def __init__(self, api: docker.APIClient, id: str) -> None:
        self._api, self.id = api, id
        self._frames = bytearray()  # as received
        self._output = bytearray()
        self._errors = b""
        with engine_errors():
            try:
                streams = {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1}
                self._attached: Any = api.attach_socket(id, streams)
                self._socket = getattr(self._attached, "_sock", self._attached)
                api.start(id)
            except BaseException:
                with suppress(DockerException, OSError):
                    api.remove_container(id, v=True, force=True)
                raise

    def send(self, data: bytes) -> None:
        with engine_errors():
            self._socket.sendall(data)

    def receive(self, size: int, timeout_s: float) -> bytes:
        while len(self._output) < size:
            with engine_errors():
                self._socket.settimeout(timeout_s)
                data = self._socket.recv(1 << 18)
            if not data:
                last_words = self._errors.decode(errors="replace").strip()
                words = _(
                    "The container ended in mid-run: it was killed, or the engine stopped. "
                    "Nothing was judged. Try again; `sokol doctor` checks the engine."
                )
                raise SandboxError(f"{words} {last_words}".strip())
            self._frames += data
            self._split_frames()
        data = bytes(memoryview(self._output)[:size])
        del self._output[:size]
        return data

    def _split_frames(self) -> None:
        """The engine puts the stream's number and a length before each piece."""
        frames = self._frames
        while len(frames) >= 8 and len(frames) >= (end := 8 + int.from_bytes(frames[4:8])):
            if frames[0] == STDOUT:
                self._output += frames[8:end]
            else:
                self._errors = (self._errors + frames[8:end])[-1000:]
            del frames[:end]

    def limit_memory(self, size: int) -> None:
        with engine_errors():
            self._api.update_container(self.id, mem_limit=size, memswap_limit=size)

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # also wakes a thread that is reading
        with suppress(OSError, ValueError):
            self._attached._response.close()
        self._socket.close()
