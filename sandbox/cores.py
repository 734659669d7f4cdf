"""How many programs a machine can run at once, by its processors and its memory."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from sandbox.records import MIB

CGROUPS = Path("/sys/fs/cgroup")
MEMBERSHIP = Path("/proc/self/cgroup")

MOST_JOBS = 64
FEW_JOBS = 4  # for short work, where one more container takes longer to start than it saves
SHARE_OF_MEMORY = 0.75  # the rest is for the system, the engine and Sokol itself
BESIDE_A_PROGRAM_MIB = 192  # its runner, and its validator's slot at its usual size


@dataclass(frozen=True)
class Capacity:
    """Of the machine that runs the programs, which need not be this one."""

    cores: int
    memory: int  # in bytes

    def jobs(self, memory_mib: int, most: int = MOST_JOBS) -> int:
        """One for each core, as long as all can reach this memory limit together."""
        fitting = SHARE_OF_MEMORY * self.memory / MIB / (memory_mib + BESIDE_A_PROGRAM_MIB)
        return max(1, min(self.cores, int(fitting), most))


def own_capacity(memory: int, root: Path = CGROUPS, membership: Path = MEMBERSHIP) -> Capacity:
    """What is left of a machine with this much memory for children of this process."""
    limits = [_memory_limit(cgroup) for cgroup in _enclosing("memory", root, membership)]
    return Capacity(usable_cores(root, membership), min(filter(None, [memory, *limits])))


def linux_memory() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def usable_cores(root: Path = CGROUPS, membership: Path = MEMBERSHIP) -> int:
    """The fewest that its affinity and the quotas of its cgroups allow, as in a container."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    quotas = [_quota(cgroup) for cgroup in _enclosing("cpu", root, membership)]
    return max(1, min(filter(None, [allowed, *quotas]), default=1))


def own_cgroups(membership: Path = MEMBERSHIP) -> dict[str, PurePosixPath]:
    """This process's cgroup under each controller. Version 2 has one, named ""."""
    rows = membership.read_text(encoding="utf-8").splitlines() if membership.exists() else []
    return {
        controller: PurePosixPath(path.lstrip("/"))
        for _, controllers, path in (row.split(":", 2) for row in rows)
        for controller in controllers.split(",")
    }


def _enclosing(wanted: str, root: Path, membership: Path) -> list[Path]:
    """The cgroups whose limits of this kind bind this process."""
    return [
        root / controller / folder
        for controller, own in own_cgroups(membership).items()
        if controller in ("", wanted)
        for folder in (own, *own.parents)
    ]


def _memory_limit(cgroup: Path) -> int | None:
    for name in ("memory.max", "memory.limit_in_bytes"):
        with suppress(OSError, ValueError):  # no such file, or the limit is "max"
            return int((cgroup / name).read_bytes())
    return None


def _quota(cgroup: Path) -> int | None:
    """In whole processors; None where there is no quota."""
    for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):  # no such file, or the quota is "max"
            quota, period = map(int, b" ".join((cgroup / n).read_bytes() for n in names).split())
            if quota > 0:
                return max(1, quota // period)
    return None
