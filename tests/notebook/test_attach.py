"""`sokol.attach`, in programs that are run as a student runs them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from checker.judge.judge import judge
from checker.judge.result import Verdict
from checker.package.catalogue import locate
from checker.package.model import Program
from checker.package.read import read_problem

ROOT = Path(__file__).parents[2]
RACER = """import sys
from sys import stdin
import sokol
sokol.attach("racingline", "sample/1")
assert "checker" not in sys.modules
gates, budget, seed = map(int, input().split())
print("k" * gates, flush=True)
first = float(stdin.readline())
{pause}
print("j" * gates, flush=True)
second = float(input())
"""


@pytest.fixture
def python(tmp_path):
    def run(source, typed="", **env):
        (tmp_path / "main.py").write_text(source, "utf-8")
        return subprocess.run(
            [sys.executable, "main.py"],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": str(ROOT), "SOKOL_SANDBOX": "none", **env},
            timeout=120,
        )

    return run


def test_a_debugger_has_the_terminal_while_the_program_has_the_judge(python, tmp_path):
    """With nothing on the PATH there is no compiler, so the judge in Python plays."""
    typed = "p first\nnext\nnext\np second > 0\ncontinue\n"
    done = python(RACER.format(pause="breakpoint()"), typed, PATH=str(tmp_path))
    assert done.returncode == 0, done.stderr
    assert "(Pdb) 14.90" in done.stdout and "(Pdb) True" in done.stdout
    assert "cost 14.905 (baseline 14.905" in done.stdout


def test_the_judges_complaint_follows_the_crash_that_it_caused(python):
    done = python(RACER.format(pause="print('debugging')"))
    assert "EOFError" in done.stderr
    assert "wrong answer" in done.stdout and "line 2 has 9 letters" in done.stdout


def test_an_early_end_is_no_fault_of_the_judge(python, sokol, tmp_path):
    sokol("new", tmp_path / "guess", "--kind", "interactive")
    done = python("import sokol\nsokol.attach('guess', 1)\ninput()\nprint(0)")
    assert "wrong answer" in done.stdout and "Traceback" not in done.stdout + done.stderr


def test_a_program_reads_the_first_open_case_and_is_given_its_cost(python):
    source = "import sokol\nsokol.attach('labeling')\nn = int(open(0).read().split()[0])\n"
    done = python(f"{source}print(*[4] * n)\n")
    assert done.stdout.startswith("4 4 4") and "cost 2,610 " in done.stdout.replace("\xa0", ",")
    assert "run-time error" in python(f"{source}print(*[4] * n)\n1 / 0\n").stdout


def test_the_shell_may_lead_the_streams_to_files(tmp_path):
    source = "import sokol\nsokol.attach('labeling')\nprint(*[4] * int(input().split()[0]))\n"
    (program := tmp_path / "main.py").write_text(source)
    env = {**os.environ, "PYTHONPATH": str(ROOT), "SOKOL_SANDBOX": "none"}
    with program.open() as given, (tmp_path / "out.txt").open("w") as out:
        subprocess.run([sys.executable, program], stdin=given, stdout=out, env=env, check=True)
    printed = (tmp_path / "out.txt").read_text("utf-8")
    assert printed.startswith("4 4 4") and "cost 2,610 " in printed.replace("\xa0", ",")


def test_a_wrong_case_is_refused_in_a_sentence(python):
    done = python("import sokol\nsokol.attach('tour', 'nowhere')\nprint('went on')\n")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("'nowhere' fits no case of tour")


def test_under_sokol_it_does_nothing(box):
    problem = read_problem(locate("racingline"))
    program = Program("main.py", {"main.py": RACER.format(pause="").encode()})
    assert judge(problem, program, box, cases=problem.samples).verdict is Verdict.AC
