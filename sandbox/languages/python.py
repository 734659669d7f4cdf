"""Python, under CPython."""

import re
from collections.abc import Collection, Iterable

from sandbox.languages.python_imports import program_imports
from sandbox.languages.record import LAUNCHER, Language, Library

# These only show things. `google` is there for Colab's `google.colab`.
_DRAWING = "matplotlib pylab mpl_toolkits seaborn plotly IPython ipywidgets google"
STAND_INS = (
    *(Library(name, stand_in="support/drawing_stand_in.py") for name in _DRAWING.split()),
    Library("tqdm", stand_in="support/tqdm_stand_in.py"),
    Library("sokol", stand_in="support/sokol_stand_in.py"),
)
# numba's linear algebra. These hold none of scipy's solvers; the last is for scipy 1.16 and later.
_BLAS = ("scipy.linalg.cython_blas", "scipy.linalg.cython_lapack", "scipy._cyutility")
_LIBRARIES = (
    Library("numpy"),
    Library("scipy", ("python3-scipy",), needs=("numpy", "decorator")),
    Library("numba", ("python3-scipy", "python3-numba"), needs=("numpy", "llvmlite", *_BLAS)),
    Library("pandas", ("python3-pandas",), needs=("numpy", "dateutil", "pytz", "tzdata", "six")),
    Library("yaml", ("python3-yaml",)),
    *STAND_INS,
)

# Each of these imports without side effects, and keeps no hold on the standard streams.
_PRELOADABLE = frozenset(
    """argparse array bisect cmath collections contextlib contextvars copy dataclasses datetime
    decimal enum fractions functools gettext heapq html itertools json locale math operator pathlib
    random re statistics string struct textwrap threading typing numpy scipy numba pandas
    """.split()  # noqa: SIM905
)
# These load on first use, with no import statement, so a mention is enough.
_PARTS = {
    "numpy": "random typing",
    "scipy": "cluster fft integrate interpolate linalg ndimage optimize signal sparse spatial "
    "special stats",
}

# Defines `compiled`, which gives the entry point's code under a name, and checks that it compiles.
CHECK_SYNTAX = f"""
entry, launch = sys.argv[1], os.environ.get("SOKOL_LAUNCH")
def compiled(name, path=entry):
    with open(path, "rb") as source:
        text = source.read()
    if not launch or path != entry:
        return compile(text, name, "exec")
    exec(compiled("{LAUNCHER}", "{LAUNCHER}"), launcher := dict(__name__="launcher"))
    return launcher["compile_entry"](launch, text, name)
try:
    try:
        code = compiled("<work>/" + entry)
    except SyntaxError:  # it quotes the file by that name, which may be an earlier version
        code = None
    code = code or compiled(entry)
except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
    sys.excepthook(type(error), error.with_traceback(None), None)
    sys.exit(1)
"""
# The runner finds the entry point's code beside its source, and Python finds that of the other
# modules where it always does. This saves compiling them for each case.
_COMPILE_PYTHON = f"""
import marshal, os, sys
print(*sys.version_info[:2], sep=".")
{CHECK_SYNTAX}
def save(path, code):
    folder, name = os.path.split(path)
    with open(os.path.join(folder, "." + name + ".code"), "wb") as file:
        marshal.dump(code, file)
save(entry, code)
if launch:
    save("{LAUNCHER}", compiled("<work>/{LAUNCHER}", "{LAUNCHER}"))
sys.path = [folder for folder in sys.path if folder]  # the program's modules must not run now
sys.stderr = None  # a module's errors and warnings matter only if it is imported
for module in set(sys.argv[2:]).difference(["./" + entry]):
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
    find_imports=program_imports,
    real_clock=r"\b(subprocess|ctypes|timerfd_create|SO_RCVTIMEO|SO_SNDTIMEO)\b",
    interpreters=("python3", "python"),
    entry_points=("__main__.py", "main.py"),
    divides_whole=False,
    has_main_function=False,
    grammar="python",
    starter="# <advice>\n",
    flush="print(..., flush=True)",
    crash=r"^Traceback \(most recent call last\)",
    not_found=r"^ModuleNotFoundError: No module named '(\w+)'",
    out_of_memory=r"^[\w.]*MemoryError\b.*\n?\Z",
)


def modules_of(libraries: Collection[str]) -> list[str]:
    """What a program that is allowed these libraries may import, with all that they need."""
    allowed = (each for each in _LIBRARIES if each.name in libraries)
    return [name for each in allowed for name in (each.name, *each.needs)]


def preloaded_modules(imports: Iterable[str], code: bytes) -> list[str]:
    """What the runner should import once, so that no case has to."""
    names = sorted(_PRELOADABLE.intersection(name.partition(".")[0] for name in imports))
    for library in _PARTS.keys() & names:
        words = set(re.findall(r"\w+", code.decode("latin-1")))
        names += [f"{library}.{part}" for part in _PARTS[library].split() if part in words]
    return names
