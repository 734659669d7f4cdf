"""A program can leave, change and exceed nothing; and with the guard taken away, it can.

The attempts are bounded, and stay inside their own sandbox.
"""

import os
from contextlib import ExitStack

import pytest

from sandbox.engines import runner_slot
from sandbox.errors import SandboxError
from sandbox.pool import Sandbox
from sandbox.records import Run, RunLimits
from tests.sandbox.corpus import problem_of


def two_cases():
    return problem_of(b"first", b"second")


def leaving(action, seen):
    return f"if input() == 'first':\n    {action}\nelse:\n    print({seen})"


def test_cannot_leave_a_file(rig):
    places = "['/tmp/note', '/dev/shm/note']"
    attempt = leaving(f"[open(p, 'w') for p in {places}]", f"any(map(os.path.exists, {places}))")
    assert not rig.gets_through(attempt, two_cases())
    rig.edit("files", "    empty(folder)\n", "")
    assert rig.gets_through(attempt, two_cases())


def test_cannot_write_anywhere_else(rig):
    attempt = """
mounts = [line.split()[4] for line in open("/proc/self/mountinfo")]
folders = {*mounts, "/box/work", "/box/case", "/etc", "/var/tmp", "/run"} - {"/tmp", "/dev/shm"}
print(any(works(os.open, f"{at}/note", os.O_CREAT) for at in folders if not at.startswith("/usr")))
"""
    assert not rig.gets_through(attempt)
    rig.edit("confine", 'os.mkdir("work", 0o755)', 'os.mkdir("work", 0o777)')
    rig.edit("confine", " | MS_RDONLY)", ")")
    assert rig.gets_through(attempt)


def test_cannot_leave_a_process(rig):
    attempt = leaving(
        "os.posix_spawn('/bin/sleep', ['sleep', '30'], {}, setsid=True)",
        "sum(map(str.isdigit, os.listdir('/proc'))) > 2",
    )
    assert not rig.gets_through(attempt, two_cases())
    rig.edit("processes", "while left:", "while False:")
    assert rig.gets_through(attempt, two_cases())


def test_cannot_leave_shared_memory(rig):
    attempt = "import ctypes\nshmget = ctypes.CDLL(None).shmget\n" + leaving(
        "shmget(42, 4096, 0o1666)", "shmget(42, 4096, 0) >= 0"
    )
    assert not rig.gets_through(attempt, two_cases())
    rig.edit("seccomp", '"shmget", ', "")
    assert rig.gets_through(attempt, two_cases())


def test_cannot_open_the_runners_memory_or_its_stream(rig):
    attempt = "print(any(works(os.open, f'/proc/1/{p}', os.O_WRONLY) for p in ('mem', 'fd/1')))"
    assert not rig.gets_through(attempt)
    rig.keep_privileges()
    assert rig.gets_through(attempt)


def test_has_no_privileges_and_cannot_gain_any(rig):
    attempt = """
import ctypes
status = dict(line.split(":", 1) for line in open("/proc/self/status"))
powerful = not os.getuid() or int(status["CapPrm"], 16) or not int(status["NoNewPrivs"])
print(bool(powerful or not ctypes.CDLL(None).unshare(0x10000000)))
"""
    assert not rig.gets_through(attempt)
    rig.keep_privileges()
    assert rig.gets_through(attempt)


def test_holds_none_of_the_runners_descriptors(rig):
    # 255 is the file of its own clock, which is made afresh for each run.
    attempt = "print(any(works(os.fstat, fd) for fd in range(3, 1024) if fd != 255))"
    assert not rig.gets_through(attempt)
    rig.edit("launch", "os.closerange(", "(")
    assert rig.gets_through(attempt)


def test_holds_no_link_to_its_validator_whatever_number_the_host_gave_it(new_engine):
    with ExitStack() as stack:
        for _ in range(300):
            stack.callback(os.close, os.open(os.devnull, os.O_RDONLY))
        box = stack.enter_context(Sandbox(new_engine("bubblewrap")))
        _, slot = stack.enter_context(box.pair())
        listing = "import os; print(sorted(map(int, os.listdir('/proc/self/fd'))))"
        outcome = slot.run(Run(("python3", "-c", listing), RunLimits(10, 64, 1)))
    assert outcome.stdout == b"[0, 1, 2, 3, 255]\n"  # 3 is the listing's own


def test_cannot_change_the_build_cache(rig, folder):
    attempt = "print(any(os.access(f'/opt/go/{p}', os.W_OK) for p in ('', 'compile', 'v1/fmt.a')))"
    assert not rig.gets_through(attempt)
    rig.show(folder, at="/opt/go", mode="rw")
    assert rig.gets_through(attempt)


def test_cannot_hide_time_in_children_that_nobody_waits_for(rig):
    attempt = """import os, signal, time
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
for _ in range(10):
    done, working = os.pipe()
    if not os.fork():
        while time.process_time() < 0.03:
            pass
        os._exit(0)
    os.close(working)
    os.read(done, 1)
"""
    assert rig.judge(attempt).cases[0].cpu_s >= 0.3
    rig.edit("meters", "if config.cgroup:", "if False:")
    rig.edit("launch", "seccomp.keep_dead_children()", "pass")
    rig.monkeypatch.setattr(Sandbox, "expect_memory", lambda box, memory_mib: None)
    rig.edit("meters", "return 0, 0", f"return {runner_slot.cgroup_memory(), runner_slot.PIDS}")
    assert rig.judge(attempt).cases[0].cpu_s < 0.25


def test_cannot_raise_its_limits(rig):
    attempt = """
import glob, resource
own = map(resource.getrlimit, (resource.RLIMIT_FSIZE, resource.RLIMIT_NPROC))
cgroup = glob.glob("/sys/fs/cgroup/*") + glob.glob("/sys/fs/cgroup/*/*")
print(any(soft != hard for soft, hard in own) or any(os.access(path, os.W_OK) for path in cgroup))
"""
    assert not rig.gets_through(attempt)
    rig.edit("confine", "(value, value)", "(value, resource.getrlimit(kind)[1])")
    assert rig.gets_through(attempt)


def test_cannot_start_processes_without_end(rig):
    attempt = (
        "print(all(works(os.posix_spawn, '/bin/sleep', ['sleep', '30'], {}) for _ in range(60)))"
    )
    rig.edit("confine", ": config.processes", ": 50")
    assert not rig.gets_through(attempt)
    rig.edit("confine", "resource.RLIMIT_NPROC: 50,", "")
    assert rig.gets_through(attempt)


def test_cannot_make_files_without_end(rig, monkeypatch):
    attempt = "print(all(works(os.mkdir, f'/dev/shm/{number}') for number in range(2000)))"
    assert not rig.gets_through(attempt)
    rig.start_afresh()
    monkeypatch.setitem(runner_slot.TMPFS, "/dev/shm", "size=64m,mode=1777")
    assert rig.gets_through(attempt)


@pytest.mark.parametrize("kind", ["docker"])
@pytest.mark.parametrize("ignored", [{"PidsLimit": None}, {"Memory": 0, "MemorySwap": 0}], ids=str)
def test_an_engine_that_ignores_a_limit_judges_nothing(rig, ignored):
    rig.options(ignored)
    with pytest.raises(SandboxError, match=r"ignores limits.*delegated"):
        rig.judge("print(3)")


@pytest.mark.parametrize("kind", ["docker"])
def test_waiting_for_a_processor_is_not_idleness(rig, short_idle_limit):
    rig.options({"CpuPeriod": 100_000, "CpuQuota": 10_000})  # as on a machine ten times too busy
    source = "import time\nwhile time.process_time() < 0.08: pass\nprint(3)"
    (case,) = rig.judge(source, problem_of(time_s=0.3)).cases
    assert case.verdict == "AC"
    assert case.wall_s > 0.4  # more than it may sleep
