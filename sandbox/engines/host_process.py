"""The pipes to a runner on this machine."""

import select
import socket
import subprocess
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress

from sandbox.engines.cgroups import Cgroup
from sandbox.errors import SandboxError
from sokol_i18n import _

# Room for a deep stack is laid out when the runner starts, and its forks inherit it.
_SHELL = 'ulimit -s "$(ulimit -H -s)"; ({enter} && exec "$@"); {{ {leave}; }} 2>/dev/null'


class Process:
    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        link: socket.socket | None,
        cgroup: Cgroup | None = None,
    ) -> None:
        self._cgroup = cgroup
        enter, leave = (cgroup.enter, cgroup.leave) if cgroup else ("", "")
        script = _SHELL.format(enter=enter or ":", leave=leave or ":")
        try:
            self._process = process = subprocess.Popen(
                ["/bin/sh", "-c", script, "sokol", *(cgroup.launcher if cgroup else ()), *command],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd="/",
                env=environment,
                pass_fds=[link.fileno()] if link else [],
                start_new_session=True,  # Ctrl-C is for the checker, which then closes the stream
            )
        finally:
            if link:
                link.close()
        assert process.stdin and process.stdout and process.stderr
        self._in, self._out, self._errors = process.stdin, process.stdout, process.stderr

    def send(self, data: bytes) -> None:
        rest = memoryview(data)
        try:
            while rest:
                rest = rest[self._in.write(rest) :]
        except (OSError, ValueError) as error:
            raise self._gone() from error

    def receive(self, size: int, timeout_s: float) -> bytes:
        data = bytearray()
        with suppress(OSError, ValueError):
            poll = select.poll()
            poll.register(self._out, select.POLLIN)
            while len(data) < size:
                if not poll.poll(timeout_s * 1000):
                    raise SandboxError(_("The sandbox stopped answering. Nothing was judged."))
                if not (chunk := self._out.read(size - len(data))):
                    break
                data += chunk
        if len(data) < size:
            raise self._gone()
        return bytes(data)

    def _gone(self) -> SandboxError:
        last_words = ""
        with suppress(OSError, ValueError):
            last_words = self._errors.read()[-1000:].decode(errors="replace").strip()
        return SandboxError(
            _(
                "The sandbox ended ({cause}), so nothing was judged. `sokol doctor` checks it."
            ).format(cause=last_words or _("it was killed"))
        )

    def limit_memory(self, size: int) -> None:
        """Without a cgroup, only the runner's sampling limits memory."""
        if self._cgroup:
            try:
                self._cgroup.memory_limit.write_text(str(size), encoding="utf-8")
            except OSError as error:
                words = _("The memory limit could not be set: {cause}")
                raise SandboxError(words.format(cause=error)) from error

    def close(self) -> None:
        self._in.close()
        threading.Thread(target=self._reap, name="sokol-reap").start()

    def _reap(self) -> None:
        with suppress(OSError, ValueError):
            self._out.read()
        self._process.wait()
        self._out.close()
        self._errors.close()
