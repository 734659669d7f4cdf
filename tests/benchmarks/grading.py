"""Times `sokol grade` against the processor time that the students' own programs take.

    python -m tests.benchmarks.grading [--runs N] [laptime | sum]

All hand-ins differ, and a third are wrong. Hints, pages and the search for copies are all on.
"""

import json
import os
import random
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

from checker.package.catalogue import BUNDLED
from sandbox.cores import usable_cores
from tests.benchmarks import workloads
from tests.benchmarks.timing import SOKOL, header, options, row, timed

STUDENTS = int(os.environ.get("STUDENTS", "200"))


def handins(folder, right, wrong):
    """Each has a few statements of its own, so that no two are judged as one."""
    chance, files = random.Random(0), {}
    for number in range(STUDENTS):
        own = "".join(f"unused_{k} = {chance.random()} * {number}\n" for k in range(3))
        files[f"student{number:04}.py"] = own + chance.choice(wrong if number % 3 == 2 else right)
    return workloads.write(folder / "class", files)


def laptime(folder):
    def sources(*patterns):
        kept = BUNDLED / "laptime/submissions"
        return [path.read_text("utf-8") for each in patterns for path in sorted(kept.glob(each))]

    wrong = sources("wrong_answer/*.py", "run_time_error/*.py")
    return "laptime", handins(folder, sources("accepted/reference.py"), wrong)


def trivial(folder):
    package, _ = workloads.packages(folder, 20, workloads.TEN_KEPT)
    kept = {name: text for name, text in workloads.TEN_KEPT.items() if name.endswith(".py")}
    right = [text for name, text in kept.items() if name.startswith("accepted")]
    return package, handins(folder, right, [text for text in kept.values() if text not in right])


def own_seconds(folder):
    """The students' own processor time, over the cores."""
    with closing(sqlite3.connect(f"{folder}/.g.csv.resume")) as database:
        stored = [data for [data] in database.execute("SELECT data FROM judged_v1")]
    results = [json.loads(data)[0] for data in stored if data.startswith(b"[")]
    assert len(results) == STUDENTS
    return sum(case["cpu_s"] for result in results for case in result["cases"]) / usable_cores()


def main():
    runs, chosen = options(__doc__)
    header("problem", "hand-ins", "programs' time over the cores", "`grade`", "ratio")
    for name, make in chosen({"grade laptime": laptime, "grade a sum": trivial}):
        with tempfile.TemporaryDirectory() as scratch:
            problem, folder = make(Path(scratch))
            command = SOKOL, "grade", problem, folder, "--csv", f"{scratch}/g.csv", "--fresh"
            few = workloads.write(Path(scratch, "few"), workloads.students(1))
            timed(SOKOL, "grade", problem, few, "--csv", f"{scratch}/g.csv")  # makes a private set
            rounds = [(timed(*command).seconds, own_seconds(scratch)) for _ in range(runs)]
        whole, own = map(median, zip(*rounds, strict=True))
        row(name, STUDENTS, f"{own:.1f} s", f"{whole:.1f} s", f"{whole / own:.1f}×")


if __name__ == "__main__":
    main()
