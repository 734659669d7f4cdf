"""Sokol in Docker against problemtools with no sandbox, side by side.

    python -m tests.benchmarks.peers [--runs 5] [WORD...]

Words choose rows.
"""

import json
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import yaml

from checker.package.catalogue import BUNDLED
from tests.benchmarks import workloads
from tests.benchmarks.timing import (
    BIN,
    SOKOL,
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


def exact(name, folder):
    """A bundled problem's Python reference. problemtools gets the legacy export, with it alone."""
    reference, old = BUNDLED / name / "submissions/accepted/reference.py", folder / "legacy" / name
    if not old.is_dir():
        timed(SOKOL, "export", name, "--format", "legacy", "--flat", "-o", folder / f"{name}.zip")
        shutil.unpack_archive(folder / f"{name}.zip", old)
    source = workloads.unseen(reference.name, reference.read_text("utf-8"))
    file = workloads.write(old / "submissions", {"accepted/reference.py": source})
    file /= "accepted/reference.py"
    return (
        partial(timed, SOKOL, "check", name, file, "--json", "-j", 2, "--sandbox", "docker"),
        verifyproblem(folder, old, "submissions"),
    )


def floats(folder):
    """The program copies its input, with a digit added to each number."""
    ours = workloads.large(folder, 4, 5)
    theirs, file = folder / "old/sum", ours / "submissions/accepted/copy.py"
    shutil.rmtree(theirs / "data/secret")
    shutil.copytree(
        ours / "data/secret", theirs / "data/secret", ignore=lambda *_: ["test_group.yaml"]
    )
    with (theirs / "problem.yaml").open("a", encoding="utf-8") as settings:
        settings.write("validator_flags: float_tolerance 1e-6\nlimits: {output: 10}\n")
    return (
        partial(timed, SOKOL, "check", ours, file, "--json", "-j", 2, "--sandbox", "docker"),
        verifyproblem(folder, theirs, "submissions"),
    )


def start_up(args, folder):
    return partial(timed, SOKOL, *args), partial(timed, sys.executable, "-c", "import click")


EXACT = ("laptime", "schemacount", "stationary", "fastdelta", "twocorners")
AGAINST_PROBLEMTOOLS = {
    "100 sums, Python": sums("sum.py", 100),
    "100 sums, Go": sums("sum.go", 100),
    "100 sums, C": sums("sum.c", 100),
    "100 sums, Python with numpy": sums("sum_numpy.py", 100),
    "1000 sums, Python": sums("sum.py", 1000),
    "100 sums with a Python output validator": sums(
        "sum.py", 100, validator=workloads.OUTPUT_VALIDATOR
    ),
    "8000 exchanges with an interactive validator": partial(
        check, "talk.py", workloads.TALKER, 1, validator=workloads.INTERACTOR, interactive=True
    ),
    "20 MB of floats, compared within a tolerance": floats,
    "`verify`, ten kept solutions on 30 sums": verify,
    **{f"{name}, an exact problem": partial(exact, name) for name in EXACT},
}
AGAINST_CLICK = {name: name.split() for name in ("--help", "list", "show laptime")}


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
        header("work", "Sokol, s", "floor, s", "problemtools, s", "ratio")
        exact_ratios = []
        for name, prepare in chosen(AGAINST_PROBLEMTOOLS):
            ours, theirs = alternate(runs, partial(prepare, Path(folder)))
            ratio = theirs.seconds / ours.seconds
            exact_ratios += [ratio] * name.startswith(EXACT)
            times = f"{ours.seconds:.2f}", floor(ours, start_s), f"{theirs.seconds:.2f}"
            row(name, *times, f"{ratio:.1f}×")
        if exact_ratios:
            row("their geometric mean", "", "", "", f"{geometric_mean(exact_ratios):.1f}×")
        header("command", "Sokol, s", "`import click`, s", "ratio")
        for name, args in chosen(AGAINST_CLICK):
            ours, bare = alternate(runs, partial(start_up, args, Path(folder)))
            ratio = ours.seconds / bare.seconds
            row(f"`{name}`", f"{ours.seconds:.3f}", f"{bare.seconds:.3f}", f"{ratio:.1f}×")


if __name__ == "__main__":
    main()
