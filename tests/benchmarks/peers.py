"""Sokol in Docker against problemtools with no sandbox, side by side.

    python -m tests.benchmarks.peers [--runs 5] [WORD...]

Words choose rows. The functions that take a folder and a number of runs serve `./setup bench`.
"""

import json
import shutil
import sys
import tempfile
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Work:
    """A program with new text, on one problem in both tools' forms."""

    problem: Path | str
    file: Path
    peer: partial

    @property
    def arguments(self):
        return [str(self.problem), str(self.file), "--jobs=2", "--sandbox=docker"]

    def __iter__(self):
        # It follows the peer, which leaves no containers to wait for.
        return iter(
            [partial(timed, SOKOL, "check", *self.arguments, "--json", pause_s=0), self.peer]
        )


def check(name, source, cases, folder, **kind):
    ours, theirs = workloads.packages(folder, cases, {f"accepted/{name}": source}, **kind)
    file = ours / "submissions/accepted" / name
    return Work(ours, file, verifyproblem(folder, theirs, "submissions"))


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
    return Work(name, file, verifyproblem(folder, old, "submissions"))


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
    return Work(ours, file, verifyproblem(folder, theirs, "submissions"))


def start_up(args, folder):
    return partial(timed, SOKOL, *args), partial(timed, sys.executable, "-c", "import click")


SMALL = {
    "100 sums, Python": sums("sum.py", 100),
    "100 sums, Go": sums("sum.go", 100),
    "100 sums, Python with numpy": sums("sum_numpy.py", 100),
}
EXACT = {
    f"{name}, an exact problem": partial(exact, name)
    for name in ("laptime", "schemacount", "stationary", "fastdelta", "twocorners")
}
LARGE = {
    "20 MB of floats, compared within a tolerance": floats,
    "8000 exchanges with an interactive validator": partial(
        check, "talk.py", workloads.TALKER, 1, validator=workloads.INTERACTOR, interactive=True
    ),
}
OTHERS = {
    "100 sums, C": sums("sum.c", 100),
    "1000 sums, Python": sums("sum.py", 1000),
    "100 sums with a Python output validator": sums(
        "sum.py", 100, validator=workloads.OUTPUT_VALIDATOR
    ),
    "`verify`, ten kept solutions on 30 sums": verify,
}
AGAINST_CLICK = {name: name.split() for name in ("--help", "list", "show laptime")}


def ratios(rows, folder, runs, steps=iter):
    """Prints a table. `steps` makes of a row's work the two functions to time."""
    header("work", "Sokol, s", "its programs alone, s", "problemtools, s", "ratio")
    found = []
    for name, prepare in rows.items():
        ours, theirs = alternate(runs, lambda prepare=prepare: steps(prepare(folder)))
        found.append(theirs.seconds / ours.seconds)
        row(name, f"{ours.seconds:.2f}", floor(ours), f"{theirs.seconds:.2f}", in_words(found[-1:]))
    return found


def floor(timing, jobs=2):
    """The programs' own time, spread over the slots."""
    if not timing.output.startswith("{"):
        return ""
    cases = json.loads(timing.output)["cases"]
    return f"{sum(case['cpu_s'] for case in cases) / min(jobs, len(cases)):.2f}"


def in_words(found):
    return "; ".join(f"{ratio:.1f}×" for ratio in found)


def lone_check(folder, runs):
    return in_words(ratios(SMALL, folder, runs))


def exact_problems(folder, runs):
    return in_words([geometric_mean(ratios(EXACT, folder, runs))])


def floats_and_exchanges(folder, runs):
    return in_words(ratios(LARGE, folder, runs))


def report(folder, runs):
    """On one case, where a report has the least to hide behind."""
    source, found = Path(__file__).with_name("programs") / "half_second.py", []
    header("a search", "`check`, s", "with `--report`, s", "times as long")
    for title, replay in {"with no trace": False, "with 50 states": True}.items():
        text = source.read_text("utf-8").replace("REPLAY = False", f"REPLAY = {replay}")
        file, page = workloads.write(folder / "tour", {"main.py": text}), folder / "report.html"
        argv = [SOKOL, "check", "tour", file, "--case=kazakhstan", "--sandbox=docker"]
        steps = [partial(timed, *argv), partial(timed, *argv, "--report", page)]
        alone, drawn = alternate(runs, steps.copy)
        assert ("<sokol-replay" in page.read_text("utf-8")) == replay
        found.append(f"{drawn.seconds / alone.seconds:.2f}")
        row(title, f"{alone.seconds:.2f}", f"{drawn.seconds:.2f}", found[-1])
    return "{} times as long; with a replay, {}".format(*found)


def main():
    runs, chosen = options(__doc__)
    print(f"One container's start: {container_start():.3f} s")
    with tempfile.TemporaryDirectory() as folder:
        ratios(dict(chosen(SMALL | EXACT | LARGE | OTHERS)), Path(folder), runs)
        header("command", "Sokol, s", "`import click`, s", "ratio")
        for name, args in chosen(AGAINST_CLICK):
            ours, bare = alternate(runs, partial(start_up, args, Path(folder)))
            ratio = ours.seconds / bare.seconds
            row(f"`{name}`", f"{ours.seconds:.3f}", f"{bare.seconds:.3f}", f"{ratio:.1f}×")


if __name__ == "__main__":
    main()
