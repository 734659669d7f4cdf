"""`--sandbox none`. tests/platforms runs this file on Windows too."""

import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from io import BytesIO

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.judge.case import run_seed
from checker.judge.judge import open_program
from checker.package.model import Program
from sandbox.engines.unprotected import watch
from sandbox.pool import open_sandbox
from tests.sandbox.corpus import problem_of
from tests.sandbox.traces import eventually

pytestmark = pytest.mark.long

GUESS = """import sys
print(5, flush=True)
sys.exit(42 if sys.stdin.readline().strip() == "6" else 43)
"""


@pytest.fixture(scope="module")
def run():
    def judged(source, problem=None, record_exchange=False, **more_files):
        files = {"main.py": source} | {f"{name}.py": text for name, text in more_files.items()}
        program = Program("main", {name: text.encode() for name, text in files.items()})
        problem = problem or problem_of(memory_mib=128)
        with open_program(problem, program, box, jobs=1) as built:
            return built.run(problem.cases[0], record_exchange=record_exchange)

    with open_sandbox("none") as box:
        yield judged


def spawn(code, **options):
    return (
        f"import subprocess as s, sys\nc = s.Popen([sys.executable, '-c', {code!r}], **{options})\n"
    )


@pytest.mark.parametrize(
    ("source", "verdict", "says"),
    [
        ("print(sum(map(int, input().split())))", "AC", ""),
        ("def f(: pass", "CE", 'File "main.py", line 1'),
        ("import sys; print(3); sys.exit(7)", "RTE", "status 7"),
        ("import faulthandler; faulthandler._sigsegv()", "RTE", ""),
        ("x = b'x' * (200 << 20); import time; time.sleep(8)", "MLE", "128 MiB"),
        (spawn("x = b'x' * (200 << 20); import time; time.sleep(8)") + "c.wait()", "MLE", ""),
        ("while True: print('x' * 999)", "OLE", ""),
        ("import sys\nwhile True: print('x' * 999, file=sys.stderr)", "OLE", ""),
        ("while True: pass", "TLE", "processor time"),
        (spawn("while True: pass") + "import time; time.sleep(60)", "TLE", "processor time"),
        ("import time; time.sleep(60)", "TLE", "idle"),
    ],
)
def test_each_verdict(run, source, verdict, says):
    result = run(source, problem_of(memory_mib=128, time_s=0.2 if verdict == "TLE" else 10))
    assert (result.verdict, says in result.message) == (verdict, True), result


def test_a_traceback_names_only_the_programs_own_files(run):
    message = run("import helper\nhelper.f()", helper="def f():\n    1 / 0").message
    files = [line.split('"')[1] for line in message.splitlines() if "File " in line]
    assert files == ["main.py", "helper.py"]


def test_the_programs_own_modules_come_first(run):
    own = dict.fromkeys(["sandbox", "signal", "random"], "one = 1")
    source = "import random, sandbox, signal; print(random.one + sandbox.one + signal.one)"
    assert run(source, **own).verdict == "AC"


def test_the_bytes_are_those_of_the_sandbox(run):
    assert run("print('Қ', input())").transcript.output == "Қ 1 2\n".encode()


def test_importing_numpy_costs_no_time_and_memory_is_measured(run):
    result = run("import numpy, time; x = b'x' * (50 << 20); time.sleep(0.2); print(3)")
    assert result.verdict == "AC" and 50 < result.memory_mib < 128
    sources = "import numpy; print(3)", "__import__('num' + 'py'); print(3)"
    free, paid = (min(run(source).cpu_s for _ in range(2)) for source in sources)
    assert free < paid


@pytest.mark.parametrize(
    "options", [{}, {"start_new_session": True}, {"env": {"SYSTEMROOT": "C:\\Windows"}}]
)
def test_a_child_that_is_left_behind_is_ended(run, options):
    result = run(spawn("import time; time.sleep(60)", **options) + "print(c.pid)")
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(int(result.transcript.output))
        assert eventually(lambda: child.status() == psutil.STATUS_ZOMBIE, 10)


def test_the_seed_starts_the_generators(run):
    source = "import random, numpy\n"
    source += "print(random.random(), numpy.random.default_rng().random(), hash('a'))"
    first, second = (run(source).transcript.output for _ in range(2))
    assert first == second
    assert float(first.split()[0]) == random.Random(run_seed("secret/1", 0)).random()


@pytest.mark.parametrize("imports", ["os", "os, subprocess, queue"])
def test_the_clock_stands_still_without_a_processor_and_runs_in_a_sleep(run, imports, tmp_path):
    source = f"""import time, {imports}
open({str(tmp_path / "pid")!r}, "w").write(str(os.getpid()))
start, used = time.time(), time.process_time()
while time.time() - start < 0.25: pass
worked = time.process_time() - used
time.sleep(0.1)
print(worked, time.time() - start)
"""

    def starve():  # while it is suspended it has no processor, as on a busy machine
        pid = eventually(lambda: b"".join(path.read_bytes() for path in tmp_path.glob("pid")))
        (program := psutil.Process(int(pid))).suspend()
        time.sleep(0.3)
        program.resume()

    with ThreadPoolExecutor() as threads:
        starved = threads.submit(starve)
        worked, passed = map(float, run(source).transcript.output.split())
        starved.result()
    assert worked > 0.18 and passed > 0.34


@pytest.mark.parametrize(
    ("source", "verdict", "says"),
    [
        ("print(int(input()) + 1, flush=True)", "AC", ""),
        ("print(0, flush=True); import time; time.sleep(60)", "WA", ""),
        ("print(0, flush=True); 1 / 0", "WA", ""),  # the wrong answer came first
        ("1 / 0", "RTE", "ZeroDivisionError"),
        ("pass", "WA", ""),
        ("import sys; print(int(input()) + 1); sys.stdin.readline()", "TLE", "lush"),
        ("print(6, flush=True); print('x' * 500_000)", "AC", ""),
    ],
)
def test_an_interactive_problem(run, source, verdict, says):
    problem = problem_of(validator=GUESS, memory_mib=128, time_s=0.2 if verdict == "TLE" else 10)
    result = run(source, replace(problem, interactive=True))
    assert (result.verdict, says in result.message) == (verdict, True), result


def test_an_exchange_is_recorded(run):
    problem = replace(problem_of(validator=GUESS), interactive=True)
    result = run("print(int(input()) + 1)", problem, record_exchange=True)
    assert (result.verdict, result.transcript.exchange) == ("AC", b"<5\n>6\n")


def test_a_flood_of_trace_lines_is_thinned(run):
    source = "import sys\nsys.stderr.writelines(f'trace step={k} cost=1\\n' for k in range(99_999))"
    result = run(f"{source}\nprint(3)")
    steps = result.trace.values("step")
    assert (result.verdict, steps[0], steps[-1]) == ("AC", 0, 99_998)


@given(st.lists(st.booleans()), st.integers(1, 50))
def test_thinning_keeps_other_lines_and_the_order(is_trace, chunk):
    lines = [b"%s %d\n" % (b"trace" if each else b"other", i) for i, each in enumerate(is_trace)]
    file = BytesIO(b"".join(lines))
    stream = watch.ErrorFile(file)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(watch, "MOST_TRACE_LINES", 4)
        patch.setattr(watch, "_CHUNK", chunk)
        stream.read_on(sys.maxsize)
    kept = stream.text().splitlines(keepends=True)
    assert kept == [line for line in lines if line in kept or line.startswith(b"other")]
    trace, kept_trace = ([x for x in each if x.startswith(b"trace")] for each in (lines, kept))
    assert len(kept_trace) <= 5 and kept_trace[:1] + kept_trace[-1:] == trace[:1] + trace[-1:]


def test_each_kind_of_wait_ends_and_counts_on_the_clock(run):
    source = """import asyncio, queue, select, socket, threading, time
def empty():
    try: queue.Queue().get(timeout=0.1)
    except queue.Empty: pass
for wait in (
    empty,
    lambda: asyncio.run(asyncio.sleep(0.1)),
    lambda: threading.Event().wait(0.1),
    lambda: select.select(pair[:1], [], [], 0.1),
):
    pair, start = socket.socketpair(), time.monotonic()
    wait()
    assert time.monotonic() - start > 0.08
print(3)"""
    assert (result := run(source)).verdict == "AC", result
