"""Python, under CPython."""

import re

from sandbox.languages.python_imports import imported_modules
from sandbox.languages.record import Language, Library

# These only show things. `google` is there for Colab's `google.colab`.
_DRAWING = "matplotlib pylab mpl_toolkits seaborn plotly IPython ipywidgets google"
STAND_INS = (
    *(Library(name, stand_in="support/drawing_stand_in.py") for name in _DRAWING.split()),
    Library("tqdm", stand_in="support/tqdm_stand_in.py"),
)
_LIBRARIES = (
    Library("numpy"),
    Library("scipy", ("python3-scipy",)),
    Library("numba", ("python3-scipy", "python3-numba")),  # its linear algebra is scipy's
    Library("pandas", ("python3-pandas",)),
    Library("yaml", ("python3-yaml",)),
    *STAND_INS,
)

# Each of these imports without side effects, and keeps no hold on the standard streams.
_PRELOADABLE = frozenset(
    """array bisect cmath collections copy dataclasses datetime decimal enum fractions functools
    heapq itertools json math operator pathlib random re statistics string struct threading typing
    numpy scipy numba pandas""".split()  # noqa: SIM905
)
# These load on first use, with no import statement, so a mention is enough.
_PARTS = {
    "numpy": "random",
    "scipy": "cluster fft integrate interpolate linalg ndimage optimize signal sparse spatial "
    "special stats",
}

# The runner finds the entry point's code beside its source, and Python finds that of the other
# modules where it always does. This saves compiling them for each case.
_COMPILE_PYTHON = """
import marshal, os, sys
print(*sys.version_info[:2], sep=".")
folder, name = os.path.split(entry := sys.argv[1])
try:
    with open(entry, "rb") as source:
        text = source.read()
    try:
        code = compile(text, "<work>/" + entry, "exec")
    except SyntaxError:  # it quotes the file by that name, which may be an earlier version
        code = None
    code = code or compile(text, entry, "exec")
except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
    sys.excepthook(type(error), error.with_traceback(None), None)
    sys.exit(1)
with open(os.path.join(folder, f".{name}.code"), "wb") as compiled:
    marshal.dump(code, compiled)
sys.path = [folder for folder in sys.path if folder]  # the program's modules must not run now
sys.stderr = None  # a module's errors and warnings matter only if it is imported
for module in {*sys.argv[2:]} - {"./" + entry}:
    import py_compile
    checked = py_compile.PycInvalidationMode.CHECKED_HASH
    py_compile.compile(module, quiet=2, invalidation_mode=checked)
"""

PYTHON = Language(
    code="python3",
    title="Python",
    names=("python", "python3", "py", "cpython"),
    package_codes=("python3", "python3numpy"),
    extensions=(".py", ".py3"),
    compile=("python3", "-c", _COMPILE_PYTHON),
    run=("python3", "<work>/<entry>"),
    self_test="import numpy\nprint(numpy.array(input().split(), int).sum())\n",
    packages=("python3", "python3-numpy"),
    tool="python3",
    libraries=_LIBRARIES,
    find_imports=imported_modules,
    real_clock=r"\b(subprocess|ctypes|forkserver|os\.times)\b|[\"']spawn[\"']",
    interpreters=("python3", "python"),
    entry_points=("__main__.py", "main.py"),
    divides_whole=False,
    has_main_function=False,
    grammar="python",
    starter="# <advice>\n",
    flush="print(..., flush=True)",
    crash=r"^Traceback \(most recent call last\)",
    out_of_memory=r"^[\w.]*MemoryError\b.*\n?\Z",
)


def preloaded_modules(imports: frozenset[str], code: bytes) -> list[str]:
    """What the runner should import once, so that no case has to."""
    names = sorted(_PRELOADABLE.intersection(name.partition(".")[0] for name in imports))
    for library in _PARTS.keys() & names:
        words = set(re.findall(r"\w+", code.decode("latin-1")))
        names += [f"{library}.{part}" for part in _PARTS[library].split() if part in words]
    return names
