import os

import pytest

from sandbox.cores import own_capacity, usable_cores


@pytest.mark.parametrize(
    ("membership", "files", "cores"),
    [
        ("0::/a/b", {"a/b/cpu.max": "max 100000"}, 16),
        ("0::/a/b", {"a/b/cpu.max": "max 100000", "a/cpu.max": "350000 100000"}, 3),
        ("0::/", {"cpu.max": "50000 100000"}, 1),
        ("0::/", {"cpu.max": "6400000 100000"}, 16),
        # Inside a container, the container's own cgroup is at the top.
        ("3:cpu,cpuacct:/x", {"cpu/cpu.cfs_quota_us": "200", "cpu/cpu.cfs_period_us": "100"}, 2),
        ("3:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100"}, 16),
    ],
)
def test_a_quota_lowers_the_cores(membership, files, cores, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(16), raising=False)
    for name, text in {**files, "membership": membership}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n", encoding="utf-8")
    assert usable_cores(tmp_path, tmp_path / "membership") == cores


@pytest.mark.parametrize(
    ("machine_gib", "cgroup", "limit_mib", "jobs"),
    [
        (16, "max", 512, 16),
        (16, "max", 2048, 5),
        (16, str(4 << 30), 512, 4),
        (2, "max", 512, 2),
        (1, "max", 2048, 1),
    ],
)
def test_sixteen_cores_run_all_that_memory_allows(
    machine_gib, cgroup, limit_mib, jobs, tmp_path, monkeypatch
):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(16), raising=False)
    (tmp_path / "membership").write_text("0::/a\n", encoding="utf-8")
    (tmp_path / "memory.max").write_text(cgroup + "\n", encoding="utf-8")
    capacity = own_capacity(machine_gib << 30, tmp_path, tmp_path / "membership")
    assert capacity.jobs(limit_mib) == jobs
