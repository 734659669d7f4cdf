"""A problem's list of libraries: how it is written, and that programs are held to it."""

from dataclasses import replace

import pytest

from checker.errors import InputError
from checker.hints.explain import Hints
from checker.judge.judge import judge
from checker.judge.result import Verdict
from checker.package.libraries import ALL
from checker.package.model import Program
from sandbox.languages import PYTHON
from sandbox.pool import open_sandbox

SUM = "print(sum(map(int, input().split())))\n"
NUMPY = "/usr/lib/python3/dist-packages/numpy/__init__.py"
# Each way ends with an error, or the program does.
EVERY_WAY = f"""
import importlib.machinery as machinery, importlib.util, multiprocessing, os, subprocess, sys
def load():
    import numpy
def by_path():
    spec = importlib.util.spec_from_file_location("numpy", "{NUMPY}")
    spec.loader.get_data(spec.origin)
def by_link():
    os.symlink("{NUMPY}", "/tmp/mine.py")
    open("/tmp/mine.py")
def afresh():
    sys.meta_path[:] = [machinery.BuiltinImporter, machinery.FrozenImporter, machinery.PathFinder]
    sys.path.insert(0, "/usr/lib/python3/../python3/dist-packages")
    __import__("numpy")
def child(*options):
    subprocess.run([sys.executable, *options, "-c", "import numpy"], check=True)
def spawned():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(load)
if __name__ == "__main__":
    assert "numpy" not in sys.modules and not importlib.util.find_spec("numpy")
    ways = [load, lambda: importlib.import_module("numpy"), lambda: exec("import numpy")]
    for way in [*ways, by_path, by_link, child, lambda: child("-I"), spawned, afresh]:
        try:
            way()
        except (ImportError, PermissionError, subprocess.CalledProcessError):
            continue
        sys.exit(f"{{way}} worked")
    os.mkdir("/tmp/folder")
    open("/tmp/file", "w").close()
    os.rename("/tmp/file", "/tmp/folder/file")
    print(sum(map(int, open("/dev/stdin").read().split())))
"""
NUMBA = """import importlib, multiprocessing, numba, numpy as np, pathlib, sys
def total(numbers):
    return numba.njit(lambda a: np.dot(a, np.ones(2)) * np.linalg.det(np.eye(2) @ np.eye(2)))(
        np.array(numbers, float)
    )
if __name__ == "__main__":
    assert total([1, 2]) == 3
    for name in ("scipy", "scipy.linalg", "scipy.optimize", "scipy.sparse.csgraph"):
        for way in (__import__, importlib.import_module):
            try:
                way(name)
            except ImportError:
                continue
            sys.exit(f"{name} is there")
    readable, blas = [], pathlib.Path(sys.modules["scipy.linalg.cython_blas"].__file__)
    for path in blas.parents[1].rglob("*"):
        try:
            path.open("rb").close()
            readable.append(path.name.partition(".")[0])
        except OSError:
            pass
    assert sorted(readable) == ["cython_blas", "cython_lapack"], readable
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(round(pool.apply(total, [input().split()])))
"""


@pytest.fixture
def allowing(make_problem):
    def make(libraries):
        files = {"sokol.yaml": f"libraries: {libraries}\n"}
        return make_problem(files=files, limits={"time_limit": 20, "memory": 1024})

    return make


def judged(problem, box, source, **others):
    files = {"main.py": source, **{f"{name}.py": text for name, text in others.items()}}
    program = Program("main.py", {n: text.encode() for n, text in files.items()}, None, "main.py")
    result = judge(problem, program, box, cases=problem.samples, jobs=1)
    return Hints(problem).explain(result, program, box)


def accepted(result):
    assert result.verdict is Verdict.AC, str(result.cases[0].message)


@pytest.mark.parametrize("kind", ["docker", "bubblewrap"])
def test_no_way_of_importing_reaches_a_refused_library(allowing, kind):
    problem = allowing([])
    with open_sandbox(kind, reuse=True) as box:
        accepted(judged(replace(problem, libraries=None), box, "import numpy\n" + SUM))
        accepted(judged(problem, box, EVERY_WAY))


def test_with_no_sandbox_a_plain_import_is_refused(allowing):
    with open_sandbox("none") as box:
        accepted(judged(allowing("[numpy]"), box, "import numpy\n" + SUM))
        result = judged(allowing("[numpy]"), box, "import yaml\n" + SUM)
    assert [finding.code for finding in result.findings] == ["library_not_allowed"]


def test_the_student_gets_one_sentence(allowing, box):
    result = judged(allowing("[numpy]"), box, "import numpy\nfrom scipy.optimize import milp\n")
    assert result.verdict is Verdict.RTE
    assert [finding.text for finding in result.findings] == [
        "The program imports scipy, but in this problem Python may use only its standard library, "
        "numpy. See main.py, line 2: from scipy.optimize import milp"
    ]
    caught = "try:\n    from scipy.optimize import milp\nexcept ImportError:\n    pass\nmilp()\n"
    assert judged(allowing("[numpy]"), box, caught).findings[0].code == "library_not_allowed"


def test_own_files_and_drawing_need_no_library(allowing, box):
    source = (
        "import matplotlib.pyplot as plt, pylab, scipy, sokol, tqdm\nplt.hist([1])\nscipy.add()"
    )
    accepted(judged(allowing("none"), box, source, scipy=f"def add():\n    {SUM}"))


@pytest.mark.long
def test_numba_has_linear_algebra_and_nothing_else_of_scipy(allowing, box):
    problem = allowing("[numba]")
    accepted(judged(problem, box, NUMBA))
    result = judged(problem, box, "import numba\nfrom scipy.optimize import milp\n")
    [finding] = result.findings
    assert (finding.code, finding.place.line) == ("library_not_allowed", 2)


@pytest.mark.long
def test_a_listed_library_has_what_it_needs(allowing, box):
    for name, use in (
        ("pandas", "pandas.date_range('2020', periods=2, tz='UTC').to_frame().describe()"),
        ("scipy", "scipy.optimize.milp([1], bounds=(0, 1))"),
        ("yaml", "yaml.load('1', yaml.CLoader)"),
    ):
        accepted(judged(allowing(f"[{name}]"), box, f"import {name}\n{use}\n{SUM}"))
    accepted(judged(allowing("[]"), box, f"#!pypy3\nimport random, fractions\n{SUM}"))
    result = judged(allowing("[]"), box, "#!pypy3\nimport yaml\n")
    assert result.findings[0].code == "library_not_allowed"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("[Numba, matplotlib]", ("numpy", "numba")),
        ("NumPy, PyYAML", ("numpy", "yaml")),
        ("[]", ()),
        ("", None),
    ],
)
def test_a_list_as_people_write_it(allowing, written, meant):
    assert allowing(written).libraries == meant


def test_a_list_can_name_each_library_of_the_sandbox():
    real = [each for each in PYTHON.libraries if not each.stand_in]
    assert {each.name: tuple(n for n in each.needs if n in ALL) for each in real} == ALL


def test_a_misspelt_list_does_not_allow_everything(allowing):
    with pytest.raises(InputError, match="libraries: Sokol has no library 'nunpy'"):
        allowing("[nunpy]")
