import io
import runpy
import sys
from contextlib import chdir, redirect_stdout
from dataclasses import replace

import pytest

from checker.judge.package_program import open_package_program
from checker.judge.single import find_case
from checker.judge.validation import validate
from checker.package.catalogue import locate
from checker.package.read import read_problem


@pytest.fixture
def weigh(box):
    """What a bundled problem's validator makes of an output. `changes` replace the case's data."""

    def run(name, case, output, **changes):
        problem = read_problem(locate(name))
        with open_package_program(problem, problem.output_validator, box) as validator:
            return validate(validator, replace(find_case(problem, case), **changes), output)

    return run


@pytest.fixture
def generated(monkeypatch):
    """The input that a bundled generator prints. It runs in this process, which is far quicker."""

    def run(name, seed, *args):
        monkeypatch.setattr(sys, "argv", ["generate.py", *map(str, [seed, *args])])
        out = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)
        with chdir(locate(name) / "generators"), redirect_stdout(out):
            runpy.run_path("generate.py")
        return out.buffer.getvalue().decode()

    return run
