"""A program that budgets by the clock gets its budget in processor time, also on a busy core."""

import ast
import os
import subprocess
from pathlib import Path

import pytest

from sandbox.languages import PYPY, PYTHON
from sandbox.pool import Sandbox
from tests.sandbox.running import built, output_of, printed

pytestmark = pytest.mark.long

PROGRAMS = Path(__file__).with_name("programs")
BUDGET = "0.15"
# These never sleep, so their clock is exact. The others' can be a tick or two ahead.
EXACT = {"time", "perf_counter_ns", "datetime", "since", "unix", "clock_gettime", "chrono"}
WAYS = {
    "py": [
        "time",
        "perf_counter_ns",
        "datetime",
        "threads",
        "timer",
        "alarm",
        "children",
        "spawn",
    ],
    "pypy": ["time"],
    "go": ["since", "unix", "context"],
    "c": ["clock_gettime", "gettimeofday"],
    "cpp": ["chrono", "future", "condition"],
}


@pytest.fixture
def crowd():
    """Gives a function that runs a program on a core which a busy loop shares."""
    core = min(os.sched_getaffinity(0))
    pin = ("/usr/bin/taskset", "-c", str(core))

    def crowded(run, *args):
        # In a session of its own, so that the kernel weighs it as much as the whole sandbox.
        spin = [*pin, "sh", "-c", "while :; do :; done"]
        with subprocess.Popen(spin, start_new_session=True) as loop:
            try:
                return run(*args, prefix=pin, env={"CORE": str(core)})
            finally:
                loop.kill()

    return crowded


def budget_program(box, language):
    name = f"budget.{language.replace('pypy', 'py')}"
    text = (PROGRAMS / name).read_text(encoding="utf-8")
    return built(box, {name: text}, PYPY if language == "pypy" else None)


@pytest.mark.parametrize(
    ("kind", "language"),
    [*(("docker", language) for language in WAYS), ("unprivileged", "go"), ("unprivileged", "c")],
)
def test_the_budget_is_processor_time_and_sleeps_still_pass(each_box, language, crowd):
    with budget_program(each_box, language) as run:
        for way in WAYS[language]:
            share = float(printed(crowd(run, way, BUDGET)))
            assert (0.9 if way in EXACT else 0.7) < share < 1.5, way
        assert float(printed(run("sleeps", "0.04"))) > 0.99


def test_a_starved_run_is_marked_only_if_it_can_read_the_real_clock(shared_box, crowd):
    work = "#include <time.h>\nint main() { %s; while (clock() < 150000); }"
    marked = []
    for timer in ("alarm(100)", "time(0)"):
        with built(shared_box("docker"), {"main.c": work % timer}) as run:
            marked.append(crowd(run).short_of_processor)
    assert marked == [True, False]


@pytest.mark.parametrize(
    ("kind", "language", "which"),
    [
        ("docker", PYTHON, "all"),
        ("docker", PYPY, "all"),
        ("unprivileged", PYTHON, "all"),
        ("none", PYTHON, "threads"),
    ],
    ids=lambda value: getattr(value, "code", value),
)
def test_every_timed_wait_lasts_its_time_in_work(each_box, language, which, crowd):
    """On the real clock each would get half. More load can only lengthen a fair wait."""
    text = (PROGRAMS / "waits.py").read_text(encoding="utf-8")
    with built(each_box, {"waits.py": text}, language) as run:
        shares = ast.literal_eval(printed(crowd(run, "0.3", which)))
    assert shares and {name: share for name, share in shares.items() if share < 0.8} == {}


@pytest.mark.parametrize("kind", ["none"])
@pytest.mark.parametrize("way", ["time", "spawn"])
def test_the_clock_works_without_a_runner(each_box, way, crowd):
    with budget_program(each_box, "py") as run:
        assert float(printed(crowd(run, way, BUDGET))) > 0.9
        assert float(printed(run("sleeps", "0.04"))) > 0.99


def test_with_no_compiler_for_the_clock_a_starved_run_is_marked(new_engine, crowd):
    (engine := new_engine("bubblewrap")).clock = None
    work = "import os, time\nos.sched_setaffinity(0, [int(os.environ['CORE'])])\n"
    work += "while time.process_time() < 0.15: pass"
    with Sandbox(engine) as box, built(box, {"main.py": work}) as run:
        outcome = crowd(run)
    assert outcome.succeeded and outcome.short_of_processor


COPIES = """import copy, datetime, pickle, random, select, signal, subprocess, sys, threading, time
import multiprocessing as mp
held = [time.time, time.perf_counter, time.monotonic_ns, time.sleep, time.clock_gettime,
        datetime.datetime.now, signal.alarm, signal.setitimer, signal.signal, select.select,
        sys.getrecursionlimit, sys.setrecursionlimit, random.Random.seed, threading.Thread.join,
        threading.Event.wait, mp.Process.start]
assert copy.deepcopy(held) == held
assert pickle.loads(pickle.dumps(held)) == held
copy.deepcopy(random.seed)(), pickle.loads(pickle.dumps(random.seed))()
print(3)"""
ALARMS = """import os, signal, time
rings = []
signal.signal(signal.SIGALRM, lambda *_: rings.append(1))
assert (signal.alarm(100), signal.alarm(0), signal.getitimer(0)) == (0, 100, (0, 0))
signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
while len(rings) < 3:
    signal.pause()
assert signal.setitimer(signal.ITIMER_REAL, 100)[1] == 0.01
if not os.fork():
    assert signal.getitimer(0) == (0, 0)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_REAL, 0.01)
    time.sleep(10)
assert os.wait()[1] == signal.SIGALRM
print(3)"""


@pytest.mark.parametrize(
    ("kind", "language"),
    [("docker", PYTHON), ("docker", PYPY), ("none", PYTHON)],
    ids=lambda value: getattr(value, "code", value),
)
@pytest.mark.parametrize("source", [COPIES, ALARMS], ids=["copies", "alarms"])
def test_what_is_replaced_behaves_as_in_plain_python(each_box, language, source):
    assert output_of(each_box, {"main.py": source}, language) == "3"
