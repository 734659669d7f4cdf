"""A fork of the warm interpreter does all that `python3 FILE` does in the same sandbox."""

import re

import pytest

from sandbox.build import Source
from sandbox.languages import PYTHON
from sandbox.records import Run, RunLimits
from tests.sandbox.corpus import run

INPUT = "1 2\r\nпривет\n".encode() + b"\xff\nlast"
RECURSE = "def down(n):\n    return down(n - 1) + 1 if n else 0\n"
POOL = """import multiprocessing
def square(x):
    return x * x
if __name__ == "__main__":
    with multiprocessing.get_context("{}").Pool(2) as pool:
        print(pool.map(square, range(5)))
"""
PROGRAMS = {
    "main": "print(__name__, __file__, __spec__, __package__, __doc__, sorted(globals()))",
    "main module": "import __main__, sys\nx = 1\nprint(__main__.x, sys.argv, sys.path)",
    "flags": "import sys, gc\nprint(sys.flags, sys.executable, gc.isenabled(), __debug__)",
    "environment": """import os
os.environ.pop("LD_PRELOAD", None)  # the fair clock
print(sorted(os.environ.items()), os.getcwd(), os.umask(0))""",
    "builtins": "print(type(__builtins__), callable(help))\nexit(4)",
    "open(0)": "print(open(0, 'rb').read())",
    "input": "print(ascii([input() for _ in range(4)]))\ninput()",
    "stdin.buffer": "import sys\nprint(sys.stdin.buffer.readline(), sys.stdin.buffer.read())",
    "/dev/stdin": "open('/dev/stdout', 'wb').write(open('/dev/stdin', 'rb').read())",
    "fileinput": "import fileinput\nprint(next(fileinput.input([])))",
    "streams": """import sys
for s in sys.stdin, sys.stdout, sys.stderr:
    print(s, s.errors, s.line_buffering, s.isatty(), s.fileno(), s.seekable(), type(s.buffer))""",
    "reconfigure": "import sys\nsys.stdout.reconfigure(encoding='cp1251')\nprint('круг')",
    "exit code": "import sys\nprint(1)\nsys.exit(258)",
    "exit negative": "import sys\nsys.exit(-1)",
    "exit huge": "import sys\nsys.exit(2**70)",
    "exit text": "raise SystemExit('no lap')",
    "os._exit": "import os\nprint('lost')\nos._exit(0)",
    "interrupt": "import os, time\nos.kill(os.getpid(), 2)\ntime.sleep(5)",
    "signals": "import signal\nprint([signal.getsignal(n) for n in (2, 13, 14, 15, 17, 25)])",
    "alarm": "import signal\nsignal.setitimer(0, 0.01)\nsignal.pause()",
    "atexit": "import atexit\natexit.register(print, 1)\natexit.register(print, 2)\nexit(3)",
    "unflushed": "print(3, end='')",
    "unflushed own file": "out = open(1, 'w')\nout.write('3')",
    "unflushed wrapper": """import io, sys
sys.stdout = io.TextIOWrapper(sys.stdout.buffer)
print(3)""",
    "unflushed C": "import ctypes\nctypes.CDLL(None).printf(b'3')",
    "replaced stdout": "import io, sys\nprint(1)\nsys.stdout = io.StringIO()\nprint(2)",
    "stdout from a file": "import sys\nprint(1)\nsys.stdout = open(1, 'w')\nprint(2)",
    "stdout is None": "import sys\nprint(1)\nsys.stdout = sys.__stdout__ = None",
    "seek": "import sys\nprint(sys.stdin.buffer.read(3), sys.stdin.seek(0), ascii(input()))",
    "closed stdout": "import sys\nprint(1)\nsys.stdout.close()",
    "order of writes": "import os\nprint(1)\nos.write(1, b'2')",
    "__del__": "class Last:\n    def __del__(self):\n        print('bye')\nlast = Last()",
    "generator": """def suspended():
    try:
        yield
    finally:
        print(1)
next(kept := suspended())""",
    "thread outlives main": """import threading, time
threading.Thread(target=lambda: (time.sleep(0.05), print(3))).start()""",
    "daemon thread": """import threading, time
threading.Thread(target=time.sleep, args=(600,), daemon=True).start()
print(threading.current_thread() is threading.main_thread())""",
    "thread fails": "import threading\nthreading.Thread(target=lambda: 1 / 0).start()",
    "futures": """from concurrent.futures import ThreadPoolExecutor
ThreadPoolExecutor().submit(print, 3)""",
    "asyncio": "import asyncio\nprint(asyncio.run(asyncio.sleep(0, 3)))",
    "multiprocessing fork": POOL.format("fork"),
    "multiprocessing spawn": POOL.format("spawn"),
    "subprocess": "import subprocess, sys\nsubprocess.run([sys.executable, '-c', 'print(3)'])",
    "pickle": "import pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))))",
    "recursion depth": """n = 0
def down():
    global n
    n += 1
    down()
try:
    down()
except RecursionError:
    print(n)""",
    "recursion limit": "import sys\nprint(sys.getrecursionlimit())",
    "deep recursion": f"import sys\nsys.setrecursionlimit(10**6)\n{RECURSE}print(down(200_000))",
    "deep in a thread": f"""import sys, threading
sys.setrecursionlimit(10**6)
threading.stack_size(200 << 20)
{RECURSE}threading.Thread(target=lambda: print(down(200_000))).start()""",
    "traceback": "def f():\n    return 1 / 0\ntry:\n    f()\nfinally:\n    print(lenn)",
    "excepthook": "import sys\nsys.excepthook = lambda *error: print(error[1])\n1 / 0",
    "warning": "import warnings\nwarnings.warn('mind', DeprecationWarning)",
    "own modules": "import helper, select\nprint(helper.x, select.x)",
    "no runner modules": "import sandbox",
    "__del__ of a class in a hint": """from typing import Optional
class Node:
    def __del__(self):
        print("bye")
def f(node: Optional[Node]): ...
last = Node()""",
    "__del__ in a cycle": "class A:\n    __del__ = lambda _: print(1)\na = A()\na.me = a",
    "__del__ fails": "class A:\n    def __del__(self):\n        1 / 0\na = A()",
    "__del__ after an error": "class A:\n    __del__ = lambda _: print(1)\na = A()\n1 / 0",
    "file in a large heap": "out = open(1, 'w')\nout.write('3')\nx = [[] for _ in range(300000)]",
    "file kept by a library": "import math\nmath.out = open(1, 'w')\nmath.out.write('3')",
    "stack limit": """import resource as r
r.setrlimit(r.RLIMIT_STACK, (1 << 28, r.RLIM_INFINITY))
print(r.getrlimit(r.RLIMIT_STACK))""",
    "limits": "import resource as r\nprint([r.getrlimit(kind) for kind in range(16)])",
    "hashes": "print({'a', 'b', 'c', 'd', 'e', 'f'}, hash('a'))",
    "seeded": """import random, pickle
random.seed(7)
print(random.random(), pickle.loads(pickle.dumps(random.Random('a'))).random())""",
    "clock as an attribute": """import time
class Timer:
    now = time.time
print(Timer().now() > 1e9, time.get_clock_info('monotonic').monotonic)""",
    "sleep in a pool": """import multiprocessing, time
print(multiprocessing.get_context('fork').Pool(1).map(time.sleep, [0]))""",
    "datetime": """import datetime as d, pickle
now = d.datetime.now(d.timezone.utc)
print(type(now), pickle.loads(pickle.dumps(now)) == now, d.date.today() == now.date())""",
    "logging": "import logging\nlogging.basicConfig(level=10)\nlogging.info('step %d', 1)",
    "argparse": "import argparse\nargparse.ArgumentParser().parse_args()",
    "dataclasses": """import dataclasses, enum, typing
@dataclasses.dataclass(order=True, slots=True)
class P:
    x: "int" = 0
print(P(), typing.get_type_hints(P), enum.Enum('E', 'a b').b)""",
    "containers": """import collections, heapq, itertools, functools, bisect
f = functools.cache(lambda n: n < 2 or f(n - 1) + f(n - 2))
print(collections.Counter('abca'), heapq.nsmallest(1, itertools.product('ab')), f(90))""",
    "numbers": """import decimal, fractions, statistics
decimal.getcontext().prec = 5
print(decimal.Decimal(1) / 3, statistics.mean([fractions.Fraction(1, 3)]))
print(10**5000)""",
    "tempfile": "import tempfile\nf = tempfile.NamedTemporaryFile()\nprint(f.write(b'abc'))",
    "csv and json": "import csv, json, sys\ncsv.writer(sys.stdout).writerow([json.dumps('я'), 1])",
    "doctest": "'>>> 1 + 1\\n3'\nimport doctest\nprint(doctest.testmod())",
    "inspect": "import inspect\ndef f(): return 1\nprint(inspect.getsource(f))",
    "timeit": "import timeit, cProfile\ncProfile.Profile().run('print(timeit.timeit() > 0)')",
    "weakref": "import weakref\nclass A: pass\nweakref.finalize(a := A(), print, 'bye')",
    "queue": """import queue
try:
    queue.Queue().get(timeout=0.01)
except queue.Empty:
    print('empty')""",
    "numpy": "import numpy as np\nprint(np.linalg.solve(np.eye(2), [1, 2]), np.float64(1) / 0)",
}


@pytest.fixture(params=["docker", "unprivileged"])
def kind(request):
    """One for the image's Python and one for this machine's."""
    return request.param


def outcomes(box, text, interpreters, owner="warm python"):
    files = {"main.py": text.encode()}
    if "helper" in text:
        files |= {"helper.py": b"x = 1", "select.py": b"x = 2"}
    with box.slot(owner) as slot:
        build = box.build(slot, Source(PYTHON, files, "main.py"), 60, 512)
        assert build.outcome.succeeded, build.outcome
        build.install(slot)
        for interpreter in interpreters:
            argv = (interpreter, *build.argv()[1:], "an argument")
            yield slot.run(Run(argv, RunLimits(20, 512, 1), stdin=INPUT))


@pytest.mark.parametrize("name", PROGRAMS)
def test_warm_python_is_plain_python(each_box, name):
    warm, plain = (
        (each.status, each.stopped, each.stdout, re.sub(rb"0x\w+", b"", each.stderr))
        for each in outcomes(each_box, PROGRAMS[name], ["python3", "/usr/bin/python3"])
    )
    assert warm == plain
    assert plain != (0, "", b"", b"") or name == "os._exit"


def test_many_small_objects_take_the_memory_that_they_take_in_plain_python(each_box):
    text = "held = [[] for _ in range(1_200_000)]"
    warm, plain = outcomes(each_box, text, ["python3", "/usr/bin/python3"], owner=None)
    assert warm.memory_mib == pytest.approx(plain.memory_mib, abs=5)


def test_numpy_does_not_count_against_a_program_without_it(each_box):
    with_numpy = run(each_box, "import numpy\nprint(3)").cases[0]
    without = run(each_box, "import sys\nprint(3 + ('numpy' in sys.modules))").cases[0]
    assert with_numpy.verdict == without.verdict == "AC"
    assert without.memory_mib < with_numpy.memory_mib
