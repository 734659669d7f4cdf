"""Times `sokol grade` against the processor time that the students' own programs take.

All hand-ins differ, and a third are wrong. Hints, pages and the search for copies are all on.
"""

import json
import random
import sqlite3
from contextlib import closing
from statistics import median

from checker.package.catalogue import BUNDLED
from sandbox.cores import usable_cores
from tests.benchmarks import workloads
from tests.benchmarks.timing import SOKOL, header, row, timed


def handins(folder, students):
    """Each has a few statements of its own, so that no two are judged as one."""

    def sources(*patterns):
        kept = BUNDLED / "laptime/submissions"
        return [path.read_text("utf-8") for each in patterns for path in sorted(kept.glob(each))]

    right = sources("accepted/reference.py")
    wrong = sources("wrong_answer/*.py", "run_time_error/*.py")
    chance, files = random.Random(0), {}
    for number in range(students):
        own = "".join(f"unused_{k} = {chance.random()} * {number}\n" for k in range(3))
        files[f"student{number:04}.py"] = own + chance.choice(wrong if number % 3 == 2 else right)
    return workloads.write(folder / "class", files)


def own_seconds(folder, students):
    """The students' own processor time, over the cores."""
    with closing(sqlite3.connect(folder / ".g.csv.resume")) as database:
        stored = [data for [data] in database.execute("SELECT data FROM judged_v1")]
    results = [json.loads(data)[0] for data in stored if data.startswith(b"[")]
    assert len(results) == students
    return sum(case["cpu_s"] for result in results for case in result["cases"]) / usable_cores()


def laptime_class(folder, runs, students=200):
    def grade(count):
        csv = folder / "g.csv"
        return timed(SOKOL, "grade", "laptime", handins(folder, count), "--csv", csv, "--fresh")

    grade(1)  # makes the private set
    rounds = [(grade(students).seconds, own_seconds(folder, students)) for _ in range(runs)]
    whole, own = map(median, zip(*rounds, strict=True))
    header("hand-ins of laptime", "programs' time over the cores, s", "`grade`, s")
    row(students, f"{own:.1f}", f"{whole:.1f}")
    return f"{whole / own:.1f} times as long"
