"""Sokol in Docker against problemtools with no sandbox, side by side.

    python -m tests.benchmarks.peers [--runs 5] [WORD...]

Words choose rows.
"""

import json
import random
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import problemtools
import yaml

from checker.judge.compare import compare
from tests.benchmarks import workloads
from tests.benchmarks.timing import (
    BIN,
    SOKOL,
    Timing,
    alternate,
    container_start,
    header,
    options,
    row,
    timed,
)

# By default problemtools wants PyPy and gccgo. It gets the system's CPython, which starts faster
# than PyPy or a virtual environment's, and `go build` with a warm cache.
PEER_LANGUAGES = {
    "python3": {
        "compile": "/usr/bin/python3 -m py_compile {files}",
        "run": '/usr/bin/python3 "{mainfile}"',
    },
    "go": {"compile": "go build -o {binary} {files}"},
}


def verifyproblem(folder, package, *parts):
    config = folder / "config"
    workloads.write(config, {"problemtools/languages.yaml": yaml.safe_dump(PEER_LANGUAGES)})
    env = {"XDG_CONFIG_HOME": str(config), "OPENBLAS_NUM_THREADS": "1"}
    return partial(timed, BIN / "verifyproblem", package, "-t", 2, "-j", 2, "-p", *parts, env=env)


def check(name, source, cases, folder, **kind):
    ours, theirs = workloads.packages(folder, cases, {f"accepted/{name}": source}, **kind)
    file = ours / "submissions/accepted" / name
    return (
        partial(timed, SOKOL, "check", ours, file, "--json", "-j", 2, "--sandbox", "docker"),
        verifyproblem(folder, theirs, "submissions"),
    )


def sums(name, cases, **kind):
    return partial(check, name, workloads.SUM[name], cases, **kind)


def verify(folder):
    ours, theirs = workloads.packages(folder, 30, workloads.TEN_KEPT)
    return (
        partial(timed, SOKOL, "verify", ours, "-j", 2, "--sandbox", "docker"),
        # Without `statement`, which would add a run of LaTeX.
        verifyproblem(folder, theirs, "config", "data", "validators", "submissions"),
    )


def grade(folder):
    students = workloads.students(200)
    ours, theirs = workloads.packages(folder, 20, {f"accepted/{n}": s for n, s in students.items()})
    out = workloads.write(folder / "grades", {"empty": ""}) / "grades.csv"
    handins = ours / "submissions/accepted"
    flags = ("--fresh", "-j", 2, "--sandbox", "docker")
    return (
        partial(timed, SOKOL, "grade", ours, handins, "--csv", out, *flags),
        verifyproblem(folder, theirs, "submissions"),
    )


def comparison(identical, folder):
    numbers = random.Random(1)
    values = [numbers.uniform(-1000, 1000) for _ in range(1_390_000)]
    answer = "".join(f"{value:.9f}\n" for value in values)
    output = answer if identical else "".join(f"{value * (1 + 1e-8):.9f}\n" for value in values)
    files = workloads.write(folder / "floats", {"answer": answer, "output": output})
    args = ["float_tolerance", "1e-6"]

    def ours():
        started = time.perf_counter()
        assert not compare((files / "output").read_bytes(), (files / "answer").read_bytes(), args)
        return Timing(time.perf_counter() - started)

    def theirs():
        validator = Path(problemtools.__file__).parent / "support/default_validator"
        with (files / "output").open("rb") as stdin:
            answer = files / "answer"
            return timed(validator, answer, answer, files, *args, stdin=stdin, status=42)

    return ours, theirs


def start_up(args, folder):
    return partial(timed, SOKOL, *args), partial(timed, sys.executable, "-c", "import click")


# Each gives the least ratio of the peer's time to ours that is wanted.
AGAINST_PROBLEMTOOLS = {
    "100 small cases, Python": (2.5, sums("sum.py", 100)),
    "100 small cases, Go": (2, sums("sum.go", 100)),
    "100 small cases, C": (2, sums("sum.c", 100)),
    "100 small cases, Python with numpy": (10, sums("sum_numpy.py", 100)),
    "1000 small cases, Python": (4, sums("sum.py", 1000)),
    "100 cases with a Python output validator": (
        3,
        sums("sum.py", 100, validator=workloads.OUTPUT_VALIDATOR),
    ),
    "8000 exchanges with an interactive validator": (
        1,
        partial(
            check, "talk.py", workloads.TALKER, 1, validator=workloads.INTERACTOR, interactive=True
        ),
    ),
    "comparing 20 MB of floats within tolerance": (2, partial(comparison, False)),
    "comparing 20 MB of identical floats": (20, partial(comparison, True)),
    "`verify`, ten kept solutions on 30 cases": (2, verify),
    "`grade`, 200 submissions on 20 cases": (2, grade),
}
# And each of these the greatest ratio of our time to that of `python -c "import click"`.
AGAINST_CLICK = {"--help": 2, "list": 6, "show laptime": 6}


def floor(timing, start_s, jobs=2):
    """The programs' own time, spread over the slots, and one container's start."""
    if not timing.output.startswith("{"):
        return ""
    cases = json.loads(timing.output)["cases"]
    return f"{start_s + sum(case['cpu_s'] for case in cases) / min(jobs, len(cases)):.2f}"


def main():
    runs, chosen = options(__doc__)
    start_s = container_start()
    print(f"One container's start: {start_s:.3f} s")
    with tempfile.TemporaryDirectory() as folder:
        header("work", "Sokol, s", "floor, s", "problemtools, s", "ratio", "target", "")
        for name, (target, prepare) in chosen(AGAINST_PROBLEMTOOLS):
            ours, theirs = alternate(runs, partial(prepare, Path(folder)))
            ratio = theirs.seconds / ours.seconds
            times = f"{ours.seconds:.3f}", floor(ours, start_s), f"{theirs.seconds:.3f}"
            row(name, *times, f"{ratio:.2f}×", f"{target}×", "met" if ratio >= target else "missed")
        header("command", "Sokol, s", "`import click`, s", "ratio", "at most", "")
        for name, most in chosen(AGAINST_CLICK):
            ours, bare = alternate(runs, partial(start_up, name.split(), Path(folder)))
            ratio = ours.seconds / bare.seconds
            times = f"{ours.seconds:.3f}", f"{bare.seconds:.3f}"
            row(
                f"`{name}`",
                *times,
                f"{ratio:.2f}×",
                f"{most}×",
                "met" if ratio <= most else "missed",
            )


if __name__ == "__main__":
    main()
