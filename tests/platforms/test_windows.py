"""A student on Windows with no compiler: with no engine, and with one behind a named pipe."""

import json
import os
import re
from contextlib import closing, contextmanager

import pytest

from tests.platforms import pipe_relay, stored_course
from tests.platforms.tools import ROOT, free_port
from tests.platforms.wine import Wine, windows_path
from tests.sandbox.traces import eventually, pids, read


@pytest.fixture(scope="module")
def wine(scratch, wheel):
    with closing(Wine(scratch / "windows", wheel)) as wine:
        wine.boot()
        yield wine


@contextmanager
def desktop(wine, docker, name):
    """Gives the variable that leads to the pipe, and the process that serves it."""
    with pipe_relay.engine_port(docker.api._custom_adapter.socket_path) as (port, token):
        relay = windows_path(pipe_relay.__file__)
        with wine.start("python", relay, name, port, token) as process:
            assert process.stdout.readline().strip() == "ready"
            yield {"DOCKER_HOST": f"npipe:////./pipe/{name}"}, process
            process.stdin.close()


@pytest.fixture(scope="module")
def engine(wine, docker):
    with desktop(wine, docker, "sokol_engine") as (env, _):
        yield env


@pytest.fixture(params=["none", "docker"])
def sandbox(request):
    """The variables for one of the two ways, and its name."""
    if request.param == "none":
        return {"SOKOL_SANDBOX": "none"}, "none"
    return request.getfixturevalue("engine"), "docker"


def solve(wine, problem, solution, name="main.py"):
    source = ROOT / "problems" / problem / "submissions/accepted" / solution
    (wine.home / problem).mkdir(exist_ok=True)
    (wine.home / problem / name).write_bytes(source.read_bytes().replace(b"\n", b"\r\n"))


def test_with_no_engine_the_way_round_is_offered(wine):
    solve(wine, "laptime", "reference.py")
    errors = wine.sokol("check laptime laptime/main.py", status=3).stderr
    assert "start Docker Desktop" in errors and "--sandbox none" in errors
    assert "setx SOKOL_SANDBOX none" in errors and "apt-get" not in errors


def test_from_start_to_an_accepted_laptime_in_cmd(wine, sandbox):
    env, name = sandbox
    folder = f"моё решение {name}"
    steps = wine.sokol(f"start laptime --out '{folder}'").stdout
    suggested = re.search("sokol check .*", steps)[0]
    reference = ROOT / "problems/laptime/submissions/accepted/reference.py"
    (wine.home / folder / "main.py").write_bytes(reference.read_bytes())
    typed = {"LINE": f"{suggested} --report отчёт.html --lang ru"}
    done = wine.run("cmd", "/c", "%LINE%", env=env | typed)
    assert ("без защиты" in done.stdout) == (name == "none"), done
    assert "<img" in (wine.home / "отчёт.html").read_text(encoding="utf-8")


def test_a_scored_racingline(wine, sandbox):
    env, name = sandbox
    solve(wine, "racingline", "reference.py")
    done = wine.sokol("check racingline racingline/main.py --case 05 --json", **env)
    result = json.loads(done.stdout)
    assert (result["verdict"], result["sandbox"]) == ("AC", name)
    assert result["cases"][0]["score"] > 0


def test_a_compare(wine, sandbox):
    env, _ = sandbox
    solve(wine, "labeling", "annealing.py", "отжиг.py")
    (wine.home / "labeling/hide.py").write_bytes(b"print(*[4] * int(input().split()[0]))")
    line = "compare labeling labeling/hide.py labeling/отжиг.py --case 02 --runs 6 --json"
    assert json.loads(wine.sokol(line, **env).stdout)["winner"] == "отжиг.py"


def test_the_limits_hold_with_no_sandbox(wine):
    tests = windows_path(ROOT / "tests/sandbox/test_unprotected.py")
    options = ["-q", "--noconftest", "-p", "no:cacheprovider"]
    wine.run("python", "-B", "-m", "pytest", *options, tests, env={"SOKOL_LANG": "en"})


def test_doctor_through_the_pipe(wine, engine):
    assert wine.sokol("doctor", **engine).stderr == ""


def container_of(mark):
    cgroups = [read(pid, "cgroup") for pid in pids() if read(pid, "comm").strip() == mark]
    return "".join(re.findall(r"docker.(\w{64})", "".join(cgroups))[:1])


@pytest.mark.parametrize("victim", ["container", "engine"])
def test_a_failure_in_mid_run_is_a_message_and_exit_3(wine, docker, victim):
    mark = os.urandom(7).hex()  # tells its container from others on the same engine
    source = f"open('/proc/self/comm', 'w').write('{mark}')\nwhile True: pass"
    (wine.home / "spin.py").write_text(source, encoding="utf-8")
    command = ["sokol", "check", "laptime", "spin.py", "-j1", "--all"]
    with desktop(wine, docker, victim) as (env, relay), wine.start(*command, **env) as check:
        container = eventually(lambda: container_of(mark))
        docker.api.kill(container) if victim == "container" else relay.stdin.close()
        words = check.stdout.read()
        assert (check.wait(), "Traceback" in words) == (3, False), words
        assert "Nothing was judged" in words


def test_serve_and_submit(wine, engine):
    stored_course.write_files(wine.home)
    wine.sokol("serve restore course.backup --data 'данные курса'")
    port = free_port()
    with wine.start("sokol", "serve", "--data", "данные курса", "--port", port, **engine) as server:
        assert f":{port}" in server.stdout.readline()
        line = f"submit sum сумма.py --server http://127.0.0.1:{port} --token {stored_course.TOKEN}"
        assert json.loads(wine.sokol(f"{line} --json").stdout)["verdict"] == "AC"


def test_tune_stress_and_the_notebook_with_no_sandbox(wine):
    solve(wine, "labeling", "annealing.py", "отжиг.py")
    (wine.home / "one.py").write_bytes(b"print(1)")
    env = {"SOKOL_SANDBOX": "none"}
    wine.sokol("tune labeling labeling/отжиг.py --case 02 --param T0=2..40 --seconds 5", **env)
    assert "unprotected" in wine.sokol("stress laptime one.py", status=1, **env).stderr
    cell = "import sokol; print(sokol.check('laptime', 'one.py', cases=['sample/1']).verdict)"
    assert wine.run("python", "-c", cell, env=env).stdout.strip() == "WA"
