"""Right programs with students' habits, through the real sandbox."""

import pytest

from checker.judge.choose import choose_program
from checker.judge.judge import judge
from checker.submission.choose import choose
from checker.submission.read import read_upload
from tests.submission.files import GO, PYCHARM, READ, RIGHT, WRONG, notebook, zipped

ADD = "def add(a, b):\n    return a + b\n"
USES_ADD = READ + "print(add(a, b))\n"
GO_ADD = "package main\n// called from main()\nfunc add(a, b int) int { return a + b }\n"
C_MAIN = 'int main() { int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b)); }\n'
C_ADD = "int add(int a, int b) { return a + b; }\n"
OPENS = READ + "print(a + b + int(open(%r).read()))\n"
PREFERS_A_FILE = "import os, sys\nif os.path.exists('in.txt'): sys.stdin = open('in.txt')\n" + RIGHT
GUARDED = "if __name__ == '__main__':\n    input()\n    print(3)"

# The first file is the one that must be chosen.
RIGHT_ONES = {
    "star import": {"main.py": "from helpers import *\n" + USES_ADD, "helpers.py": ADD},
    "import by name": {"a.py": "add = __import__('h' + '1').add\n" + USES_ADD, "h1.py": ADD},
    "data": {"random.py": "import random\n" + OPENS % "params.json", "params.json": "0"},
    "data as on Windows": {"a.py": OPENS % "Data\\P.txt", "data/p.txt": "0"},
    "data from the project's top": {"src/a.py": OPENS % "data/p.txt", "data/p.txt": "0"},
    "data a folder up": {"src/a.py": OPENS % "../data/p.txt", "data/p.txt": "0"},
    "a sample beside it": {"a.py": PREFERS_A_FILE, "in.txt": "1 2\r\n"},
    "a sample that it needs": {"a.py": "open('1.in').read()\n" + RIGHT, "1.in": "1 2"},
    "its own test beside it": {"a.py": PREFERS_A_FILE, "in.txt": "5 5"},
    "package from the top": {"src/a.py": "from src.h import add\n" + USES_ADD, "src/h.py": ADD},
    "a standard name above": {"s/a.py": "import random\n" + RIGHT, "random.py": "1 / 0"},
    "plots from a subfolder": {
        "src/a.py": "import sys; sys.path.append('../lib')\nfrom h import add\n" + USES_ADD,
        "lib/h.py": "import matplotlib.pyplot\n" + ADD,
    },
    "python -m": {"p/__main__.py": "from .h import add\n" + USES_ADD, "p/h.py": ADD},
    "plot.py imports it": {"solution.py": RIGHT, "plot.py": "import solution"},
    "a wrapper imports it": {"lab.py": RIGHT, "pictures.py": "import lab"},
    "it builds on another": {"b.py": "import a\n" + RIGHT, "a.py": GUARDED},
    "PyCharm's main.py": {"lab1.py": RIGHT, "main.py": PYCHARM},
    "saved in the environment": {"venv/a.py": RIGHT, "venv/pyvenv.cfg": "", "main.py": PYCHARM},
    "another problem's main.py": {"lab2.py": RIGHT, "main.py": WRONG},
    "named as a test": {"test.py": RIGHT, "notes.py": "x = 1"},
    "an old version": {"lab.py": RIGHT, "old/lab.py": READ + "print(3)"},
    "a commented copy": {"b.py": RIGHT, "a_final.py": "# Done\n" + RIGHT.replace(" + ", "+")},
    "go module": {
        "cmd/a.go": (GO % "sum.Add(a, b)").replace('"fmt"', '("fmt"; "x.kz/lab/sum")'),
        "sum/sum.go": "package sum\nfunc Add(a, b int) int { return a + b }\n",
        "sum/sum_test.go": "package sum\n",
        "go.mod": "module x.kz/lab\n\ngo 1.21\n",
    },
    "notebook": {"a.ipynb": notebook("!pip install x\nfrom h import add", USES_ADD), "h.py": ADD},
    "a notebook that only shows a value": {"a.ipynb": notebook(READ + "# print it\na + b")},
    "an empty folder": {"a.py": "import os; os.stat('logs')\n" + RIGHT, "logs/.gitkeep": ""},
    "a backup in a zip": {"b.py": RIGHT, "all.zip": zipped({"a.py": READ + "print(3)"})},
    "from Colab": {
        "a.ipynb": notebook("from google.colab import drive\n%run h.ipynb", USES_ADD),
        "h.ipynb": notebook(ADD),
    },
    "Colab's name for a copy": {"a": "", "a_ipynb_": notebook(RIGHT)},
    "a notebook that enters a folder": {
        "a.ipynb": notebook("%cd gone\n%cd src", "from h import add\n%run 'my lab.py'"),
        "src/h.py": ADD,
        "src/my lab.py": USES_ADD,
    },
    "go module beside it": {
        "app/a.go": (GO % "sum.Add(a, b)").replace('"fmt"', '("fmt"; "sum")'),
        "app/go.mod": "module app\ngo 1.21\nrequire sum v0.0.0\nreplace sum => ../sum\n",
        "sum/sum.go": "package sum\nfunc Add(a, b int) int { return a + b }\n",
        "sum/go.mod": "module sum\n",
    },
    "go workspace": {
        "app/a.go": (GO % "sum.Add(a, b)").replace('"fmt"', '("fmt"; "x.kz/sum")'),
        "app/go.mod": "module app\ngo 1.21\n",
        "my sum/sum.go": "package sum\nfunc Add(a, b int) int { return a + b }\n",
        "my sum/go.mod": "module x.kz/sum\ngo 1.99.1\n",
        "go.work": 'go 1.99.1\r\nuse (\r\n\t.\\app // (mine)\r\n\t./lab2\r\n)\r\nuse "./my sum"',
    },
    "another module's workspace": {"a.go": GO % "a + b", "go.mod": "module a", "go.work": "use b"},
    "%run by a variable, and as on Windows": {
        "a.ipynb": notebook("f = 'h.py'\n%run $f\n%run .\\lib\\r.py", "print(add(a, b))"),
        "h.py": ADD,
        "lib/r.py": READ,
    },
    "%run with arguments, of a file that exits": {
        "a.ipynb": notebook("%run h.py -k 1", READ + "print(a + b * k)"),
        "h.py": "import sys\nk = int(sys.argv[2])\nsys.exit()",
    },
    "import_ipynb": {
        "a.ipynb": notebook("import import_ipynb\nfrom h import add", USES_ADD),
        "h.ipynb": notebook("%matplotlib inline\nimport seaborn", ADD),
    },
    "a notebook named as a library": {"tqdm.ipynb": notebook("import tqdm", RIGHT), "a.txt": ""},
    "%pylab": {"a.ipynb": notebook("%pylab inline", READ + "plot([a]); print(add(a, b))")},
    "go helper": {"main.go": GO % "add(a, b)", "h.go": GO_ADD, "gen.go": GO % "7"},
    "go scratch file": {"a.go": GO % "a + b", "x.go": "package main\nvar x int = ``"},
    "c includes a source": {"a.c": '#include <stdio.h>\n#include "h.c"\n' + C_MAIN, "h.c": C_ADD},
    "c header in another folder": {
        "src/a.c": '#include "../include/h.h"\n' + C_MAIN,
        "src/h.c": C_ADD,
        "include/h.h": "#include <stdio.h>\nint add(int, int);\n",
    },
}


@pytest.mark.parametrize("habit", RIGHT_ONES)
def test_a_right_program_is_found_and_accepted(habit, make_problem, box):
    problem, files = make_problem(), RIGHT_ONES[habit]
    submitted = read_upload("lab.zip", zipped({f"lab/{n}": text for n, text in files.items()}))
    choice = choose_program(problem, submitted, box)
    assert choice.entry.startswith(f"lab/{next(iter(files))}"), choice.note
    result = judge(problem, choice.program, box, jobs=1)
    assert result.verdict == "AC", result


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({"src/a.py": "from h import add\n" + USES_ADD, "lib/h.py": ADD}, "cannot find lib/h.py"),
        ({"a.py": "from h import add\n" + USES_ADD, "x/h/__init__.py": ADD}, "cannot find x/h,"),
        ({"a.c": '#include "h.h"\n' + C_MAIN, "include/H.h": C_ADD}, "cannot find include/H.h"),
        ({"lab": RIGHT, "notes.txt": "See the code."}, "no source file"),
    ],
)
def test_another_layout_gets_a_sentence_and_is_not_judged(files, says, make_problem, box):
    choice = choose_program(make_problem(), read_upload("lab.zip", zipped(files)), box)
    assert choice.program is None and says in choice.note


def test_a_library_that_is_not_installed_is_the_programs_own_fault(make_problem, box):
    files = {"a.py": "import torch\n" + RIGHT, "lib/h.py": ADD}
    assert choose_program(make_problem(), read_upload("a.zip", zipped(files)), box).entry == "a.py"


def test_secret_cases_never_choose(make_problem, box):
    files = {"a.py": RIGHT, "b.py": READ + "print(3)"}
    choice = choose_program(make_problem(), read_upload("lab.zip", zipped(files)), box)
    assert choice.program is None and "a.py, b.py" in choice.note


@pytest.mark.parametrize(
    ("wanted", "entry"), [("B*", "b.py"), ("./b.py", "b.py"), (".", "main.py")]
)
def test_a_glob_picks_among_the_files(wanted, entry):
    submitted = read_upload("lab.zip", zipped({"main.py": RIGHT, "b.py": WRONG}))
    assert choose(submitted, wanted=wanted).entry == entry


def test_a_wrong_program_is_still_the_one_that_is_judged(make_problem, box):
    files = {"lab1.py": WRONG, "main.py": PYCHARM, "plot.py": "import lab1, matplotlib"}
    choice = choose_program(make_problem(), read_upload("lab.zip", zipped(files)), box)
    assert choice.entry == "lab1.py" and "lab1.py was judged" in choice.note
