"""CPU time and memory of all of a program's processes together, since `start`."""

import os
import resource
from time import process_time

from sandbox.runner import files, processes, wire

CGROUP_FILES = {
    1: (
        "cpuacct/cpuacct.usage",
        "memory/memory.stat",
        "memory/memory.oom_control",
        "memory/memory.limit_in_bytes",
        "pids/pids.max",
    ),
    2: ("cpu.stat", "memory.stat", "memory.events", "memory.max", "pids.max"),
}


def fields(data: bytes) -> dict[bytes, int]:
    """The `name number` lines of a cgroup or /proc file."""
    rows = (line.split() for line in data.splitlines())
    return {row[0]: int(row[1]) for row in rows if len(row) > 1 and row[1].isdigit()}


class CgroupMeter:
    """One program runs at a time, so it used what the cgroup used, less the runner's share."""

    def __init__(self, root: str) -> None:
        self.version = 2 if os.path.exists(f"{root}/cgroup.controllers") else 1
        self._root = root
        self._cpu, self._memory, self._events, self._limit, self._pids = (
            os.open(f"{root}/{name}", os.O_RDONLY) for name in CGROUP_FILES[self.version]
        )
        self._cpu_before, self._memory_before, self._kills_before = 0.0, 0, 0

    def start(self) -> None:
        self._cpu_before += self.cpu_s()
        self._memory_before += self.memory()
        self._kills_before += self.oom_kills()

    def limits(self) -> tuple[int, ...]:
        """On memory and on processes; 0 for none."""
        texts = (os.pread(fd, 64, 0).strip() for fd in (self._limit, self._pids))
        return tuple(0 if text == b"max" or int(text) >= 1 << 62 else int(text) for text in texts)

    def cpu_s(self) -> float:
        own = process_time()  # first: it brings the cgroup's count of this process up to date
        data = os.pread(self._cpu, 4096, 0)
        total = fields(data)[b"usage_usec"] / 1e6 if self.version == 2 else int(data) / 1e9
        return total - own - self._cpu_before

    def memory(self) -> int:
        """Anonymous and shared memory. The page cache is not the program's."""
        data = b"\n" + os.pread(self._memory, 8192, 0)
        keys = (b"\nanon " if self.version == 2 else b"\nrss ", b"\nshmem ")
        # Not `fields`: this runs for every case, and the file is long.
        total = sum(int(data.partition(key)[2].partition(b"\n")[0]) for key in keys)
        return total - self._memory_before

    def oom_kills(self) -> int:
        return fields(os.pread(self._events, 4096, 0))[b"oom_kill"] - self._kills_before

    def reached_limit(self) -> bool:
        """Kills are counted also when it is the whole machine that has no memory left."""
        if self.version == 2:
            return fields(os.pread(self._events, 4096, 0))[b"oom"] > 0
        most = int(processes.read(f"{self._root}/memory/memory.max_usage_in_bytes"))
        return most > 0.95 * self.limits()[0]


class ProcessMeter:
    """Where no cgroup can be had: adds the processes up from /proc."""

    version = 0

    def __init__(self, tmp: str) -> None:
        self._tmp = tmp  # its files are in memory
        self._cpu_before, self._files_before = 0.0, 0

    def start(self) -> None:
        self._cpu_before += self.cpu_s()
        self._files_before += self._files()

    def limits(self) -> tuple[int, ...]:
        return 0, 0

    def cpu_s(self) -> float:
        # A process's time passes to whoever waits for it: its parent, or in the end the runner.
        stats = (processes.stat(f"/proc/{pid}") for pid in processes.descendants())
        living = sum(int(ticks) for stat in stats for ticks in stat[11:15])
        ended = resource.getrusage(resource.RUSAGE_CHILDREN)
        return living / os.sysconf("SC_CLK_TCK") + sum(ended[:2]) - self._cpu_before

    def _files(self) -> int:
        return files.used_bytes(self._tmp) - self._files_before

    def memory(self) -> int:
        pids = processes.descendants()
        total = 0
        for pid in pids:
            # Counting shared pages only once is slow, and needed only for several processes.
            shares = fields(processes.read(f"/proc/{pid}/smaps_rollup")) if pids[1:] else {}
            if b"Pss_Anon:" in shares:
                total += shares[b"Pss_Anon:"] + shares[b"Pss_Shmem:"]
                continue
            # If the main thread has ended, its status shows no memory, so read the last thread's.
            for thread in processes.threads(pid)[-1:]:
                status = fields(processes.read(f"{thread}/status"))
                total += status.get(b"RssAnon:", 0) + status.get(b"RssShmem:", 0)
        return total * 1024 + self._files()

    def oom_kills(self) -> int:
        return 0

    def reached_limit(self) -> bool:
        return False


Meter = CgroupMeter | ProcessMeter


def choose(config: wire.Config) -> Meter:
    if config.cgroup:
        try:
            return CgroupMeter(config.cgroup)
        except FileNotFoundError:
            pass  # the host sees that there are no limits, and says what to do
    return ProcessMeter(config.scratch[0])
