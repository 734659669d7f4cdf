"""The little that psutil does not make the same on Windows and elsewhere."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil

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


def processor_times(process: psutil.Process) -> dict[object, float]:
    """Parts that add up to the process's own time, each under a key that stays the same."""
    if _UNDER_WINE:  # asked for another process's time, it gives our own; a thread's is right
        return {(process, t.id): t.user_time + t.system_time for t in process.threads()}
    return {process: sum(process.cpu_times()[:2])}
