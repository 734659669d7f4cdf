"""Whether an annealer that cools by the clock scores the same however busy the machine is.

    python -m tests.benchmarks.fair_clock [--runs 5] [PROGRAM...]

The programs solve `labeling`; by default they are the two in programs/clock. Each cell is the mean
score, and in brackets the mean processor time of a secret case. The conditions take turns.
"""

import argparse
import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean

from tests.benchmarks.timing import SOKOL, header, row, timed

PROGRAMS = sorted((Path(__file__).parent / "programs/clock").glob("annealer.*"))
# The options of `check`, and the number of busy loops beside it.
CONDITIONS = {"quiet": ((), 0), "`--jobs 8`": (("--jobs", 8), 0), "four busy loops": ((), 4)}
MOST_SPREAD = 3
# It ends by itself if this script is killed.
BUSY_LOOP = f"import os\nwhile os.getppid() == {os.getpid()}: sum(range(100_000))"


def check(program, options, loops, seed):
    with ExitStack() as stack:
        for _ in range(loops):
            # In a session of its own, so that the kernel weighs each as much as a container.
            loop = subprocess.Popen([sys.executable, "-c", BUSY_LOOP], start_new_session=True)
            stack.enter_context(loop)
            stack.callback(loop.kill)
        command = SOKOL, "check", "labeling", program, "--json", "--seed", seed, *options
        result = json.loads(timed(*command).output)
    secret = [case["cpu_s"] for case in result["cases"] if case["name"].startswith("secret/")]
    return result["score"], fmean(secret)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("programs", nargs="*", type=Path, default=PROGRAMS)
    given = parser.parse_args()
    header("program", *CONDITIONS, "spread", f"within {MOST_SPREAD}")
    for program in given.programs:
        rounds = [
            [check(program, *condition, seed) for condition in CONDITIONS.values()]
            for seed in range(given.runs)
        ]
        scores = [fmean(score for score, _ in runs) for runs in zip(*rounds, strict=True)]
        times = [fmean(cpu_s for _, cpu_s in runs) for runs in zip(*rounds, strict=True)]
        cells = (f"{score:.1f} ({cpu_s:.3f} s)" for score, cpu_s in zip(scores, times, strict=True))
        spread = max(scores) - min(scores)
        row(program.name, *cells, f"{spread:.1f}", "met" if spread <= MOST_SPREAD else "missed")


if __name__ == "__main__":
    main()
