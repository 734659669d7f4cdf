"""A Python validator that replaces one in C."""

import pytest

from checker.author.verify import verify
from checker.judge.judge import judge
from checker.package.model import Program
from sandbox.errors import MissingToolchain
from sandbox.pool import open_sandbox

IN_C = """#include <stdio.h>
int main(void) { int x = 0; puts("0.5"); fflush(stdout); scanf("%d", &x); return x == 1 ? 42 : 43; }
"""
IN_PYTHON = "import sys\nprint({reply}, flush=True)\nsys.exit(42 if input() {test} else 43)\n"
RIGHT = "input()\nprint(1)\n"


@pytest.fixture
def make(make_problem):
    def problem(reply=0.5, test="== '1'", twin=True):
        files = {
            "output_validator/validate.c": IN_C,
            "submissions/accepted/right.py": RIGHT,
            "submissions/wrong_answer/wrong.py": "input()\nprint(2)\n",
        }
        if twin:
            files["python_validator/validate.py"] = IN_PYTHON.format(reply=reply, test=test)
        return make_problem(files=files, type="interactive", limits={"time_limit": 10})

    return problem


@pytest.mark.parametrize(
    ("changes", "words"),
    [({}, None), ({"reply": 0.50001}, "replies: line 1"), ({"test": "!= ''"}, "wrong.py")],
)
def test_verify_holds_the_two_to_the_same_judgement(make, box, changes, words):
    checks = verify(make(**changes).root, box).checks
    [remarks] = [check.remarks for check in checks if check.name == "Python validator"]
    assert [words in remark.message for remark in remarks] == ([True] if words else [])


@pytest.mark.parametrize("gcc", [None, "#!/bin/sh\nexit 1\n"], ids=["missing", "broken"])
def test_it_judges_where_c_cannot_be_compiled(make, tmp_path, monkeypatch, gcc):
    if gcc:
        (tmp_path / "gcc").write_text(gcc, encoding="utf-8")
        (tmp_path / "gcc").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with open_sandbox("none") as box:
        assert judge(make(), Program("a", {"a.py": RIGHT.encode()}), box).verdict == "AC"


def test_with_neither_the_missing_compiler_is_named(make, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with open_sandbox("none") as box, pytest.raises(MissingToolchain, match="no `gcc` on the PATH"):
        judge(make(twin=False), Program("a", {"a.py": RIGHT.encode()}), box)
