"""Whatever befalls the checker, its sandbox or the disk leaves nothing, and is nobody's verdict."""

import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from sandbox.engines.docker.connection import connect
from tests.sandbox.traces import alive, cgroups_of, eventually, pids, read, state_and_parent

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(sys.platform != "linux", reason="they look at /proc"),
]

SUM = "print(sum(map(int, input().split())))"


@pytest.fixture
def check(make_problem, tmp_path, sokol):
    problem = make_problem(limits={"time_limit": 60})

    def run(*options, source=SUM, name="sum.py", **more):
        (tmp_path / name).write_text(source, encoding="utf-8")
        return sokol("check", problem.root, tmp_path / name, "--json", *options, **more)

    return run


class Running:
    """A check whose program has started a child, and sleeps."""

    def __init__(self, problem, sandbox, folder):
        mark = os.urandom(7).hex()
        (file := folder / "sleep.py").write_text(
            f"import os, time\nopen('/proc/self/comm', 'w').write('{mark}')\n"
            "os.fork()\ntime.sleep(50)\n",
            encoding="utf-8",
        )
        (tmp := folder / "tmp").mkdir()
        self.tmp = tmp
        self.checker = subprocess.Popen(
            [sys.executable, "-m", "checker", "check", problem.root, file, "-j1", sandbox],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env={**os.environ, "TMPDIR": str(tmp)},
            start_new_session=True,
        )

        def marked():
            return [pid for pid in pids() if read(pid, "comm").strip() == mark]

        assert eventually(lambda: len(marked()) == 2)
        self.programs = marked()
        (self.runner,) = {state_and_parent(pid)[1] for pid in self.programs} - {*self.programs}
        found = re.search(r"docker.(\w{64})", read(self.runner, "cgroup"))
        self.container = found[1] if "docker" in sandbox else None

    def left(self):
        left = [*filter(alive, [self.runner, *self.programs]), *self.tmp.iterdir()]
        if self.container:
            with closing(connect()) as api:
                left += api.containers(id=self.container)
        return left + cgroups_of(self.checker.pid)

    def ends_with(self, status):
        out, errors = self.checker.communicate(timeout=30)
        assert (self.checker.returncode, out) == (status, "")
        assert "Traceback" not in errors
        assert eventually(lambda: not self.left(), 30), self.left()
        return errors


@pytest.fixture(params=["docker", "bubblewrap", "none"])
def running(request, new_engine, make_problem, tmp_path):
    if request.param != "none":
        new_engine(request.param)  # skips if there is none
    problem = make_problem(limits={"time_limit": 60})
    started = Running(problem, f"--sandbox={request.param}", tmp_path)
    yield started
    started.checker.kill()


def test_ctrl_c(running):
    os.killpg(running.checker.pid, signal.SIGINT)
    running.ends_with(130)


def test_the_checker_is_killed(running):
    running.checker.kill()
    running.ends_with(-signal.SIGKILL)


@pytest.mark.parametrize("running", ["docker", "bubblewrap"], indirect=True)
def test_the_sandbox_is_killed_from_outside(running):
    if running.container:
        with closing(connect()) as api:
            api.call("POST", f"/containers/{running.container}/kill")
    else:
        os.kill(state_and_parent(running.runner)[1], signal.SIGKILL)
    assert "nothing was judged" in running.ends_with(3).lower()


def test_a_stopped_engine(check, tmp_path):
    stopped = {"DOCKER_HOST": f"unix://{tmp_path}/docker.sock"}
    done = check("--sandbox", "docker", env=stopped)
    assert (done.returncode, done.stdout) == (3, "")
    assert "systemctl start docker" in done.stderr

    result = json.loads(check(env=stopped).stdout)
    assert (result["sandbox"], result["verdict"]) == ("bubblewrap", "AC")

    done = check(env={**stopped, "PATH": str(tmp_path)})
    assert (done.returncode, done.stdout) == (3, "")
    assert "start docker" in done.stderr and "install bubblewrap" in done.stderr


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256k", "tmpfs", disk]).returncode:
        pytest.skip("mounting a small disk takes root")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def on(disk):
    return {"TMPDIR": str(disk), "XDG_CACHE_HOME": str(disk), "HOME": str(disk)}


@pytest.mark.parametrize("sandbox", ["auto", "bubblewrap"])
def test_a_sandbox_needs_no_room_on_the_disk(check, small_disk, sandbox):
    (small_disk / "filler").write_bytes(bytes(256 << 10))
    assert check("--sandbox", sandbox, env=on(small_disk)).returncode == 0


def test_the_disk_fills_under_a_program_with_no_sandbox(check, small_disk):
    done = check("--sandbox=none", "-j1", source=f"print(' ' * 500_000)\n{SUM}", env=on(small_disk))
    assert (done.returncode, done.stdout) == (3, "")
    assert "is full" in done.stderr
    assert eventually(lambda: not list(small_disk.glob("sokol-*")))


def test_the_disk_fills_while_go_is_made_ready(check, small_disk):
    done = check("--sandbox=bubblewrap", source="package main", name="sum.go", env=on(small_disk))
    assert (done.returncode, done.stdout) == (3, "")
    assert "free disk space" in done.stderr
    assert not list(small_disk.glob("sokol/go-*/*"))


def test_eight_checks_at_once(check):
    sources = {"AC": SUM, "WA": "print(0)", "RTE": "1 / 0", "MLE": "b'x' * (200 << 20)"}
    jobs = [(sandbox, verdict) for sandbox in ("auto", "bubblewrap") for verdict in sources]

    def verdict_of(sandbox, due):
        done = check("--sandbox", sandbox, source=sources[due], name=f"{sandbox}{due}.py")
        return sandbox, json.loads(done.stdout)["verdict"]

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(verdict_of, *zip(*jobs, strict=True))) == jobs
