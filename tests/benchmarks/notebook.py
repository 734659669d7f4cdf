"""Repeated calls of `import sokol`, and the first, which starts the process and its containers.

python -m tests.benchmarks.notebook [--runs 5] [WORD...]
"""

import json
import random
import statistics
import time
from functools import partial

import sokol
from checker.package.catalogue import BUNDLED
from sokol._calls import check_with
from tests.benchmarks import peers
from tests.benchmarks.timing import Timing, header, options, row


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


def repeated_check(folder, runs):
    """For `./setup bench`. It is `sokol.check`, with the jobs that the peer has."""

    def call(work):
        started = time.perf_counter()
        result = check_with(work.arguments, draw=False)
        took = time.perf_counter() - started
        assert result.verdict == "AC", result
        return Timing(took, output=json.dumps(result.data))

    def steps(work):
        return partial(call, work), partial(work.peer, pause_s=0)

    small, exact = (peers.ratios(rows, folder, runs, steps) for rows in (peers.SMALL, peers.EXACT))
    return peers.in_words([*small, statistics.geometric_mean(exact)])


if __name__ == "__main__":
    runs, chosen = options(__doc__)
    header("call", "first, ms", "repeated, ms")
    for name, prepare in chosen(CALLS):
        call = prepare()
        first, *repeated = (1000 * seconds(call) for _ in range(runs + 1))
        row(name, f"{first:.0f}", f"{statistics.median(repeated):.1f}")
