"""CPU time and memory of all of a program's processes together, since `start`."""

import os
import time

from sandbox.runner import processes


def fields(data: bytes) -> dict[bytes, int]:
    """The `name number` lines of a cgroup or /proc file."""
    rows = (line.split() for line in data.splitlines())
    return {row[0]: int(row[1]) for row in rows if len(row) > 1 and row[1].isdigit()}


class CgroupMeter:
    """One case runs at a time, so the change in the cgroup, less the runner's share, is its own."""

    def __init__(self, root: str) -> None:
        self.version = 2 if os.path.exists(f"{root}/cgroup.controllers") else 1
        names = (
            ("cpu.stat", "memory.stat", "memory.events", "memory.max")
            if self.version == 2
            else (
                "cpuacct/cpuacct.usage",
                "memory/memory.stat",
                "memory/memory.oom_control",
                "memory/memory.limit_in_bytes",
            )
        )
        self._cpu, self._memory, self._events, self._limit = (
            os.open(f"{root}/{name}", os.O_RDONLY) for name in names
        )
        self._cpu_before, self._memory_before, self._kills_before = 0.0, 0, 0

    def start(self) -> None:
        self._cpu_before += self.cpu_s()
        self._memory_before += self.memory()
        self._kills_before += self.oom_kills()

    def limit(self) -> int | None:
        text = os.pread(self._limit, 64, 0).strip()
        return None if text == b"max" or int(text) >= 1 << 62 else int(text)

    def cpu_s(self) -> float:
        own = time.process_time()  # first: it brings the cgroup's count of this process up to date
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


class ProcessMeter:
    """Where no cgroup can be had: adds the processes up from /proc."""

    version = 0

    def __init__(self) -> None:
        self._ticks: dict[tuple[str, bytes], int] = {}

    def start(self) -> None:
        self._ticks.clear()

    def limit(self) -> int | None:
        return None

    def cpu_s(self) -> float:
        # Each process's own time is remembered, since the kernel forgets one that nobody waits for.
        living = 0
        for pid in processes.descendants():
            if stat := processes.stat(f"/proc/{pid}"):
                self._ticks[pid, stat[19]] = int(stat[11]) + int(stat[12])
                living += sum(map(int, stat[11:15]))
        return max(living, sum(self._ticks.values())) / os.sysconf("SC_CLK_TCK")

    def memory(self) -> int:
        pids = processes.descendants()
        total = 0
        for pid in pids:
            # Shares are slow to count, and matter only between several processes.
            shares = fields(processes.read(f"/proc/{pid}/smaps_rollup")) if pids[1:] else {}
            if b"Pss_Anon:" in shares:
                total += shares[b"Pss_Anon:"] + shares[b"Pss_Shmem:"]
                continue
            # A first thread that has ended shows no memory, so ask the last.
            for thread in processes.threads(pid)[-1:]:
                status = fields(processes.read(f"{thread}/status"))
                total += status.get(b"RssAnon:", 0) + status.get(b"RssShmem:", 0)
        return total * 1024

    def oom_kills(self) -> int:
        return 0


Meter = CgroupMeter | ProcessMeter
