"""Each command on a usual input and on ten times that, with the checker's memory.

    python -m tests.benchmarks.commands [--runs 5] [WORD...]

Words choose rows. The floor is one container's start plus the programs' own processor time spread
over two slots.
"""

import json
import os
import tempfile
from functools import partial
from pathlib import Path
from unittest import mock

import nbformat

from checker.history import Measurement, Version, open_history
from checker.judge.result import Verdict
from checker.package.catalogue import BUNDLED
from checker.package.read import read_problem
from tests.benchmarks import workloads
from tests.benchmarks.timing import SOKOL, container_start, header, median, options, row, timed

LAPTIME = BUNDLED / "laptime/submissions"
ANNEALING = BUNDLED / "labeling/submissions/accepted/annealing.py"
SMALL_CASE = "--case", "secret/02-villages"


def sokol(*args, **settings):
    return partial(timed, SOKOL, *args, **settings)


def check(package, file, sandbox="docker"):
    return sokol("check", package, file, "--json", "--sandbox", sandbox)


def small_cases(sandbox, count, folder):
    ours, _ = workloads.packages(folder, count, {"accepted/sum.py": workloads.SUM["sum.py"]})
    return check(ours, ours / "submissions/accepted/sum.py", sandbox), None


def large_cases(count, megabytes, folder):
    ours = workloads.large(folder, count, megabytes)
    return check(ours, ours / "submissions/accepted/copy.py"), None


def grade(count, folder):
    students = workloads.students(count)
    ours, _ = workloads.packages(folder, 20, {f"accepted/{n}": s for n, s in students.items()})
    out = workloads.write(folder / "grades", {"empty": ""}) / "grades.csv"
    return sokol("grade", ours, ours / "submissions/accepted", "--csv", out, "--fresh"), 20 * count


def generate(count, folder):
    # A generator, an input validator and the reference for each case.
    return sokol("generate", workloads.generated(folder, count)), 3 * count


def stress(file, status, seconds, folder):
    out = workloads.write(folder / "stress", {"empty": ""})
    args = ("--json", "--seconds", seconds, "--out", out)
    return sokol("stress", "laptime", LAPTIME / file, *args, status=status), None


def modules(count, folder):
    files = {f"part{n}.py": f"def add(a, b):\n    return a + b + {n} - {n}\n" for n in range(count)}
    imports = "".join(f"import part{n}\n" for n in range(count))
    files["main.py"] = imports + "print(part0.add(*map(int, input().split())))\n"
    ours, _ = workloads.packages(folder, 20, {})
    return check(ours, workloads.write(folder / "program", files)), None


def notebook(count, folder):
    sources = [*(f"x{n} = {n}" for n in range(count - 1)), workloads.SUM["sum.py"]]
    shown = [nbformat.v4.new_output("stream", text="0" * 50_000)]
    cells = [nbformat.v4.new_code_cell(source, outputs=shown) for source in sources]
    text = nbformat.writes(nbformat.v4.new_notebook(cells=cells))
    ours, _ = workloads.packages(folder, 20, {})
    return check(ours, workloads.write(folder / "program", {"a.ipynb": text}) / "a.ipynb"), None


def compare(seeds, folder):
    return sokol("compare", "labeling", ANNEALING, "--runs", seeds, *SMALL_CASE), None


def tune(seconds, folder):
    params = "--param", "T0=0.1..1000", "--param", "T1=0.01..100", "--json"
    return sokol("tune", "labeling", ANNEALING, *params, "--seconds", seconds, *SMALL_CASE), None


def history(count, folder):
    problem, data = read_problem(BUNDLED / "labeling"), workloads.write(folder / "data", {"e": ""})
    costs = {case.name: (9, 5) for case in problem.cases}
    run = Measurement("check", "main.py", "", Verdict.AC, len(costs), len(costs), 50)
    with mock.patch.dict(os.environ, XDG_DATA_HOME=str(data)), open_history(problem) as kept:
        for number in range(count):
            source = ANNEALING.read_bytes() + b"# %d" % number
            kept.add(run, Version(folder, {"main.py": source}), costs)
    return sokol("history", "labeling", env={"XDG_DATA_HOME": str(data)}), None


def lab(name, args, folder):
    return sokol("lab", name, *args, "--out", folder / "lab"), None


# Each gives the command and, where it does not report their time, how many tiny programs it runs.
ROWS = {
    "`check`, 100 small cases": partial(small_cases, "docker", 100),
    "`check`, 1000 small cases": partial(small_cases, "docker", 1000),
    "`check`, 10,000 small cases": partial(small_cases, "docker", 10_000),
    "`check` under bubblewrap, 100 small cases": partial(small_cases, "bubblewrap", 100),
    "`check` under bubblewrap, 1000 small cases": partial(small_cases, "bubblewrap", 1000),
    "`check`, 4 large cases of 5 MB": partial(large_cases, 4, 5),
    "`check`, 40 large cases of 5 MB": partial(large_cases, 40, 5),
    "`check`, 4 large cases of 50 MB": partial(large_cases, 4, 50),
    "`check`, a folder of 10 modules": partial(modules, 10),
    "`check`, a folder of 100 modules": partial(modules, 100),
    "`check`, a notebook of 20 cells and 1 MB": partial(notebook, 20),
    "`check`, a notebook of 200 cells and 10 MB": partial(notebook, 200),
    "`compare`, 20 runs": partial(compare, 20),
    "`compare`, 200 runs": partial(compare, 200),
    "`tune`, 6 s": partial(tune, 6),
    "`tune`, 60 s": partial(tune, 60),
    "`history`, 200 runs": partial(history, 200),
    "`history`, 2000 runs": partial(history, 2000),
    "`grade`, 20 submissions": partial(grade, 20),
    "`grade`, 200 submissions": partial(grade, 200),
    "`generate`, 30 cases": partial(generate, 30),
    "`generate`, 300 cases": partial(generate, 300),
    "`stress`, a standing start": partial(stress, "wrong_answer/standing_start.py", 1, 8),
    "`stress`, a right program for 1 s": partial(stress, "accepted/reference.py", 0, 1),
    "`stress`, a right program for 10 s": partial(stress, "accepted/reference.py", 0, 10),
    "`lab boltzmann`, 40,000 steps": partial(lab, "boltzmann", ("--steps", 40_000)),
    "`lab boltzmann`, 400,000 steps": partial(lab, "boltzmann", ("--steps", 400_000)),
}


def programs_s(timing):
    cases = json.loads(timing.output).get("cases") if timing.output.startswith("{") else None
    return sum(case["cpu_s"] for case in cases) if cases else None


def main():
    runs, chosen = options(__doc__)
    starts = {name: container_start(name) for name in ("docker", "bubblewrap")}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        tiny_s = programs_s(small_cases("docker", 100, folder)[0]()) / 100
        header("command", "seconds", "floor, s", "checker's peak, MB", "")
        for name, prepare in chosen(ROWS):
            command, tiny_runs = prepare(folder)
            timing = median([command(), *(prepare(folder)[0]() for _ in range(runs - 1))])
            own_s = tiny_runs * tiny_s if tiny_runs else programs_s(timing)
            start_s = starts["bubblewrap" if "bubblewrap" in name else "docker"]
            floor = f"{start_s + own_s / 2:.2f}" if own_s else ""
            counted = {"`stress`": "tried", "`tune`": "trials"}.get(name.partition(",")[0])
            note = f"{json.loads(timing.output)[counted]} tried" if counted else ""
            row(name, f"{timing.seconds:.2f}", floor, f"{timing.peak_mb:.0f}", note)


if __name__ == "__main__":
    main()
