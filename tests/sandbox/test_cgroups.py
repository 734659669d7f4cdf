"""cgroup v2, which a machine on v1 cannot run, from files laid out as the kernel's are.

Names, units and formats follow Documentation/admin-guide/cgroup-v2.rst in the kernel's source.
"""

import subprocess
import time

import pytest

from sandbox.engines import cgroups
from sandbox.engines.runner_slot import PIDS, cgroup_memory
from sandbox.records import MIB
from sandbox.runner.meters import CgroupMeter

MANAGER = "user.slice/user-1000.slice/user@1000.service"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def v2(cpu_s=0, anon=0, shmem=0, cache=0, oom=0, kills=0, memory="max", pids="max"):
    usec = int((cpu_s + time.process_time()) * 1e6)  # the meter's own process is in the cgroup
    return {
        "cgroup.controllers": "cpuset cpu io memory pids\n",
        "cpu.stat": f"usage_usec {usec}\nuser_usec {usec}\nsystem_usec 0\nnr_periods 0\n",
        # Keys may come in any order, and several hold another key's name.
        "memory.stat": f"anon {anon}\nfile {cache + shmem}\nkernel_stack 16384\nshmem_thp 7\n"
        f"shmem {shmem}\nfile_mapped 0\nanon_thp 7\ninactive_anon 7\nactive_anon 7\n",
        "memory.events": f"low 0\nhigh 0\nmax 9\noom {oom}\noom_kill {kills}\noom_group_kill 0\n",
        "memory.max": f"{memory}\n",
        "pids.max": f"{pids}\n",
    }


def test_v2_gives_a_case_the_change_since_its_start(tmp_path):
    write(tmp_path, v2(cpu_s=70, anon=9 * MIB, shmem=MIB, oom=2, kills=2))
    meter = CgroupMeter(str(tmp_path))
    meter.start()
    assert (meter.version, meter.memory(), meter.oom_kills()) == (2, 0, 0)
    write(tmp_path, v2(100, anon=39 * MIB, shmem=3 * MIB, cache=500 * MIB, oom=3, kills=3))
    assert meter.cpu_s() == pytest.approx(30, abs=0.5)
    assert (meter.memory(), meter.oom_kills(), meter.reached_limit()) == (32 * MIB, 1, True)
    meter.start()
    assert (meter.memory(), meter.oom_kills()) == (0, 0)


def test_v2_tells_a_kill_for_the_machines_lack_of_memory(tmp_path):
    write(tmp_path, v2(oom=0, kills=1))
    assert not CgroupMeter(str(tmp_path)).reached_limit()


@pytest.mark.parametrize(
    ("memory", "pids", "limits"), [("max", "max", (0, 0)), (1 << 31, 130, (1 << 31, 130))]
)
def test_v2_limits(tmp_path, memory, pids, limits):
    write(tmp_path, v2(memory=memory, pids=pids))
    assert CgroupMeter(str(tmp_path)).limits() == limits


def found(root, own, passing_on):
    write(root, {"self": f"0::/{own}\n"})
    for folder, controllers in passing_on.items():
        write(root / folder, {"cgroup.procs": "", "cgroup.subtree_control": controllers})
    return list(cgroups.sources(1000, root, root / "self"))


def test_a_runner_goes_in_the_nearest_cgroup_that_passes_both_controllers_on(tmp_path):
    passing_on = {"": "cpu memory pids", "a": "memory pids", "a/b": "pids", "a/b/own": ""}
    (source,) = found(tmp_path, "a/b/own", passing_on)
    write(tmp_path, {"a/b/memory.swap.max": "max"})
    subprocess.run(["sh", "-c", source.new("runner").enter], check=True)
    made = {path.name: int(path.read_bytes()) for path in (tmp_path / "a/runner").iterdir()}
    limits = {"memory.max": cgroup_memory(), "memory.swap.max": 0, "pids.max": PIDS}
    assert made == {**limits, "cgroup.procs": 0}


def test_a_container_with_one_flat_cgroup_has_none_to_give(tmp_path):
    assert found(tmp_path, "", {"": ""}) == []


def test_a_login_without_a_folder_of_its_own_asks_the_users_systemd(tmp_path, monkeypatch):
    write(tmp_path, {"bin/systemd-run": "", f"{MANAGER}/cgroup.procs": ""})
    (tmp_path / "bin/systemd-run").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    (source,) = found(tmp_path, "user.slice/user-1000.slice/session-3.scope", {})
    cgroup = source.new("runner")
    assert cgroup.memory_limit == tmp_path / MANAGER / "app.slice/runner.scope/memory.max"
    assert {"--unit=runner", f"--property=MemoryMax={cgroup_memory()}"} < set(cgroup.launcher)
