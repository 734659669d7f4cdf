"""Times all that people wait for, and ends with a table of the figures and their targets.

./setup bench [--runs 5] [WORD...]    words choose rows of the table
./setup bench SCRIPT [ARGS...]        another script of this folder, such as peers or commands
"""

import argparse
import runpy
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

from tests.benchmarks.timing import header, measure, row


@dataclass(frozen=True)
class Row:
    function: str  # it takes a scratch folder and the number of runs, and returns the figure
    work: str
    peer: str
    target: str


TABLE = {
    "check": Row(
        "peers.lone_check",
        "A lone `check` of 100 small cases: Python; Go; numpy",
        "problemtools `-j 2`",
        "3.5×; 2.5×; 15×",
    ),
    "exact": Row(
        "peers.exact_problems", "The five exact problems, geometric mean", "the same", "2×"
    ),
    "repeated": Row(
        "notebook.repeated_check",
        "A repeated `sokol.check(…, draw=False)` of new source: those four",
        "the same",
        "8×; 4×; 30×; 3.5×",
    ),
    "large": Row(
        "peers.floats_and_exchanges", "20 MB of floats; 8000 exchanges", "the same", "1.5×; 2×"
    ),
    "report": Row(
        "peers.report",
        "`check --report` of a 0.5 s search",
        "that `check` alone",
        "1.3 times as long; with a replay, 1.5",
    ),
    "compare": Row(
        "tuning.compare_runs", "`compare`: 100 runs of 50 ms", "pahcer, no sandbox", "1.4×"
    ),
    "tune": Row(
        "tuning.tune_searches",
        "`tune`, to an equal score on fresh seeds: keyboard; tour; labeling",
        "pahcer with Optuna",
        "0.5 of the processor time",
    ),
    "grade": Row(
        "grading.laptime_class",
        "`grade`, 200 hand-ins of laptime",
        "the programs' own time over the cores",
        "1.5 times as long",
    ),
    "cores": Row(
        "cores.sixteen_cores",
        "`grade`; `tune`; `compare`; `verify`; `generate` of sleeping programs on 16 cores",
        "the same on 4",
        "in step, so up to 4×",
    ),
    "rush": Row(
        "server_rush.hurried_rush",
        "200 students send a 5 s annealer in half an hour, on two cores",
        "",
        "all see a sample within 30 s; nine estimates in ten within 1.5 times",
    ),
}
FAILED = "failed"
RUSH_ARRIVALS_S = 170  # after that it only sleeps through its queue, so `cores` runs beside it


def figure(word, runs):
    """In a process of its own, so that no failure costs another row."""
    started = time.monotonic()
    try:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            found = process.submit(measure, TABLE[word].function, runs).result()
    except (Exception, SystemExit) as error:
        print(f"\n{word}: {error.__cause__ or error}", file=sys.stderr)
        found = FAILED
    print(f"\n{word}: {found} (took {time.monotonic() - started:.0f} s)", flush=True)
    return found


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("words", nargs="*", help=", ".join(TABLE))
    given = parser.parse_args()
    if unknown := set(given.words) - TABLE.keys():
        parser.error(f"there is no row {min(unknown)}. Choose from: {', '.join(TABLE)}")
    words = [word for word in TABLE if word in given.words or not given.words]
    found = {word: figure(word, given.runs) for word in words if word not in ("cores", "rush")}
    with ThreadPoolExecutor(1) as beside:
        rush = beside.submit(figure, "rush", given.runs) if "rush" in words else None
        if "cores" in words:
            time.sleep(RUSH_ARRIVALS_S if rush else 0)
            found["cores"] = figure("cores", given.runs)
        if rush:
            found["rush"] = rush.result()
    header("work", "peer", "measured", "target")
    for word in words:
        row(TABLE[word].work, TABLE[word].peer, found[word], TABLE[word].target)
    sys.exit(FAILED in found.values())


if __name__ == "__main__":
    first = sys.argv[1] if sys.argv[1:] else ""
    if first not in TABLE and Path(__file__).with_name(f"{first}.py").is_file():
        del sys.argv[0]
        runpy.run_module(f"tests.benchmarks.{first}", run_name="__main__", alter_sys=True)
    else:
        main()
