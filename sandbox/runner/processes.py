"""The program's processes, as /proc shows them. Any of them can vanish between two reads."""

import os

KILL, WAIT_ALL = 9, 0x40000000


def read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return b""


def threads(pid: str) -> list[str]:
    try:
        return [f"/proc/{pid}/task/{tid}" for tid in os.listdir(f"/proc/{pid}/task")]
    except OSError:
        return []


def stat(folder: str) -> list[bytes]:
    """The fields of `stat` from the state on; the name before them can hold anything."""
    return read(f"{folder}/stat").rpartition(b")")[2].split()


def descendants() -> list[str]:
    """The runner is the first process of its namespace, so these are all the others."""
    return [name for name in os.listdir("/proc") if name.isdigit() and name != "1"]


def any_runnable() -> bool:
    """Whether some thread is running, or waits for nothing but a processor or the disk."""
    for pid in descendants():
        for thread in threads(pid):
            state = stat(thread)[:1]
            # State D is a wait for the disk, but also a parent's wait after vfork.
            if state == [b"R"] or (state == [b"D"] and not read(f"{thread}/children")):
                return True
    return False


def queued_s() -> dict[str, float]:
    """How long each thread has waited in the kernel's run queues."""
    found = ((t, read(f"{t}/schedstat").split()) for pid in descendants() for t in threads(pid))
    return {thread: int(numbers[1]) / 1e9 for thread, numbers in found if numbers}


def kill_all() -> None:
    # From the first process, -1 reaches the whole namespace at once: no fork can outrun it.
    try:  # noqa: SIM105 (contextlib is slow to import)
        os.kill(-1, KILL)
    except ProcessLookupError:
        pass


class Reaper:
    """Waits for the program and its orphans, and adds up what they used."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self.status = 0
        self.cpu_s = 0.0
        self.peak = self.page_faults = 0

    def reap(self, flags: int = os.WNOHANG) -> bool:
        """Collect the processes that have ended. Returns whether any process is left."""
        while True:
            try:
                pid, status, usage = os.wait4(-1, flags | WAIT_ALL)
            except ChildProcessError:
                return False
            if not pid:
                return True
            if pid == self.pid:
                self.status, self.pid = os.waitstatus_to_exitcode(status), 0
            self.cpu_s += usage.ru_utime + usage.ru_stime
            self.peak = max(self.peak, usage.ru_maxrss * 1024)
            self.page_faults += usage.ru_minflt
            flags = os.WNOHANG

    def finish(self) -> None:
        left = self.reap()
        while left:
            kill_all()
            left = self.reap(0)
