"""Whether five commands use all of 16 cores, shown with sleeping programs in real slots.

Each command is told that the machine has 4 cores and then 16, and chooses its jobs by itself. It
runs once with each, since sleep does not vary. The containers' starts still share the real cores.
"""

import json
import shutil
import sys
from pathlib import Path

import yaml

from tests.benchmarks.timing import header, row, timed
from tests.benchmarks.workloads import write

SPLIT = Path(__file__).parents[1] / "web/packages/split"
SOLUTION = (SPLIT / "submissions/accepted/reference.py").read_text("utf-8")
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
    kept = {f"{name}.py": sleeping(unit_s) for name in ("reference", *range(7))}
    write(package / "submissions/accepted", kept)
    search = package / "generators/search.py"
    search.write_text(sleeping(8 * unit_s, search.read_text("utf-8")), encoding="utf-8")
    handins = {f"student{n}.py": sleeping(unit_s / 4) + f"own = {n}\n" for n in range(32)}
    tunable = write(folder / "tune", {"a.py": sleeping(unit_s / 8, f"X = 1.0\n{SOLUTION}")})
    grades = "--csv", folder / "grades.csv", "--public-cases"
    tuning = "--param", "X=1..9", "--seconds", 20 * unit_s, "--json"
    return {
        "grade": [package, write(folder / "class", handins), *grades],
        "tune": [package, tunable / "a.py", *tuning],
        "compare": [package, package / "submissions/accepted/0.py", "--runs", 8],
        "verify": [package],
        "generate": [package],
    }


def seconds(cores, folder, unit_s):
    """By command. For `tune`, they are for each setting that it tried."""
    found = {}
    for name, args in commands(folder, unit_s).items():
        done = timed(sys.executable, "-c", WITH_CORES.format(cores=cores), name, *args)
        found[name] = done.seconds / (json.loads(done.output)["trials"] if name == "tune" else 1)
    return found


def sixteen_cores(folder, _runs, unit_s=1):
    few, many = (seconds(cores, folder / str(cores), unit_s) for cores in (4, 16))
    ratios = {name: f"{few[name] / many[name]:.1f}×" for name in few}
    header("sleeping programs", "on 4 cores, s", "on 16, s", "ratio")
    for name, ratio in ratios.items():
        row(f"`{name}`", f"{few[name]:.2f}", f"{many[name]:.2f}", ratio)
    return "; ".join(ratios.values())
