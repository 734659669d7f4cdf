"""`compare` and `tune` in Docker against pahcer with no sandbox, and `check --watch`.

    cargo install pahcer --version 0.4.0
    python -m tests.benchmarks.tuning [--runs 5] [WORD...]

Words choose rows. The search is the article's annealing on labeling's graded cases, and both
tools score it with that problem's Python validator.
"""

import json
import math
import os
import shutil
import signal
import statistics
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import optuna

from checker.package.catalogue import BUNDLED
from checker.package.model import Program
from checker.package.read import read_problem
from checker.tuning.parameters import with_values
from tests.benchmarks.timing import SOKOL, Timing, alternate, header, options, row, timed
from tests.benchmarks.workloads import write

PROBLEM = read_problem(BUNDLED / "labeling")
CASES = [case for case in PROBLEM.cases if case.graded]
SEARCH = PROBLEM.root / "submissions/accepted/annealing.py"
RANGES = {"T0": (0.1, 1000.0), "T1": (0.01, 100.0)}
PEER_SECONDS = 80  # Sokol gets half

# pahcer wants exit status 0, and a whole score on a line of its own.
SCORER = """import sys
try:
    import validate
except SystemExit:
    pass
print("Score =", 1 + round(1e6 * float(open(sys.argv[3] + "score_multiplier.txt").read())))
"""
CONFIG = """[general]
version = "0.4.0"
[problem]
problem_name = "labeling"
objective = "Max"
score_regex = '(?m)^Score = (?P<score>\\d+)$'
[test]
start_seed = 0
end_seed = {runs}
threads = 2
out_dir = "./pahcer"
compile_steps = []
[[test.test_steps]]
program = "/usr/bin/env"
args = ["SOKOL_SEED={{SEED}}", "/usr/bin/python3", "main.py"]
stdin = "./{{SEED}}/in"
stdout = "./{{SEED}}/out"
measure_time = true
[[test.test_steps]]
program = "/usr/bin/python3"
args = ["score.py", "./{{SEED}}/in", "./{{SEED}}/ans", "./{{SEED}}/"]
stdin = "./{{SEED}}/out"
measure_time = false
"""


def write_search(path, values):
    changed = with_values(Program("main.py", {"main.py": SEARCH.read_bytes()}), values)
    path.write_bytes(changed.files["main.py"])
    return path


def peer_folder(folder, runs):
    files = {name: data.decode() for name, data in PROBLEM.output_validator.files.items()}
    files |= {"score.py": SCORER, "pahcer_config.toml": CONFIG.format(runs=runs)}
    for seed in range(runs):
        case = CASES[seed % len(CASES)]
        files[f"{seed}/in"] = case.read_input().decode()
        files[f"{seed}/ans"] = case.read_answer().decode()
    return write(folder / "peer", files | {"main.py": SEARCH.read_text("utf-8")})


def compare(folder, runs):
    seeds = math.ceil(100 / len(CASES))
    peer = peer_folder(folder, seeds * len(CASES))
    ours, theirs = alternate(
        runs,
        lambda: [
            partial(timed, SOKOL, "compare", "labeling", SEARCH, "--runs", seeds, "-j", 2),
            partial(timed, "pahcer", "run", "--no-result-file", cwd=peer),
        ],
    )
    return (
        f"{ours.seconds:.1f} s",
        f"{theirs.seconds:.1f} s",
        f"{theirs.seconds / ours.seconds:.2f}×",
    )


def peer_tune(peer):
    """By pahcer's recipe: TPE, and the Wilcoxon pruner over the cases in a shuffled order."""

    def objective(trial):
        values = {name: trial.suggest_float(name, *ends, log=True) for name, ends in RANGES.items()}
        write_search(peer / "main.py", values)
        scores = []
        argv = ["pahcer", "run", "--json", "--shuffle", "--no-result-file", "--freeze-best-scores"]
        with subprocess.Popen(argv, cwd=peer, stdout=subprocess.PIPE, process_group=0) as process:
            for result in map(json.loads, process.stdout):
                scores.append(result["score"])
                trial.report(result["score"], result["seed"])
                if trial.should_prune():
                    os.killpg(process.pid, signal.SIGKILL)
                    break
        return statistics.fmean(scores)

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(direction="maximize", pruner=optuna.pruners.WilcoxonPruner())
    study.optimize(objective, timeout=PEER_SECONDS)
    return study.best_params


def fresh_score(folder, values):
    tuned = write_search(folder / "tuned.py", values)
    done = timed(SOKOL, "compare", "labeling", tuned, "--runs", 10, "--json")
    return json.loads(done.output)["programs"][0]["mean"]


def tune(folder, runs):
    """Both keep two cores busy, so half of the time is at most half of the processor time."""
    peer = peer_folder(folder, len(CASES))
    # A poor start, so that Sokol gains nothing by trying the file's own values.
    start = write_search(folder / "start.py", dict.fromkeys(RANGES, 100.0))
    argv = [SOKOL, "tune", "labeling", start, "--json", "-j", 2]
    argv += [f"--param={name}={low}..{high}" for name, (low, high) in RANGES.items()]
    ours, theirs = [], []
    for _ in range(runs):
        found = json.loads(timed(*argv, "--seconds", PEER_SECONDS / 2).output)
        ours.append(fresh_score(folder, found["best"]))
        theirs.append(fresh_score(folder, peer_tune(peer)))
    return (
        f"{statistics.median(ours):.1f} points in {PEER_SECONDS / 2:g} s",
        f"{statistics.median(theirs):.1f} points in {PEER_SECONDS} s",
        "",
    )


def watch(name, folder, runs):
    file = Path(shutil.copy(BUNDLED / "laptime/submissions/accepted" / name, folder))
    argv = [SOKOL, "check", "laptime", file, "--samples", "--json"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*argv, "--watch"], **streams) as process:

        def save():
            time.sleep(1)
            started = time.perf_counter()
            with file.open("a", encoding="utf-8") as source:
                source.write(f"{'#' if name.endswith('.py') else '//'} {started}\n")
            assert json.loads(process.stdout.readline())["verdict"] == "AC"
            return Timing(time.perf_counter() - started)

        try:
            process.stdout.readline()
            ours, fresh = alternate(runs, lambda: [save, partial(timed, *argv)])
        finally:
            process.send_signal(signal.SIGINT)
    return f"{ours.seconds:.2f} s", f"{fresh.seconds:.2f} s", f"{fresh.seconds / ours.seconds:.1f}×"


ROWS = {
    "compare, 100 runs of a case; against pahcer": compare,
    "tune, two temperatures; against pahcer with Optuna": tune,
    "watch, a save of Python; against a fresh check": partial(watch, "reference.py"),
    "watch, a save of Go; against a fresh check": partial(watch, "reference.go"),
}

if __name__ == "__main__":
    count, chosen = options(__doc__)
    header("work", "Sokol", "the other", "speed")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch  # keeps these checks out of the user's history
        for title, measure in chosen(ROWS):
            row(title, *measure(Path(scratch), count))
