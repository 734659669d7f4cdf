"""A program with all the processes that it starts: what they use, and how to end them."""

import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress

import psutil

from sandbox.engines.unprotected import systems
from sandbox.engines.unprotected.janitor import MARK


class ProcessTree:
    """A process belongs to it if its parent does, or if it has inherited the program's mark."""

    def __init__(
        self, command: Sequence[str], cwd: str, env: Mapping[str, str], streams: Sequence[int]
    ) -> None:
        self.ended = threading.Event()  # the first process, whatever its children do
        self.status = 0
        self._mark = env[MARK]
        self._known = set(psutil.pids())
        self._first = subprocess.Popen(
            command,
            cwd=cwd,
            env=env,
            stdin=streams[0],
            stdout=streams[1],
            stderr=streams[2],
            start_new_session=True,
            creationflags=systems.OWN_GROUP,
        )
        self._group = systems.Group(self._first)
        self._living: dict[int, psutil.Process] = {}
        self._cpu_s: dict[object, float] = {}  # as last seen, of the ended ones too
        self._waited_cpu_s = 0.0
        self.peak = 0  # bytes, of all its processes together
        with suppress(psutil.Error):
            self._living[self._first.pid] = psutil.Process(self._first.pid)
        threading.Thread(target=self._wait, name="sokol-wait", daemon=True).start()

    @property
    def cpu_s(self) -> float:
        return max(sum(self._cpu_s.values()), self._waited_cpu_s)

    def allow_stack(self, size: int) -> None:
        """Only Linux can let the stack of a running process grow."""
        if sys.platform == "linux":
            with suppress(psutil.Error, KeyError):
                process = self._living[self._first.pid]
                hard = process.rlimit(psutil.RLIMIT_STACK)[1]
                process.rlimit(psutil.RLIMIT_STACK, (size if hard < 0 else min(size, hard), hard))

    def measure(self) -> bool:
        """Take a sample. Returns whether some process worked since the last, or waits its turn."""
        self._find_new()
        before, memory, runnable = self.cpu_s, 0, False
        for pid, process in list(self._living.items()):
            try:
                with process.oneshot():
                    for key, cpu_s in systems.processor_times(process).items():
                        # One that has just ended may read as zero.
                        self._cpu_s[key] = max(cpu_s, self._cpu_s.get(key, 0.0))
                    memory += self._memory(process)
                    # Elsewhere a sleeping process is also said to be running.
                    runnable |= psutil.LINUX and process.status() == psutil.STATUS_RUNNING
            except psutil.NoSuchProcess:
                del self._living[pid]
            except (psutil.AccessDenied, OSError):
                pass  # Windows and macOS say this of a process that is ending
        self.peak = max(self.peak, memory)
        return runnable or self.cpu_s > before

    def _memory(self, process: psutil.Process) -> int:
        memory = process.memory_info()
        if len(self._living) == 1:
            return int(getattr(memory, "peak_wset", memory.rss))  # Windows keeps the peak
        # Forked processes share pages. Only Linux tells each one's share, and slowly.
        return int(process.memory_full_info().pss if sys.platform == "linux" else memory.rss)

    def _find_new(self) -> None:
        now = set(psutil.pids())
        for pid in sorted(now - self._known - self._living.keys()):
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                parent = self._living.get(process.ppid())
                if (parent and parent.is_running()) or process.environ().get(MARK) == self._mark:
                    self._living[pid] = process
        self._known = now

    def _wait(self) -> None:
        self.status, self._waited_cpu_s = systems.wait(self._first)
        self.ended.set()

    def end(self) -> None:
        """Kill whatever is left, and what it starts meanwhile."""
        self._group.kill()
        killed = set[psutil.Process]()
        self._find_new()
        while left := set(self._living.values()) - killed:
            for process in left:
                with suppress(psutil.Error):
                    process.kill()
            killed |= left
            self._find_new()
        self.ended.wait()
        if sys.platform == "win32":  # their files cannot be removed until they are gone
            psutil.wait_procs(killed, timeout=5)
