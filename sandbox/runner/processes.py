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


def descendants(of: str = "self") -> list[str]:
    if os.getpid() == 1:
        return [name for name in os.listdir("/proc") if name.isdigit() and name != "1"]
    children = [pid for t in threads(of) for pid in read(f"{t}/children").decode().split()]
    return children + [pid for child in children for pid in descendants(child)]


def any_runnable() -> bool:
    """Whether some thread is running, or waits for nothing but a processor or the disk."""
    for pid in descendants():
        for thread in threads(pid):
            state = stat(thread)[:1]
            # One that waits for its child after vfork looks as if it waited for the disk.
            if state == [b"R"] or (state == [b"D"] and not read(f"{thread}/children")):
                return True
    return False


def queued_s() -> dict[str, float]:
    """How long each thread has waited in the kernel's run queues."""
    found = ((t, read(f"{t}/schedstat").split()) for pid in descendants() for t in threads(pid))
    return {thread: int(numbers[1]) / 1e9 for thread, numbers in found if numbers}


def kill_all() -> None:
    # From the first process, -1 reaches the whole namespace at once: no fork can outrun it.
    for pid in ["-1"] if os.getpid() == 1 else descendants():
        try:  # noqa: SIM105 (contextlib is slow to import)
            os.kill(int(pid), KILL)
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
        """Take the dead. Returns whether any process is left."""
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
