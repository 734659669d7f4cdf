"""Repeated calls of `import sokol`, and the first, which starts the process and its containers.

python -m tests.benchmarks.notebook [--runs 5] [WORD...]
"""

import random
import statistics
import time

import sokol
from checker.package.catalogue import BUNDLED
from tests.benchmarks.timing import header, options, row


def evaluating(case):
    towns = range(1, int(sokol.case_input("tour", case).split()[0]) + 1)
    return lambda: sokol.evaluate("tour", random.sample(towns, len(towns)), case)


def drawing(case):
    call = evaluating(case)
    return lambda: call().picture


def checking(**chosen):
    program = BUNDLED / "laptime/submissions/accepted/reference.py"
    return lambda: sokol.check("laptime", program, draw=False, **chosen)


CALLS = {
    "`evaluate`": lambda: evaluating(None),
    "`evaluate` with its picture": lambda: drawing(None),
    "`evaluate`, interactive": lambda: lambda: sokol.evaluate("racingline", "0"),
    "`check`, one case": lambda: checking(cases="sample/1"),
    "`check`, all cases": checking,
}


def seconds(call):
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


if __name__ == "__main__":
    runs, chosen = options(__doc__)
    header("call", "first, ms", "repeated, ms")
    for name, prepare in chosen(CALLS):
        call = prepare()
        first, *repeated = (1000 * seconds(call) for _ in range(runs + 1))
        row(name, f"{first:.0f}", f"{statistics.median(repeated):.1f}")
