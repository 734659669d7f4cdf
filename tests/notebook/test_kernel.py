"""`import sokol` in a real Jupyter kernel, beside a student's files that have Sokol's names."""

import ast
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from html import unescape
from pathlib import Path
from threading import Timer

import psutil
import pytest
from jupyter_client.manager import start_new_kernel

from checker.author.toy import new_package

pytestmark = pytest.mark.long

ROOT = Path(__file__).parents[2]
OWN = ("reference", "checker", "sandbox")
TURNS = "n = int(input())\nK = 2\nprint(*(1 + i % K for i in range(n)))\n"


TRACE = "import sys\nprint('trace step=1 cost=7 state=', *[1] * n, file=sys.stderr)\n"
PROCESS = "import psutil\n[child.pid for child in psutil.Process().children()]"


@pytest.fixture(scope="module")
def cell(tmp_path_factory):
    """Runs a cell, and returns what it shows by media type, with its error under "error"."""
    folder = tmp_path_factory.mktemp("notebook")
    new_package(folder / "jobs", "scored")
    for name in OWN:
        (folder / f"{name}.py").write_text(f"MINE = {name!r}\n")
    (folder / "turns.py").write_text(TURNS + TRACE)
    # An IDE puts the student's folder on this path.
    path = os.pathsep.join([str(folder), str(ROOT)])
    env = {**os.environ, "PYTHONPATH": path, "IPYTHONDIR": str(tmp_path_factory.mktemp("ipython"))}
    manager, client = start_new_kernel(startup_timeout=300, cwd=str(folder), env=env)

    def run(code):
        shown = {}

        def note(message):
            content = message["content"]
            shown.update(content.get("data", {}))
            if message["msg_type"] == "error":
                shown["error"] = "\n".join(content["traceback"])

        client.execute_interactive(code, output_hook=note, timeout=600)
        return shown

    run.interrupt = manager.interrupt_kernel
    try:
        assert run("import reference\nimport sokol") == {}
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def value(cell, code):
    shown = cell(code)
    assert "error" not in shown, shown["error"]
    return ast.literal_eval(shown["text/plain"])


def test_a_result_has_its_numbers_and_draws_itself(cell):
    page = cell("r = sokol.check('jobs', 'jobs/submissions/accepted/reference.py')\nr")["text/html"]
    assert "secret/03-largest" in unescape(page)
    facts = value(cell, "r.verdict, r.score > 90, [(c.name, c.cost) for c in r.cases][0]")
    assert facts == ("AC", True, ("sample/1", 6))
    changed = "sokol.check('jobs', 'turns.py', cases='few', set={'K': 3}, draw=False)"
    assert value(cell, f"[(c.name, c.verdict) for c in {changed}.cases]") == [
        ("secret/01-few", "WA")
    ]


def test_the_students_own_modules_stay_theirs_whenever_they_are_imported(cell):
    assert value(cell, "sokol.case_input('jobs')") == "5\n3 2 3 2 2\n"
    code = "import checker, sandbox\nreference.MINE, checker.MINE, sandbox.MINE"
    assert value(cell, code) == OWN
    assert value(cell, "sokol.evaluate('jobs', [1, 2, 1, 2, 2]).cost") == 6


def test_compare_names_the_better_program(cell):
    call = "sokol.compare('jobs', 'turns.py', 'jobs/submissions/accepted/reference.py', runs=3)"
    assert "<iframe" in cell(f"c = {call}\nc")["text/html"]
    assert value(cell, "c.winner, c.programs[0].mean") == ("reference.py", 0)


def test_a_sweep_and_a_check_give_traces_and_frames(cell):
    cell("c = sokol.compare('jobs', 'turns.py', set={'K': [1, 2]}, cases='sample', runs=1, draw=0)")
    found = (
        "[(p.values, p.traces[0].columns['cost'], p.traces[0].frames[0].cost) for p in c.programs]"
    )
    assert value(cell, found) == [({"K": k}, [7], 12) for k in (2, 1, 2)]
    cell("[r] = sokol.check('jobs', 'turns.py', cases='sample', draw=False).cases")
    assert value(cell, "r.trace['step'], r.frames[0].state.split()") == ([1], ["1"] * 5)


def test_tune_finds_the_better_value(cell):
    cell("open('one.py', 'w').write(open('turns.py').read().replace('K = 2', 'K = 1'))")
    cell("t = sokol.tune('jobs', 'one.py', params={'K': (1, 2)}, cases='sample', draw=False)")
    assert value(cell, "t.improved, t.best, [*t.traces]") == (True, {"K": 2}, ["before", "after"])


def test_one_process_follows_the_folder_and_the_files(cell):
    before = value(cell, f"sokol.case_input('jobs')\n{PROCESS}")
    code = """import contextlib, pathlib, shutil
shutil.copytree('jobs', 'other/jobs')
with contextlib.chdir('other'):
    first = sokol.evaluate('jobs', [1] * 5).cost
    pathlib.Path('jobs/data/sample/1.in').write_text('5\\n3 2 3 2 3\\n')
    pathlib.Path('jobs/data/sample/1.in').rename('jobs/data/sample/2.in')
    pathlib.Path('jobs/data/sample/1.ans').rename('jobs/data/sample/2.ans')
    second = sokol.evaluate('jobs', [1] * 5, 'sample/2')
first, second.cost, 'cost 13' in second.html, sokol.evaluate('jobs', [1] * 5).cost"""
    assert value(cell, code) == (12, 13, True, 12)
    assert value(cell, PROCESS) == before and len(before) == 1


def test_a_call_follows_the_environment(cell):
    cell("import os\nos.environ['SOKOL_LANG'] = 'ru'")
    error = cell("sokol.case_input('absent')")["error"]
    cell("os.environ['SOKOL_LANG'] = 'en'")
    assert re.search("[а-я]", error) and "no problem" in cell("sokol.case_input('absent')")["error"]


def test_an_interrupted_cell_stops_its_work_and_leaves_sokol_usable(cell):
    [old] = value(cell, f"sokol.evaluate('jobs', [1] * 5)\n{PROCESS}")
    cell("open('slow.py', 'w').write('while True: pass')")
    (timer := Timer(1.5, cell.interrupt)).start()
    shown = cell("sokol.compare('jobs', 'slow.py', runs=1000)")
    timer.join()
    assert "KeyboardInterrupt" in shown["error"] and not psutil.pid_exists(old)
    assert value(cell, "sokol.evaluate('jobs', [1] * 5).cost") == 12


def test_the_process_ends_with_a_kernel_that_is_killed():
    code = "import sokol; print(sokol.evaluate('tour', '1').valid, flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, **pipes) as kernel:
        assert kernel.stdout.readline().strip() == b"False"
        [kept] = psutil.Process(kernel.pid).children()
        kernel.kill()
    deadline = time.monotonic() + 60
    with suppress(psutil.NoSuchProcess):
        while kept.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_any_output_gets_its_cost_and_picture(cell):
    cell("n = int(sokol.case_input('labeling').split()[0])")
    code = "e = sokol.evaluate('labeling', [4] * n)\ne"
    assert 'src="data:image/svg+xml' in cell(code)["text/html"]
    assert value(cell, "e.valid, e.cost == 15 * n, b'<svg' in e.picture") == (True, True, True)
    own = "e = sokol.evaluate('jobs', '1 1', input='2\\n4 5\\n')\ne.cost, e.baseline, e.best"
    assert value(cell, own) == (9, 5, None)
    assert "&lt;b&gt;" in cell("sokol.evaluate('jobs', '<b>')")["text/html"]


def test_the_magic_judges_its_cell_with_the_modules_beside_it(cell):
    shown = cell("%%sokol jobs --samples\nimport reference\nraise ValueError(reference.MINE)")
    assert re.search(r"line 3.*ValueError: reference", unescape(shown["text/html"]), re.S)
    assert value(cell, "import glob\n_.verdict, glob.glob('cell_*')") == ("RTE", [])


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("sokol.check('jobs', 'gone.py')", "There is no file gone.py"),
        ("sokol.case_input('jobs', 'largest')", "fits no case of jobs. Choose from: sample/1."),
        ("%%sokol\nprint()", "Name the problem"),
    ],
)
def test_a_wrong_request_gets_one_message(cell, code, words):
    error = cell(code)["error"]
    assert words in error
    assert "\n" not in error
