"""`compare` and `tune` in Docker against pahcer with no sandbox.

    cargo install pahcer --version 0.4.0
    python -m tests.benchmarks.tuning [--runs 5] [WORD...]

Words choose rows. The search is a short annealing of a keyboard, on that problem's graded cases.
Both tools score it with the problem's Python validator.
"""

import json
import math
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from functools import partial
from pathlib import Path

import optuna

from checker.package.catalogue import BUNDLED
from checker.package.read import read_problem
from tests.benchmarks.timing import (
    SOKOL,
    Timing,
    alternate,
    header,
    machine_seconds,
    options,
    row,
    timed,
)
from tests.benchmarks.workloads import write

PROBLEM = read_problem(BUNDLED / "keyboard")
CASES = [case for case in PROBLEM.cases if case.graded]
MODEL = (Path(__file__).parent / "programs/searches/keyboard.py").read_text("utf-8")
LOOP = """
import os
random.seed(os.environ["SOKOL_SEED"])
state = random.sample(range(n), n)
T0 = {T0!r}
T1 = {T1!r}
STEPS, scale = 5000, total()
for step in range(STEPS):
    delta, move = propose()
    T = scale * T0 * (T1 / T0) ** (step / STEPS)
    if delta <= 0 or random.random() < math.exp(-delta / T):
        apply(move)
show(state)
"""
GOOD, POOR = {"T0": 0.007, "T1": 0.00007}, {"T0": 0.1, "T1": 0.1}
RANGES = {"T0": (1e-6, 1.0), "T1": (1e-7, 0.1)}
OUR_SECONDS, PEER_SECONDS = 15, (15, 30)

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
problem_name = "keyboard"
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
    path.write_text(MODEL + LOOP.format(**values), encoding="utf-8")
    return path


def peer_folder(folder, runs):
    files = {name: data.decode() for name, data in PROBLEM.output_validator.files.items()}
    files |= {"score.py": SCORER, "pahcer_config.toml": CONFIG.format(runs=runs)}
    for seed in range(runs):
        case = CASES[seed % len(CASES)]
        files[f"{seed}/in"] = case.read_input().decode()
        files[f"{seed}/ans"] = case.read_answer().decode()
    return write(folder / "peer", files)


def compare(folder, runs):
    seeds = math.ceil(100 / len(CASES))
    peer = peer_folder(folder, seeds * len(CASES))
    search = write_search(peer / "main.py", GOOD)

    def one_round_alone():
        checked = json.loads(timed(SOKOL, "check", PROBLEM.name, search, "--json").output)
        graded = {case.name for case in CASES}
        return Timing(sum(each["cpu_s"] for each in checked["cases"] if each["name"] in graded))

    alone, ours, theirs = alternate(
        runs,
        lambda: [
            one_round_alone,
            partial(timed, SOKOL, "compare", PROBLEM.name, search, "--runs", seeds, "-j", 2),
            partial(timed, "pahcer", "run", "--no-result-file", cwd=peer),
        ],
    )
    own_s = alone.seconds
    header("work", "Sokol, s", "the searches alone, s", "pahcer, s", "ratio")
    row(
        f"`compare`, {seeds * len(CASES)} runs of {1000 * own_s / len(CASES):.0f} ms",
        *(f"{seconds:.1f}" for seconds in (ours.seconds, seeds * own_s / 2, theirs.seconds)),
        f"{theirs.seconds / ours.seconds:.1f}×",
    )


def our_tune(folder):
    # A poor start, so that Sokol gains nothing by trying the file's own values.
    argv = [SOKOL, "tune", PROBLEM.name, write_search(folder / "start.py", POOR), "--json", "-j", 2]
    argv += [f"--param={name}={low}..{high}" for name, (low, high) in RANGES.items()]
    before = machine_seconds()
    best = json.loads(timed(*argv, "--seconds", OUR_SECONDS).output)["best"]
    return best, machine_seconds() - before


def peer_tune(peer):
    """By pahcer's recipe: TPE, and the Wilcoxon pruner over the cases in a shuffled order.

    Yields the best values and the processor time so far, at each of PEER_SECONDS.
    """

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
                    if statistics.fmean(scores) > study.best_value:
                        raise optuna.TrialPruned
                    break
        return statistics.fmean(scores)

    warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(direction="maximize", pruner=optuna.pruners.WilcoxonPruner())
    started, before = time.monotonic(), machine_seconds()
    for seconds in PEER_SECONDS:
        study.optimize(objective, timeout=started + seconds - time.monotonic())
        yield study.best_params, machine_seconds() - before


def fresh_score(folder, values):
    tuned = write_search(folder / "tuned.py", values)
    done = timed(SOKOL, "compare", PROBLEM.name, tuned, "--runs", 12, "--json")
    return json.loads(done.output)["programs"][0]["mean"]


def tune(folder, runs):
    peer, rounds = peer_folder(folder, len(CASES)), []
    for _ in range(runs):
        found = [our_tune(folder), *peer_tune(peer)]
        rounds.append([(fresh_score(folder, values), spent) for values, spent in found])
    header(
        "tuning two temperatures", "processor time, s", "score on fresh seeds", "lowest, highest"
    )
    names = [
        f"`tune --seconds {OUR_SECONDS}`",
        *(f"pahcer and Optuna, {s} s" for s in PEER_SECONDS),
    ]
    for name, results in zip(names, zip(*rounds, strict=True), strict=True):
        scores, spent = zip(*results, strict=True)
        middles = f"{statistics.median(spent):.0f}", f"{statistics.median(scores):.1f}"
        row(name, *middles, f"{min(scores):.1f}, {max(scores):.1f}")


if __name__ == "__main__":
    count, chosen = options(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        for _title, measure in chosen({"compare": compare, "tune": tune}):
            if not shutil.which("pahcer"):
                sys.exit("This needs its peer: cargo install pahcer --version 0.4.0")
            measure(Path(scratch), count)
