"""Each command on a usual input and on ten times that, with the checker's memory.

    python -m tests.benchmarks.commands [--runs 5] [WORD...]

Words choose rows.
"""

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
from tests.benchmarks.timing import SOKOL, header, median, options, row, timed

ANNEALING = BUNDLED / "labeling/submissions/accepted/annealing.py"
SMALL_CASE = "--case", "secret/02-villages"


def sokol(*args, **settings):
    return partial(timed, SOKOL, *args, **settings)


def check(package, file):
    return sokol("check", package, file, "--json", "--sandbox", "docker")


def generate(count, folder):
    return sokol("generate", workloads.generated(folder, count))


def modules(count, folder):
    files = {f"part{n}.py": f"def add(a, b):\n    return a + b + {n} - {n}\n" for n in range(count)}
    imports = "".join(f"import part{n}\n" for n in range(count))
    files["main.py"] = imports + "print(part0.add(*map(int, input().split())))\n"
    ours, _ = workloads.packages(folder, 20, {})
    return check(ours, workloads.write(folder / "program", files))


def notebook(count, folder):
    sources = [*(f"x{n} = {n}" for n in range(count - 1)), workloads.SUM["sum.py"]]
    shown = [nbformat.v4.new_output("stream", text="0" * 50_000)]
    cells = [nbformat.v4.new_code_cell(source, outputs=shown) for source in sources]
    text = nbformat.writes(nbformat.v4.new_notebook(cells=cells))
    ours, _ = workloads.packages(folder, 20, {})
    return check(ours, workloads.write(folder / "program", {"a.ipynb": text}) / "a.ipynb")


def compare(seeds, folder):
    return sokol("compare", "labeling", ANNEALING, "--runs", seeds, *SMALL_CASE)


def tune(seconds, folder):
    params = "--param", "T0=0.1..1000", "--param", "T1=0.01..100", "--json"
    return sokol("tune", "labeling", ANNEALING, *params, "--seconds", seconds, *SMALL_CASE)


def history(count, folder):
    problem, data = read_problem(BUNDLED / "labeling"), workloads.write(folder / "data", {"e": ""})
    costs = {case.name: (9, 5) for case in problem.cases}
    run = Measurement("check", "main.py", "", Verdict.AC, len(costs), len(costs), 50)
    with mock.patch.dict(os.environ, XDG_DATA_HOME=str(data)), open_history(problem) as kept:
        for number in range(count):
            source = ANNEALING.read_bytes() + b"# %d" % number
            kept.add(run, Version(folder, {"main.py": source}), costs)
    return sokol("history", "labeling", env={"XDG_DATA_HOME": str(data)})


ROWS = {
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
    "`generate`, 30 cases": partial(generate, 30),
    "`generate`, 300 cases": partial(generate, 300),
}


def main():
    runs, chosen = options(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        header("command", "seconds", "checker's peak, MB")
        for name, prepare in chosen(ROWS):
            timing = median([prepare(Path(scratch))() for _ in range(runs)])
            row(name, f"{timing.seconds:.2f}", f"{timing.peak_mb:.0f}")


if __name__ == "__main__":
    main()
