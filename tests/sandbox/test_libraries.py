"""What a Python program may import, and how its language is found."""

from dataclasses import replace

import pytest

from sandbox.languages import PYPY, PYTHON, language_named, language_of_program
from tests.sandbox import corpus
from tests.sandbox.running import built, output_of, printed, source_of

COMPILED = """import random, numba, numpy as np
from scipy.spatial.distance import cdist
@numba.njit(cache=True)
def draw():
    return random.random(), np.random.random()
print(cdist([[0, 0]], [[3, 4]])[0, 0], *draw())
"""
PLOTS = """import matplotlib
matplotlib.use("Agg")
import matplotlib.pyplot as plt
from matplotlib.animation import FuncAnimation
from mpl_toolkits.mplot3d import Axes3D
plt.rcParams["font.size"] = 9
figure, ((a, b, c), _) = plt.subplots(2, 3)
line, = a.plot([1, 2])
plt.savefig("cost.png")
import seaborn, plotly.express as px
from google.colab import drive
from IPython.display import clear_output as clear
from matplotlib.pyplot import *
counts, bins, patches = hist([1])
ylim(0, max(len(subplots(2)[1]), -gca().get_ylim()[0]))
class Car(plt.Circle):
    def __init__(self, axes: plt.Axes | None = None):
        super().__init__((0, 0), radius=1)
Car().set_color("red")
for bar in a.bar([1], [2]):
    a.text(bar.get_x() + bar.get_width() / 2, 0, f"{bar.get_height():.1f}")
import numpy as np
for each in np.ravel(plt.figure().subplots(1, 3))[2:]:
    low, high = each.get_xlim()
    each.plot(np.array([0.5]) * low, [int(high) + float(abs(low) ** 2)])
print(3)
"""
UNPACKED = """import matplotlib.pyplot as plt
from matplotlib import colormaps, colors
from matplotlib.patches import Rectangle
from matplotlib.path import Path
figure, axes = plt.subplots(2, 3)
(top, bottom), (left, right), (a, b, c, d, e, f) = axes[:, 0], axes[0, :2], axes.flat
_, ((only,),) = plt.subplots(squeeze=False)
first, second = a.plot([1], [2], "r", [3], [4])
line, = a.plot([1], [2], "r")
handles, labels = a.get_legend_handles_labels()
x0, x1, y0, y1 = plt.axis()
x, y, width, height = a.get_position().bounds
(r, g, b, _), (r, g, b, _) = plt.get_cmap("jet")(0.5), colormaps["jet"](0.5)
r, g, b = colors.to_rgb("red")
import numpy as np
np.dot(plt.cm.jet(np.arange(9))[:, :3] ** 2, [0.3, 0.6, 0.1])
import matplotlib.cm as cm
for six in cm.rainbow(np.linspace(0, 1, 6)), plt.bar(range(6), range(6)), plt.cm.tab10.colors:
    assert len(list(zip(range(axes.size), six))) == 6
width, height = plt.subplots()[1].get_position().size
tints = plt.get_cmap("jet", 5)
r, g, b, _ = tints(3 % tints.N + len(range(tints.N)))
wedges, texts, shares = plt.pie([1], autopct="%d")
box = a.add_patch(Rectangle((0, 0), 1, 2)) and Rectangle((0, 0), 1, 2)
if box and box.get_visible() and a.bar([1], [2])[0].get_height() > 0 and int(Path.MOVETO):
    a.text(box.get_x() + box.get_width() / 2, 0, f"{box.get_height():.1f}")
counts, edges, _ = plt.hist([1, 1, 3], bins=2)
print(*counts, *edges)
"""
PYLAB = """from mpl_toolkits.mplot3d import Axes3D
from math import *
from pylab import *
import pylab, matplotlib.pylab as again
from IPython.display import *
from matplotlib.patches import *
figure, (left, right) = subplots(1, 2)
plot(linspace(0, 1)); gca().add_patch(Ellipse((0, 0), 1, 2)); plt.show(); clear_output()
print(max(1, 2), *sqrt(array([9])), norm([3, 4]), pylab.arange(4).sum(), again.floor(pi), rand())
"""
BARS = """import tqdm
from tqdm.contrib import tenumerate
assert len(tqdm.tqdm("ab")) == len(dict(tenumerate("ab"))) == 2
assert list(tqdm.tqdm(iter("ab"), total=float("inf"))) == ["a", "b"]
bar = tqdm.tqdm("abc", total=None)
assert [bar.n for _ in bar] == [0, 1, 2] and len(bar) == bar.n == 3
bar.reset(total=5)
assert (bar.n, bar.total) == (0, 5)
from tqdm.auto import trange
with tqdm.tqdm(total=9, desc="steps") as bar:
    for step in trange(1, 3, leave=False):
        bar.update(step)
        bar.set_postfix(cost=1)
tqdm.tqdm.write(str(sum(tqdm.tqdm([bar.n, 4]))))
"""


@pytest.mark.long
def test_scipy_and_numba_run_and_follow_the_seed(shared_box):
    with built(shared_box("docker"), {"main.py": COMPILED}) as run:
        first, again, other = (printed(run(seed=seed)).split() for seed in (1, 1, 2))
    assert first == again
    assert set(first) & set(other) == {"5.0"}


def test_pandas_and_yaml_can_read_a_programs_data(shared_box):
    source = "import pandas, yaml\nprint(pandas.Series(yaml.safe_load(open('a.yaml'))).sum())"
    assert output_of(shared_box("docker"), {"main.py": source, "a.yaml": "[1, 2]"}) == "3"


def test_matplotlib_can_be_imported_and_draws_nothing(each_box):
    assert output_of(each_box, {"main.py": PLOTS}) == "3"


def test_results_of_drawing_have_as_many_items_as_in_matplotlib(shared_box):
    assert output_of(shared_box("docker"), {"main.py": UNPACKED}) == "2.0 1.0 1.0 2.0 3.0"


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("if Bbox([[0, 0], [1, 1]]).overlaps(Bbox([[2, 2], [3, 3]])): pass", "Bbox.overlaps"),
        ("Bbox.intersection(Bbox.unit(), Bbox.unit()).width == 0", "Bbox.intersection"),
        ("m.path.Path([]).contains_points([]).sum() > 0 or 1", "Path.contains_points"),
        ("float(plt.Rectangle((0, 0), 2, 3).get_width() * 2)", "Rectangle.get_width"),
        ("not plt.text(0, 0, 'a').get_window_extent().overlaps(None)", "overlaps"),
        ("for each in m.tri.Triangulation([], []).edges: pass", "Triangulation.edges"),
    ],
)
def test_geometry_is_refused_by_name(shared_box, code, name):
    imports = "import matplotlib as m, matplotlib.pyplot as plt\n"
    source = f"{imports}from matplotlib.transforms import Bbox\n{code}"
    with built(shared_box("docker"), {"main.py": source}) as run:
        assert f"NotImplementedError: {name} has no answer" in run().stderr.decode()


def test_pylab_computes_with_numpy_and_follows_the_seed(shared_box):
    with built(shared_box("docker"), {"main.py": PYLAB}) as run:
        first, again, other = (printed(run(seed=seed)) for seed in (1, 1, 2))
    assert first.startswith("2 3.0 5.0 6 3.0 0.") and first == again != other


def test_a_loop_under_a_progress_bar_runs(shared_box):
    assert output_of(shared_box("docker"), {"main.py": BARS}) == "7"


def test_a_program_has_its_packages_and_data_files(shared_box):
    files = {
        "main.py": "from lab.search import *\nprint(best, open('params.json').read())",
        "lab/search.py": "from . import moves\nbest = moves.count",
        "lab/moves.py": "count = 2",
        "params.json": "{}",
    }
    for language in (PYTHON, PYPY):
        assert output_of(shared_box("docker"), files, language) == "2 {}"


@pytest.mark.parametrize(
    ("files", "libraries"),
    [
        ({"main.py": "import os, numpy as np, scipy.optimize  # numba"}, ["numpy", "scipy"]),
        ({"main.py": "\ufefffrom numba import (\r\n njit,\r\n)\r\nnew syntax ?"}, ["numba"]),
        ({"main.py": "try: import numba\nexcept: import_module('scipy')"}, ["scipy", "numba"]),
        ({"main.py": "import helper", "helper.py": "def f():\n\timport scipy"}, ["scipy"]),
        (
            {"main.py": "from a import b", "a/b.py": "from .c import *", "a/c.py": "import numba"},
            ["numba"],
        ),
        ({"main.py": "from scipy import (  # why\n stats)"}, ["scipy"]),
        ({"main.py": "import os, \\\r\n отжиг as о", "отжиг.py": "import numba"}, ["numba"]),
        ({"main.py": "print(1)", "plot.py": "import scipy, main"}, []),
        ({"main.py": "try:  # Colab?\n    import google.colab\nexcept: import numba"}, ["numba"]),
        ({"main.py": "try: import google\nexcept: pass\nif COLAB:\n from google import a"}, []),
        ({"main.py": "try: import google\nexcept: pass\nfrom google import a"}, ["google"]),
        ({"main.py": "try:\n # Colab?\n import google\nexcept: pass"}, []),
        ({"main.py": "import numba", "numba.py": ""}, []),
        ({"main.py": "'''\nimport numba\n'''; print(f'{'import scipy'}')"}, []),
        ({"main.py": "exec(open('lib/a.py').read())", "lib/a.py": "import numba"}, ["numba"]),
    ],
)
def test_only_libraries_that_the_entry_point_leads_to_are_made_ready(files, libraries):
    assert [each.name for each in source_of(files).libraries] == libraries


def test_imports_from_elsewhere_are_found_in_every_own_file():
    files = {"main.py": "import os\nfrom lab import search", "lab/search.py": "\nimport torch.nn"}
    assert source_of(files).imports == ["os", "torch.nn"]


@pytest.mark.parametrize(
    ("first_line", "language"),
    [
        (b"#!/usr/bin/env pypy3\r", PYPY),
        (b"\xef\xbb\xbf#! /opt/python/bin/pypy3.11 -u", PYPY),
        (b"#!/home/pypy/bin/python3", PYTHON),
        (b"# try pypy3", PYTHON),
    ],
)
def test_the_first_line_chooses_between_pythons(first_line, language):
    files = {"a.py": b"", "main.py": first_line + b"\nprint(1)\n"}
    assert language_of_program(files) is language_of_program(files, "main.py") is language


def test_pypy_can_be_named_and_is_what_runs(shared_box):
    files = {"main.py": "import sys\nprint(sys.implementation.name)"}
    assert output_of(shared_box("docker"), files, language_named("PyPy")) == "pypy"
    with built(shared_box("docker"), {"main.py": "import numpy"}, PYPY) as run:
        assert b"No module named 'numpy'" in run().stderr
    assert language_named("python3") is PYTHON


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("main.py", "#!/usr/bin/env pypy3\nopen(__file__ + '.log', 'w').write('1')\nprint(3)"),
        (
            "main.go",
            'package main\nimport "os"\nfunc main() { if os.WriteFile("log", nil, 0o600) == nil '
            '{ os.Stdout.WriteString("3") } }',
        ),
    ],
)
def test_a_program_can_write_beside_itself_where_that_is_allowed(shared_box, name, text):
    problem = replace(corpus.problem_of(memory_mib=256), allow_file_writing=True)
    assert corpus.run(shared_box("docker"), text, problem, name).verdict == "AC"
