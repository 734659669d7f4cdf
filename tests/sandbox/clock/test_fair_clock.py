"""A program that budgets by the clock gets its budget in processor time, also on a busy core."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from sandbox.languages import PYPY
from tests.sandbox.running import built, printed

PROGRAMS = Path(__file__).with_name("programs")
BUDGET = "0.15"
# These never sleep, so their clock is exact. The others' can be a tick or two ahead.
EXACT = {"time", "perf_counter_ns", "datetime", "since", "unix", "clock_gettime", "chrono"}
WAYS = {
    "py": ["time", "perf_counter_ns", "datetime", "threads", "timer", "alarm", "children"],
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


@pytest.mark.parametrize(("way", "least"), [("time", 0.9), ("sleeps", 0.99)])
def test_the_clock_works_without_a_runner(way, least):
    start = (
        "import runpy, sys; from sandbox.runner import fair_python as fair; "
        "fair.install(watched=False); fair.start_run(); "
        "del sys.argv[0]; runpy.run_path(sys.argv[0])"
    )
    command = [sys.executable, "-c", start, PROGRAMS / "budget.py", way, "0.05"]
    assert float(subprocess.check_output(command, timeout=60)) > least
