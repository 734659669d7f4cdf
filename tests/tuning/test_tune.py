import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import pytest

from checker.report.experiment import writeup_text
from checker.report.tuning import tuning_writeup
from checker.submission.choose import read_submission
from checker.submission.read import read_path
from checker.tuning import trials
from checker.tuning.parameters import files_with_values
from tests.tuning.simulated import tuned

# It scores only for T0 between 1.6 and 2.4, and is far worse than the baseline elsewhere.
VALLEY = "T0 = 900.0\ncost = 100 + 500 * abs(math.log(T0 / 2)) + random.random()\n"
UNTUNED = """STEPS = 2000
T0 = 0.001
MOVE = "swap"  # or "2opt"
LETTERS = 33
TRIES = 7
PENALTY = 50
SEED = 5
count = 0
count += 1
assert LETTERS == 33
seconds = 0.01 + STEPS * size * 1e-6
cost = 150 + 8 * abs(math.log10(T0 / 5)) + 15 * (MOVE == "swap") - 15 * math.log10(STEPS / 2000)
cost += PENALTY - 50 + random.random()
"""
# Only the steps between T = 1 and T = 20 are of use, and the cooling sets how many there are.
COOLED = """T, T_MIN, ALPHA = 1e5, 1e-7, 0.9
steps = math.log(max(T / T_MIN, 1)) / -math.log(ALPHA)
useful = math.log(max(min(T, 20) / max(T_MIN, 1), 1)) / -math.log(ALPHA)
seconds = 0.01 + steps * 1e-5
cost = 200 - 15 * math.log10(1 + useful) + 30 * (T_MIN > 1) + random.random()
"""


@pytest.fixture
def run(toy):
    return partial(tuned, toy)


def text_of(found):
    return writeup_text(tuning_writeup(found))


def test_it_finds_its_way_where_the_score_is_flat(run):
    found = run(VALLEY, "T0=0.01..1000")
    assert found.before.mean == 0 and found.after.mean > 30 and found.improved
    assert found.trials[0].values == {"T0": 900}
    assert sum(not trial.complete for trial in found.trials) >= 10
    assert len(found.before.scores) == len(found.after.scores) > 2


def test_by_itself_it_finds_the_settings_and_fills_the_time_limit(run):
    found = run(UNTUNED, seconds=40)
    assert set(found.changes) == {"STEPS", "T0", "MOVE"}
    assert 0.1 < found.best["T0"] < 250 and found.best["MOVE"] == "2opt"
    assert 0.6 < found.after.slowest_s < 0.8 and not found.after.failed
    assert found.worth["MOVE"].mean == pytest.approx(15, abs=4)
    assert "did better for: TRIES." in text_of(found)
    assert "break the program: LETTERS." in text_of(found)


def test_time_that_is_wasted_on_useless_temperatures_is_put_to_use(run):
    found = run(COOLED, seconds=60)
    assert found.length == "ALPHA" and found.after.mean > found.before.mean + 40
    assert found.best["T"] < 1000 and found.best["T_MIN"] > 1e-3


def test_a_real_program_gets_the_time_that_it_left_unused(sokol, toy):
    settings = toy.root / "problem.yaml"
    settings.write_text(settings.read_text().replace("time_limit: 1", "time_limit: 0.4"))
    waits = "while time.process_time() < BUDGET:\n    pass"
    prints = "print(180 - 200 * BUDGET + random.random())"
    source = f"import random, time\nBUDGET = 0.01\nTRIES = 7\n{waits}\n{prints}"
    Path("a.py").write_text(source)
    found = json.loads(sokol("tune", toy.root, "a.py", "--seconds", 1, "--write", "--json").stdout)
    assert found["without_effect"] == ["TRIES"]
    assert found["clear"] and 0.15 < found["best"]["BUDGET"] < 0.34
    assert Path("a.py").read_text() == source.replace("0.01", str(found["best"]["BUDGET"]))


def test_luck_is_no_gain(run):
    found = run("T0 = 5.0\ncost = random.gauss(150, 10)", "T0=1.0..9", seconds=8)
    assert not found.improved and found.best == {"T0": 5}
    assert "No gain shown" in text_of(found)


def test_a_choice_among_words(run):
    source = "MOVE = 'swap'\ncost = {'swap': 190, '2opt': 120, 'shift': 150}[MOVE]"
    assert run(source, "MOVE=swap,shift,2opt").best == {"MOVE": "2opt"}


@pytest.mark.parametrize(("name", "wider"), [("PC", False), ("T0", True)])
def test_a_chance_is_not_widened_past_one(run, name, wider):
    found = run(f"{name} = 0.5\ncost = 200 - 90 * {name}", f"{name}=0.0..1.0")
    assert found.best[name] > 0.97 and ("a wider one" in text_of(found)) == wider


def press_when(ready):
    def press(step, progress):
        if ready(progress.trials):
            raise KeyboardInterrupt

    return press


def test_ctrl_c_keeps_the_best_so_far_and_a_later_call_goes_on(run):
    progress = trials.Progress()
    press = press_when(lambda tried: len(tried) > 8)
    found = run(VALLEY, "T0=0.01..1000", on_progress=press, progress=progress, seconds=12)
    assert found.interrupted and found.improved and found.best["T0"] < 900 and not found.after
    assert "The best so far is T0=" in text_of(found)
    later = run(VALLEY, "T0=0.01..1000", progress=progress, seconds=12)
    assert later.trials[:8] == found.trials[:8] and later.after and later.seconds < 16


def test_ctrl_c_keeps_a_value_that_is_better_than_all_in_the_range(run):
    press = press_when(lambda tried: len(tried) > 2)
    found = run(VALLEY.replace("900.0", "2.0"), "T0=10..1000", on_progress=press)
    assert found.interrupted and not found.improved and found.best == {"T0": 2}


def test_the_same_command_goes_on_after_a_kill(sokol, toy):
    Path("a.py").write_text("T0 = 900.0\nprint(100 + T0)")
    args = ["tune", str(toy.root), "a.py", "--param", "T0=1..1000", "--json"]
    with subprocess.Popen([sys.executable, "-m", "checker", *args, "--seconds", "999"]) as first:
        while first.poll() is None and b'"complete":' not in kept_progress():
            time.sleep(0.2)
        first.kill()
    done = sokol(*args, "--seconds", 1)
    assert "Going on from where it stopped" in done.stderr and json.loads(done.stdout)["trials"]
    assert not kept_progress()


def kept_progress():
    with suppress(sqlite3.Error), closing(sqlite3.connect("data/sokol/runs.sqlite3")) as history:
        return b"".join(data or b"" for (data,) in history.execute("SELECT data FROM unfinished"))
    return b""


@pytest.mark.parametrize("command", ["tune", "stress"])
def test_seconds_must_be_a_number(sokol, command):
    refused = sokol(command, "labeling", "a.py", "--seconds", "nan")
    assert refused.returncode == 2 and "--seconds" in refused.stderr


def test_write_changes_only_the_number(sokol, toy):
    source = "N = 1  # N = 1\r\nprint(190 - 20 * N + (N == 4) * 500)\r\n"
    Path("a.py").write_bytes(source.encode())
    args = ("--param", "N=1..4", "--seconds", 600, "--write", "--json", "--report", "a.html")
    found = json.loads(sokol("tune", toy.root, "a.py", *args).stdout)
    assert (found["best"], found["trials"]) == ({"N": 3}, 4)
    assert (found["before"], found["after"]) == pytest.approx((30, 70))
    assert Path("a.py").read_bytes() == source.replace("N = 1  ", "N = 3  ").encode()
    assert "goes from 30.00 to 70.00" in Path("a.html").read_text("utf-8")
    kept = json.loads(sokol("history", toy.root, "--json").stdout)["runs"]
    assert [(run["command"], run["options"], round(run["score"])) for run in kept] == [
        ("tune", "", 30),
        ("tune", "--set N=3", 70),
    ]


def test_edits_made_while_it_was_tuned_are_kept(tmp_path):
    (path := tmp_path / "a.py").write_text("T0 = 1\n")
    submitted, program = read_path(path), read_submission(path)
    path.write_text("import math\nT0 = 1\n")
    files = files_with_values(path, submitted, program, {"T0": 2.5})
    assert files == {path: b"import math\nT0 = 2.5\n"}


def test_values_are_written_into_a_notebooks_cell(tmp_path):
    def notebook(value):
        code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": 1}
        cells = [
            {"cell_type": "markdown", "metadata": {}, "source": ["T0 = 1"]},
            code | {"source": ["%matplotlib inline\n", f"T0 = {value}"]},
        ]
        return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}

    (path := tmp_path / "a.ipynb").write_text(json.dumps(notebook(1)))
    files = files_with_values(path, read_path(path), read_submission(path), {"T0": 2.5})
    assert json.loads(files[path]) == notebook(2.5)


def test_a_program_that_always_fails_is_not_tuned(sokol, toy):
    Path("a.py").write_text("T0 = 1\n1 / 0")
    refused = sokol("tune", toy.root, "a.py", "--param", "T0=1..9").stderr
    assert "fails every case" in refused and "ZeroDivisionError" in refused


def test_a_setting_that_matters_only_once_another_is_right_is_searched(run):
    model = """TEMP = 1000.0
SHIFT = 9.0
cost = 190 if TEMP > 100 else 120 + 20 * abs(math.log10(SHIFT / 0.3))
"""
    found = run(model)
    assert not found.without_effect and found.best["SHIFT"] < 2


def test_a_field_that_the_program_reads_is_a_setting_under_any_name(run):
    model = """params = dict(patch=640.0)
ordered = sorted([1, 2], reverse=True)
cost = 120 + 20 * abs(math.log10(params["patch"] / 17))
"""
    found = run(model)
    assert list(found.original) == ["patch"] and 5 < found.best["patch"] < 60


def test_a_counter_named_t_is_no_temperature(run):
    model = """T = 900
t = 1
t += 1
T -= 1
cost = 120 + 20 * abs(math.log10(max(T, 1) / 30)) - t / 1e6
"""
    assert list(run(model).original) == ["T"]
