"""Python, under CPython."""

from sandbox.languages.record import Language

# The runner finds the compiled code beside the source, which saves compiling it for each case.
_COMPILE_PYTHON = """
import marshal, os, sys
print(*sys.version_info[:2], sep=".")
folder, name = os.path.split(entry := sys.argv[1])
try:
    with open(entry, "rb") as source:
        code = compile(source.read(), "<work>/" + entry, "exec")
except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
    sys.excepthook(type(error), error.with_traceback(None), None)
    sys.exit(1)
with open(os.path.join(folder, f".{name}.code"), "wb") as compiled:
    marshal.dump(code, compiled)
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
    interpreters=("python3", "python"),
    entry_points=("__main__.py", "main.py"),
    has_main_function=False,
    grammar="python",
    starter="# <advice>\n",
    flush="print(..., flush=True)",
    crash=r"^Traceback \(most recent call last\)",
    out_of_memory=r"^[\w.]*MemoryError\b.*\n?\Z",
)
