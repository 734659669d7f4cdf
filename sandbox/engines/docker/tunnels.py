"""Reaches an engine through ssh or a Windows named pipe, as if through an ordinary socket.

Each connection is one end of a real socket pair, which has time-outs and can wake a waiting reader.
Two threads copy between the other end and the ssh command or the pipe.
"""

import shlex
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol
from urllib.parse import urlsplit

CHUNK = 1 << 18


class Stream(Protocol):
    """Its errors are OSError. `close` also wakes a thread that is reading."""

    def read(self) -> bytes: ...

    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...


class Ssh:
    """Does what Docker's own client does, so the user's keys, agent and ssh config all apply."""

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        options = ["-T", "-o", "BatchMode=yes", "-o", "ConnectTimeout=30"]
        options += ["-l", parts.username] if parts.username else []
        options += ["-p", str(parts.port)] if parts.port else []
        remote = ["docker", "system", "dial-stdio"]
        if parts.path.strip("/"):
            remote[1:1] = ["--host", f"unix://{parts.path}"]
        self._process = process = subprocess.Popen(
            ["ssh", *options, "--", parts.hostname or "", shlex.join(remote)],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the checker, which then closes the stream
        )
        assert process.stdin and process.stdout and process.stderr
        self._in, self._out, self._errors = process.stdin, process.stdout, process.stderr

    def read(self) -> bytes:
        if data := self._out.read(CHUNK):
            return data
        with self._out, self._errors:
            words = self._errors.read().decode(errors="replace").strip()
        if self._process.wait() and words:
            raise ConnectionError(words)
        return b""

    def write(self, data: bytes) -> None:
        while data:
            data = data[self._in.write(data) :]

    def close(self) -> None:
        self._in.close()
        self._process.terminate()


def open_stream(url: str) -> Stream:
    if sys.platform == "win32" and url.startswith("npipe://"):
        from sandbox.engines.docker.named_pipe import NamedPipe

        return NamedPipe(url.removeprefix("npipe://"))
    return Ssh(url)


def open_tunnel(url: str, on_failure: Callable[[OSError], None]) -> socket.socket:
    stream = open_stream(url)
    near, far = socket.socketpair()
    if far.family != getattr(socket, "AF_UNIX", None):  # Windows makes the pair from TCP
        for end in (near, far):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)

    def inwards() -> None:
        try:
            _copy(stream.read, far.sendall)
        except OSError as error:
            on_failure(error)
        with suppress(OSError):
            far.shutdown(socket.SHUT_RDWR)

    def outwards() -> None:
        with suppress(OSError):
            _copy(lambda: far.recv(CHUNK), stream.write)
        reader.join(0.1)  # lets a stream that has failed say why
        stream.close()
        reader.join()
        far.close()

    reader = threading.Thread(target=inwards, name="sokol-tunnel", daemon=True)
    reader.start()
    threading.Thread(target=outwards, name="sokol-tunnel", daemon=True).start()
    return near


def _copy(read: Callable[[], bytes], write: Callable[[bytes], None]) -> None:
    while data := read():
        write(data)
