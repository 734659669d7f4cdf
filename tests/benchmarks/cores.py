"""Whether five commands use all of 16 cores, shown with sleeping programs in real slots.

Each command is told that the machine has 4 cores and then 16, and chooses its jobs by itself. It
runs once with each, since sleep does not vary. The containers' starts still share the real cores.
"""

import json
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml

from tests.benchmarks.timing import header, row, timed
from tests.benchmarks.workloads import write

SPLIT = Path(__file__).parents[1] / "web/packages/split"
SOLUTION = (SPLIT / "submissions/accepted/reference.py").read_text("utf-8")
# `compare` stops early for a program that ignores its seed.
GUESS = "import random\nprint(*(random.randint(1, 2) for _ in input().split()))\n"
WITH_CORES = (
    "import os; os.sched_getaffinity = lambda pid: range({cores}); "
    "from checker.cli import main; main(prog_name='sokol')"
)


def sleeping(seconds, source=SOLUTION):
    return f"import time\ntime.sleep({seconds})\n{source}"


def split(folder, samples, secret):
    """The tests' small scored package, with this many cases, which are all alike."""
    package = Path(shutil.copytree(SPLIT, folder / "split", ignore=lambda *_: ["data"]))
    names = [f"sample/{n}" for n in range(samples)] + [f"secret/{n:02}" for n in range(secret)]
    case = {end: (SPLIT / f"data/secret/1.{end}").read_text("utf-8") for end in ("in", "ans")}
    write(package / "data", {f"{name}.{end}": case[end] for name in names for end in case})
    settings = yaml.safe_load((package / "sokol.yaml").read_text("utf-8"))
    settings["cases"] = {name: [6] for name in names[samples:]}
    (package / "sokol.yaml").write_text(yaml.safe_dump(settings), encoding="utf-8")
    return package


def commands(folder, unit_s):
    """Each has 128 units of sleep in all, but for `tune`, which fills its time."""
    package = split(folder, 1, 16)
    metadata = yaml.safe_load((package / "problem.yaml").read_text("utf-8"))
    metadata["limits"]["time_limit"] = 2 * unit_s  # it also bounds how long a program may sleep
    (package / "problem.yaml").write_text(yaml.safe_dump(metadata), encoding="utf-8")
    kept = {f"{name}.py": sleeping(unit_s) for name in ("reference", *range(7))}
    write(package / "submissions/accepted", kept)
    search = package / "generators/search.py"
    search.write_text(sleeping(8 * unit_s, search.read_text("utf-8")), encoding="utf-8")
    handins = {f"student{n}.py": sleeping(unit_s / 4) + f"own = {n}\n" for n in range(32)}
    tunable = write(folder / "tune", {"a.py": sleeping(unit_s / 12, f"X = 1.0\n{SOLUTION}")})
    guess = write(folder / "compare", {"a.py": sleeping(unit_s, GUESS)}) / "a.py"
    grades = "--csv", folder / "grades.csv", "--public-cases"
    tuning = "--param", "X=1..9", "--seconds", 8 * unit_s, "--json"
    return {
        "grade": [package, write(folder / "class", handins), *grades],
        "tune": [package, tunable / "a.py", *tuning],
        "compare": [package, guess, "--runs", 8],
        "verify": [package],
        "generate": [package, "--out", folder / "made"],
    }


def seconds(cores, name, args):
    """For `tune`, they are for each setting that it tried."""
    done = timed(sys.executable, "-c", WITH_CORES.format(cores=cores), name, *args)
    return done.seconds / (json.loads(done.output)["trials"] if name == "tune" else 1)


def sixteen_cores(folder, _runs, unit_s=3):
    with ThreadPoolExecutor() as threads:  # on four they take long, so they sleep side by side
        few = {}
        for name, args in commands(folder / "4", unit_s).items():
            few[name] = threads.submit(seconds, 4, name, args)
            time.sleep(unit_s)  # while its containers start
    header("sleeping programs", "on 4 cores, s", "on 16, s", "ratio")
    ratios = []
    for name, args in commands(folder / "16", unit_s).items():
        on_four, on_sixteen = few[name].result(), seconds(16, name, args)
        ratios.append(f"{on_four / on_sixteen:.1f}×")
        row(f"`{name}`", f"{on_four:.2f}", f"{on_sixteen:.2f}", ratios[-1])
    return "; ".join(ratios)
