"""How many processors this process can really use."""

import os
from contextlib import suppress
from pathlib import Path, PurePosixPath

CGROUPS = Path("/sys/fs/cgroup")
MEMBERSHIP = Path("/proc/self/cgroup")


def usable_cores(root: Path = CGROUPS, membership: Path = MEMBERSHIP) -> int:
    """The fewest that its affinity and the quotas of its cgroups allow, as in a container."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    quotas = [
        _quota(root / controller / folder)
        for controller, own in own_cgroups(membership).items()
        if controller in ("", "cpu")
        for folder in (own, *own.parents)
    ]
    return max(1, min(filter(None, [allowed, *quotas]), default=1))


def own_cgroups(membership: Path = MEMBERSHIP) -> dict[str, PurePosixPath]:
    """This process's cgroup under each controller. Version 2 has one, named ""."""
    rows = membership.read_text(encoding="utf-8").splitlines() if membership.exists() else []
    return {
        controller: PurePosixPath(path.lstrip("/"))
        for _, controllers, path in (row.split(":", 2) for row in rows)
        for controller in controllers.split(",")
    }


def _quota(cgroup: Path) -> int | None:
    """In whole processors; None where there is no quota."""
    for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):  # no such file, or the quota is "max"
            quota, period = map(int, b" ".join((cgroup / n).read_bytes() for n in names).split())
            if quota > 0:
                return max(1, quota // period)
    return None
