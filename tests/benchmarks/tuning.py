"""`compare` and `tune` in Docker against pahcer with no sandbox.

The searches are short annealings in Python. Both tools score them with the problem's validator.
"""

import json
import math
import os
import shutil
import signal
import subprocess
import sys
import time
import warnings
from functools import partial
from pathlib import Path
from statistics import fmean, median

import numpy as np
import optuna

from checker.judge.package_program import package_source
from checker.package.catalogue import BUNDLED
from checker.package.model import Program, input_size
from checker.package.read import read_problem
from checker.tuning.compare import compare
from sandbox.pool import open_sandbox
from tests.benchmarks.hints import source_of
from tests.benchmarks.timing import SOKOL, Timing, alternate, header, machine_seconds, row, timed
from tests.benchmarks.workloads import write

MOVES = {"keyboard": 4500, "tour": 15_000, "labeling": 15_000}  # each takes 50 to 90 ms
STARTS = {"labeling": "state = [4] * n\n"}  # all hidden: a random one is too poor to mend in time
LOOP = """
T0 = {T0!r}
T1 = {T1!r}
HEATS = {HEATS!r}
TRIES = {TRIES!r}
steps = {moves} // (HEATS * TRIES)
for step in [*range(steps)] * HEATS:
    delta, move = min([propose() for _ in range(TRIES)])
    T = WARM * T0 * (T1 / T0) ** (step / steps)
    if delta <= 0 or random.random() < math.exp(-delta / T):
        apply(move)
show(state)
"""
GOOD = {"T0": 1.0, "T1": 0.01, "HEATS": 1, "TRIES": 1}
POOR = {"T0": 15.0, "T1": 15.0, "HEATS": 10, "TRIES": 1}
RANGES = {"T0": (1e-3, 1e3), "T1": (1e-4, 1e2), "HEATS": (1, 30), "TRIES": (1, 100)}
TUNED_CASES, FRESH_SEEDS = 6, 4
OUR_SECONDS, PEER_SECONDS = 5, (5, 11)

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
problem_name = "search"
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


def pahcer():
    folders = os.pathsep.join([os.environ["PATH"], str(Path.home() / ".cargo/bin")])
    missing = "This needs its peer: cargo install pahcer --version 0.4.0"
    return shutil.which("pahcer", path=folders) or sys.exit(missing)


def search(problem, values, salt=""):
    """With a salt, its random numbers are ones that neither tuner has met."""
    seeding = f"import os, random\nrandom.seed({salt!r} + os.environ['SOKOL_SEED'])\n"
    moves = source_of(f"searches/{problem.name}.py") + STARTS.get(problem.name, "")
    return seeding + moves + LOOP.format(moves=MOVES[problem.name], **values)


def peer_folder(folder, problem, cases, runs, values):
    validator = package_source(problem.output_validator).files
    files = {name: data.decode() for name, data in validator.items() if name.endswith(".py")}
    files |= {"score.py": SCORER, "pahcer_config.toml": CONFIG.format(runs=runs)}
    files["main.py"] = search(problem, values)
    for seed in range(runs):
        case = cases[seed % len(cases)]
        files[f"{seed}/in"] = case.read_input().decode()
        files[f"{seed}/ans"] = case.read_answer().decode()
    return write(folder / "peer", files)


def compare_runs(folder, runs, size=100):
    theirs, problem = pahcer(), read_problem(BUNDLED / "keyboard")
    cases = {case.name: case for case in problem.cases if case.graded}
    seeds = math.ceil(size / len(cases))
    peer = peer_folder(folder, problem, [*cases.values()], seeds * len(cases), GOOD)
    program = problem.name, peer / "main.py"

    def one_round_alone():
        checked = json.loads(timed(SOKOL, "check", *program, "--json").output)
        return Timing(sum(each["cpu_s"] for each in checked["cases"] if each["name"] in cases))

    steps = [
        one_round_alone,
        partial(timed, SOKOL, "compare", *program, "--runs", seeds, "-j", 2),
        partial(timed, theirs, "run", "--no-result-file", cwd=peer),
    ]
    round_s, our_s, their_s = (each.seconds for each in alternate(runs, lambda: steps))
    alone_s = seeds * round_s / 2
    header("work", "Sokol, s", "the searches alone, s", "pahcer, s")
    row(
        f"`compare`, {seeds * len(cases)} runs of {1000 * round_s / len(cases):.0f} ms",
        *(f"{seconds:.1f}" for seconds in (our_s, alone_s, their_s)),
    )
    return f"{their_s / our_s:.2f}×; the searches alone allow {their_s / alone_s:.1f}×"


def our_tune(folder, problem, cases):
    # A poor start, so that Sokol gains nothing by trying the file's own values.
    start = write(folder / "ours", {"main.py": search(problem, POOR)}) / "main.py"
    argv = [SOKOL, "tune", problem.name, start, "--json", "-j", 2, "--seconds", OUR_SECONDS]
    argv += [f"--param={name}={low}..{high}" for name, (low, high) in RANGES.items()]
    argv += [f"--case={case.name}" for case in cases]
    before = machine_seconds()
    best = json.loads(timed(*argv).output)["best"]
    return best, machine_seconds() - before


def peer_tune(folder, problem, cases):
    """By pahcer's recipe: TPE, and the Wilcoxon pruner over the cases in a shuffled order.

    Yields the best values and the processor time so far, at each of PEER_SECONDS.
    """
    peer = peer_folder(folder, problem, cases, len(cases), POOR)
    argv = [pahcer(), "run", "--json", "--shuffle", "--no-result-file", "--freeze-best-scores"]

    def objective(trial):
        suggest = {int: trial.suggest_int, float: trial.suggest_float}
        values = {name: suggest[type(a)](name, a, b, log=True) for name, (a, b) in RANGES.items()}
        (peer / "main.py").write_text(search(problem, values), encoding="utf-8")
        scores = []
        with subprocess.Popen(argv, cwd=peer, stdout=subprocess.PIPE, process_group=0) as process:
            for result in map(json.loads, process.stdout):
                assert result["score"], result
                scores.append(result["score"])
                trial.report(result["score"], result["seed"])
                if trial.should_prune():
                    os.killpg(process.pid, signal.SIGKILL)
                    if fmean(scores) > study.best_value:
                        raise optuna.TrialPruned
                    break
        return fmean(scores)

    warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(direction="maximize", pruner=optuna.pruners.WilcoxonPruner())
    started, before = time.monotonic(), machine_seconds()
    for seconds in PEER_SECONDS:
        study.optimize(objective, timeout=started + seconds - time.monotonic())
        yield study.best_params, machine_seconds() - before


def tune_one(folder, runs, problem, box):
    """Medians of the score on fresh seeds and of the processor time: ours, then the peer's."""
    cases = sorted((case for case in problem.cases if case.graded), key=input_size)[:TUNED_CASES]
    rounds = []
    for number in range(runs):
        found = [our_tune(folder, problem, cases), *peer_tune(folder, problem, cases)]
        sources = [search(problem, values, f"fresh {number}") for values, _spent in found]
        tuned = [Program("main.py", {"main.py": source.encode()}) for source in sources]
        scored = compare(problem, tuned, box, cases=cases, runs=FRESH_SEEDS, stop_early=False)
        rounds.append([(own.mean, s) for own, (_, s) in zip(scored.programs, found, strict=True)])
    return [tuple(map(median, zip(*each, strict=True))) for each in zip(*rounds, strict=True)]


def share_of_time(ours, *theirs):
    """Our processor time over what the peer needs for our score, or a bound on that."""
    (score, spent), (scores, times) = ours, zip(*theirs, strict=True)
    scores = np.maximum.accumulate(scores)
    bound = "under " if score > scores[-1] else "over " if score < scores[0] else ""
    return f"{bound}{spent / np.interp(score, scores, times):.2f}"


def tune_searches(folder, runs):
    pahcer()
    peers = (f"pahcer and Optuna, {seconds} s" for seconds in PEER_SECONDS)
    header("four settings: score (processor s)", f"`tune`, {OUR_SECONDS} s", *peers)
    shares = []
    with open_sandbox() as box:
        for name in MOVES:
            medians = tune_one(folder, runs, read_problem(BUNDLED / name), box)
            row(name, *(f"{score:.1f} ({spent:.0f})" for score, spent in medians))
            shares.append(share_of_time(*medians))
    return "; ".join(shares)
