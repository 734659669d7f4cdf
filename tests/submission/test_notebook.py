"""Notebooks run as under Run All, in the real sandbox."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.errors import InputError
from checker.hints.explain import Hints
from checker.judge.choose import choose_program
from checker.judge.judge import judge
from checker.submission.choose import choose
from checker.submission.notebook import cell_and_line, notebook_files
from checker.submission.read import read_upload
from checker.submission.source import submission_source
from checker.tuning.parameters import with_values
from sandbox.errors import Unavailable
from sandbox.pool import open_sandbox
from sandbox.records import Run, RunLimits
from tests.submission.files import READ, RIGHT, notebook, zipped

AWAITS = "import asyncio\nasync def one():\n    await asyncio.sleep(0)\n    return 1"
# As nbconvert saves one.
EXPORTED = """#!/usr/bin/env python
# coding: utf-8

# In[1]:
get_ipython().system('pip install numpy')
get_ipython().run_line_magic('matplotlib', 'inline')
get_ipython().run_cell_magic('capture', '', '!ls\\nimport seaborn\\nprint(0)\\n')
get_ipython().run_cell_magic('writefile', 'h.py', 'ONE = 1\\n')
get_ipython().run_line_magic('time', 'from h import ONE')

# In[2]:
get_ipython().run_cell_magic('time', '', "display(1)\\nprint(ONE, 'я')\\n")
"""
# As Sokol 0.2.0 stored the cells `display(1)`, `%matplotlib inline`, and `1 + 2`.
STORED = """class _Nothing:
    __call__ = __getattr__ = lambda self, *arguments, **options: self
display = get_ipython = _nothing = _Nothing()
_values = []
# %% code cell 1
get_ipython().run_line_magic('time', '1 / 0')
# %% code cell 2
pass
# %% code cell 3
_value = 1 + 2
_values.append(_value)
from numbers import Real as _Real
print(*[value for value in _values if isinstance(value, (_Real, str))][-1:])
"""


def program_of(*cells, name="lab.ipynb"):
    text = notebook(*cells) if name.endswith(".ipynb") else cells[0]
    return choose(read_upload(name, text.encode())).required()


@pytest.fixture
def printed(make_problem, box):
    def run(program, box=box):
        source = submission_source(make_problem(), program)
        with box.slot("notebooks") as slot:
            build = box.build(slot, source, 60, 2048)
            assert build.outcome.succeeded, build.outcome.stderr.decode()
            build.install(slot)
            outcome = slot.run(Run(build.argv(), RunLimits(20, 2048, 1)))
        assert outcome.succeeded, outcome.stderr.decode()
        return outcome.stdout.decode().strip()

    return run


@pytest.mark.parametrize(
    ("cells", "output"),
    [
        (["!pip install \\\n  numpy\n%matplotlib inline\npip install x", "ls", "print(1)"], "1"),
        (["x = (7\n  % 4)\ns = '''\n!a\n%b'''\nprint(x, s.split())"], "3 ['!a', '%b']"),
        (["if 1:\n    !echo don't\n    %time x = 2\ny = %time x + 1\nz = !ls\nx?\nprint(y)"], "3"),
        (["def f(a):\n    %time b = a\n    return b", "print(f(1))"], "1"),
        (["%%time\nx = 1", "%%bash\necho it's", "%%capture\nprint(5)\nx += 1", "  print(x)"], "2"),
        (["%%capture held\n%%time\nprint(5)", "print(held.stdout.strip(), 1)"], "5 1"),
        (["%timeit print(2)", "%%timeit\nprint(3)", "print(1)"], "1"),
        (["import sokol\nget_ipython().system('ls')\nprint(1)\nsokol.check('a').score"], "1"),
        (["from sokol import (check,\n  evaluate as e)\nprint(1)\ne(check('a'))"], "1"),
        (["print(1)", "%%sokol sum\nprint(2)", "%%sokol sum\nprint(3)", "print(4)"], "3"),
        (["x = 1", "x; from __future__ import (\n annotations)", "y: Later = x\nprint(y)"], "1"),
        (["x = 1", "global x\nprint(x)"], "1"),
        ([AWAITS, "task = asyncio.create_task(one())", "print(await task)"], "1"),
        ([AWAITS, "await one()"], "1"),
        ([AWAITS, "print(asyncio.run(one()))"], "1"),
        (["n = 2\n%env A=1\n%env B $n", "import os\nb = %env B\nprint(os.environ['A'], b)"], "1 2"),
        (["from IPython import get_ipython", "%env A=1", "import os\nprint(os.getenv('A'))"], "1"),
        (["import pickle\nclass A: x = 1", "print(pickle.loads(pickle.dumps(A())).x)"], "1"),
        (["def f():\n# %% code cell 7\n    print(__name__)\nf()"], "__main__"),
        (["display('a')\nprint(1)"], "1"),
        (["я = 1\nя", "я += 1; (я\n + 1)  # answer", "[я]", "'''off'''", "%pwd", ""], "3"),
        (["print(1)", "1 + 1"], "1"),
        (["footprint = 6 * 7  # print it", "footprint"], "42"),
        (["%%capture held\nprint(5)", "held()\nprint(held, held.stderr)"], "5\n5"),
        (["%%capture --no-stdout\nprint(5)"], "5"),
    ],
)
def test_a_notebook_does_what_run_all_does(cells, output, printed):
    assert printed(program_of(*cells)) == output


@pytest.mark.parametrize("engine", ["bubblewrap", "none"])
def test_every_engine_runs_a_notebook_in_its_folder(engine, printed):
    cells = "%cd data\n%cd ../../..", AWAITS, "await one() + int(open('a.txt').read())"
    files = {"n/lab.ipynb": notebook("import h", *cells), "n/data/a.txt": "2", "h.py": ""}
    try:
        with open_sandbox(engine) as box:
            assert printed(choose(read_upload("a.zip", zipped(files))).required(), box) == "3"
    except Unavailable as error:
        pytest.skip(str(error))


def test_pypy_runs_a_notebook(printed):
    assert printed(replace(program_of("%time x = 1", "x + 1"), language="pypy")) == "2"


@pytest.mark.parametrize(
    ("name", "text", "output"),
    [
        ("lab.py", EXPORTED, "1 я"),
        ("LAB.PY", EXPORTED.replace("\n", "\r"), "1 я"),
        ("lab.py", "try:\n    get_ipython().system('ls')\nexcept NameError:\n    print(1)", "1"),
        ("lab.ipynb.py", STORED, "3"),
    ],
    ids=[
        "exported",
        "exported, saved otherwise",
        "a script that asks for Jupyter",
        "stored by 0.2.0",
    ],
)
def test_a_notebook_that_is_already_a_script_runs(name, text, output, printed):
    assert printed(program_of(text, name=name)) == output


def test_a_number_under_a_magic_can_be_set(printed):
    program = program_of("%%time\nA = 1", "%%capture\nB = 1", "%time C = 1\nprint(A, B, C)")
    assert printed(with_values(program, {"A": 2, "B": 3, "C": 4})) == "2 3 4"


def test_a_notebook_may_write_its_program_out(make_problem, box):
    text = notebook("%%writefile lab.py\n" + RIGHT, "!python lab.py < 1.in")
    choice = choose_program(make_problem(), read_upload("a.ipynb", text.encode()), box)
    assert choice.entry == "lab.py"


@pytest.mark.parametrize(
    ("cell", "verdict", "line"),
    [
        ("x = 1\n1 / 0", "RTE", 2),
        ("x = 1\nprint(1 +)", "CE", 2),
        ("\n\n%%time\n!ls \\\n  -l\n%time 1 / 0", "RTE", 6),
        ("import asyncio\nawait asyncio.sleep(1 / 0)", "RTE", 2),
        ("if 1:\n    x = 1\n  y = 2", "CE", 3),
    ],
)
def test_a_traceback_names_the_cell_and_nothing_of_ours(cell, verdict, line, make_problem, box):
    result = judge(make_problem(), program_of("%matplotlib inline\n" + READ, cell), box, jobs=1)
    assert (result.verdict, result.submission) == (verdict, "lab.ipynb")
    message = result.message or result.cases[0].message
    assert f'File "lab.ipynb", code cell 2, line {line}' in message
    assert message.count("File ") == 1


@pytest.mark.parametrize(
    "cells",
    [
        [READ, "%%timeit\nprint(a + b)"],
        [READ + "def solve():\n    print(a + b)", "%timeit solve()"],
    ],
)
def test_an_answer_printed_under_timeit_gets_a_hint_that_names_it(cells, make_problem, box):
    problem, program = make_problem(), program_of(*cells)
    (found,) = Hints(problem).explain(judge(problem, program, box, jobs=1), program, box).findings
    assert found.code == "timeit_not_run" and "code cell 2, line 1" in found.text


LINES = ["", "  ", "x = 1", "!ls", "!a \\\n b", "y = !ls", "%time x", "x?", "pip install a", "# c"]


@given(st.lists(st.lists(st.sampled_from(LINES), max_size=5), min_size=1, max_size=3))
def test_every_line_keeps_its_place_in_its_cell(cells):
    texts = ["\n".join([*lines, "here = 0"]) for lines in cells]
    [script] = notebook_files("a.ipynb", notebook(*texts).encode()).values()
    marked = [n for n, line in enumerate(script.split(b"\n"), 1) if line == b"here = 0"]
    expected = [(number, text.count("\n") + 1) for number, text in enumerate(texts, 1)]
    assert [cell_and_line(script, line) for line in marked] == expected


def test_a_notebook_in_the_third_format_is_read():
    sheet = {"cells": [{"cell_type": "code", "input": [RIGHT]}, {"cell_type": "heading"}]}
    [script] = notebook_files("a.ipynb", json.dumps({"worksheets": [sheet]}).encode()).values()
    assert RIGHT.encode() in script


def test_a_flood_of_magics_is_refused_by_cause():
    with pytest.raises(InputError, match="too many magics"):
        program_of("!ls\n" * 9 + "#" * 900_000)
