"""Python, under PyPy: several times as fast on plain loops, but without numpy."""

from dataclasses import replace

from sandbox.languages.python import CHECK_SYNTAX, PYTHON, STAND_INS
from sandbox.languages.record import SUPPORT, Portable

# It is not forked from the runner, so it gets its seed from sitecustomize.
_COMPILE = f"""
import compileall, os, shutil, sys
print(*sys.version_info[:2], sep=".")
os.makedirs(".support", exist_ok=True)
shutil.copy("{SUPPORT}/runner/seeds.py", ".support/sitecustomize.py")
compileall.compile_dir(".support", quiet=1, invalidation_mode=compileall.py_compile.\
PycInvalidationMode.UNCHECKED_HASH)
{CHECK_SYNTAX}"""

PYPY = replace(
    PYTHON,
    code="pypy",
    title="PyPy",
    names=("pypy", "pypy3"),
    package_codes=("pypy3", "python3"),
    interpreters=("pypy3", "pypy"),
    compile=("/usr/bin/env", "pypy3", "-I", "-c", _COMPILE),
    # By default PyPy sizes its nursery by the processor's cache, so memory would vary by machine.
    run=(
        "/usr/bin/env",
        "PYTHONPATH=<work>/.support",
        "LD_PRELOAD=<clock>",
        "PYPY_GC_NURSERY=4M",
        "pypy3",
        "<work>/<entry>",
    ),
    support=("runner/seeds.py",),
    packages=("pypy3",),
    tool="pypy3",
    portable=Portable(("pypy3", *PYTHON.compile[1:]), ("pypy3", "<work>/<entry>")),
    add_on=True,
    libraries=STAND_INS,
    self_test="print(sum(map(int, input().split())))\n",
)
