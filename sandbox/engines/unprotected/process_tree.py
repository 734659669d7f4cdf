"""A program with all the processes that it starts: what they use, and how to end them."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

import psutil

from sandbox.engines.unprotected.janitor import MARK

# The little that psutil does not make the same on Windows and elsewhere.
if sys.platform == "win32":
    import ctypes

    import pywintypes
    import win32job

    # As `start_new_session` does elsewhere, these keep Ctrl-C for the checker.
    OWN_GROUP, WITHOUT_CONSOLE = subprocess.CREATE_NEW_PROCESS_GROUP, subprocess.CREATE_NO_WINDOW
    # Verdicts name a crash by Linux's signal for it.
    _CRASHES = {0xC0000005: -11, 0xC00000FD: -11, 0xC0000094: -8, 0xC000001D: -4, 0xC0000409: -6}
    _UNDER_WINE = hasattr(ctypes.windll.ntdll, "wine_get_version")

    class Group:
        """A new process and those that it starts, which the system can kill all at once."""

        def __init__(self, first: subprocess.Popen[bytes]) -> None:
            self._job = win32job.CreateJobObject(None, "")
            with suppress(pywintypes.error):  # it has ended already
                win32job.AssignProcessToJobObject(self._job, vars(first)["_handle"])

        def kill(self) -> None:
            win32job.TerminateJobObject(self._job, 1)

    def wait(process: subprocess.Popen[bytes]) -> tuple[int, float]:
        code = process.wait()
        return _CRASHES.get(code, code), 0.0

else:
    OWN_GROUP = WITHOUT_CONSOLE = 0
    _CRASHES = {-signal.SIGBUS: -7}
    _UNDER_WINE = False

    class Group:
        def __init__(self, first: subprocess.Popen[bytes]) -> None:
            self._id = first.pid

        def kill(self) -> None:
            with suppress(OSError):
                os.killpg(self._id, signal.SIGKILL)

    def wait(process: subprocess.Popen[bytes]) -> tuple[int, float]:
        """Its status, and its exact processor time with that of children too brief to sample."""
        _, status, usage = os.wait4(process.pid, 0)
        code = process.returncode = os.waitstatus_to_exitcode(status)
        return _CRASHES.get(code, code), usage.ru_utime + usage.ru_stime


# For an Intel build of Python on Apple silicon, psutil before 8 takes ticks of 24 MHz for
# nanoseconds. Its reading of our own time gives that away.
_MISREADS = psutil.MACOS and time.process_time() > 10 * sum(psutil.Process().cpu_times()[:2])
_TIME_SCALE = 1000 / 24 if _MISREADS else 1


def processor_times(process: psutil.Process) -> dict[object, float]:
    """Parts that add up to the process's own time, each under a key that stays the same."""
    if _UNDER_WINE:  # asked for another process's time, it gives our own; a thread's is right
        return {(process, t.id): t.user_time + t.system_time for t in process.threads()}
    return {process: _TIME_SCALE * sum(process.cpu_times()[:2])}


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
            creationflags=OWN_GROUP,
        )
        self._group = Group(self._first)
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
                    for key, cpu_s in processor_times(process).items():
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
        self.status, self._waited_cpu_s = wait(self._first)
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
