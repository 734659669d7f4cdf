import json
from pathlib import Path

import pytest

from checker.errors import InputError
from checker.package.model import Program
from checker.report.experiment import writeup_text
from checker.report.tuning import tuning_writeup
from checker.submission.choose import read_submission
from checker.submission.read import read_path
from checker.tuning import tune as tuning
from checker.tuning.parameters import files_with_values
from checker.tuning.search import Search, read_ranges

# It scores only for T0 between 1.6 and 2.4, and is far worse than the baseline elsewhere.
VALLEY = """import math, os, random, sys\r
T0 = 900.0  # hot\r
print("trace seed=" + os.environ["SOKOL_SEED"], file=sys.stderr)\r
print(100 + 500 * abs(math.log(T0 / 2)) + random.random())\r
"""


def run(toy, box, source, param, **options):
    program = Program("a.py", {"a.py": source.encode()})
    return tuning.tune(toy, program, read_ranges([param]), box, **{"seconds": 3600} | options)


def test_it_finds_its_way_where_the_score_is_flat(box, toy, monkeypatch):
    # Trials are counted rather than timed, so that a busy machine changes nothing.
    propose = Search._propose
    monkeypatch.setattr(Search, "_propose", lambda s: propose(s) if len(s.trials) < 40 else None)
    monkeypatch.setattr(tuning, "MOST_BEFORE_ROUNDS", 4)
    monkeypatch.setattr(tuning, "MOST_FINAL_ROUNDS", 1)
    found = run(toy, box, VALLEY, "T0=0.01..1000", jobs=1)
    assert found.before.mean == 0 and found.after.mean > 30 and found.clear
    assert sum(not trial.complete for trial in found.trials) >= 10
    seeds = {each.seed for each in found.after.traced}
    assert seeds == {each.seed for each in found.before.traced}
    assert min(seeds) > max(tuning.SEARCH_SEED, tuning.FINAL_SEED) + 1000


def test_ctrl_c_keeps_the_best_so_far(box, toy, monkeypatch):
    def press(share, trials, best):
        if best["T0"] != 900:
            raise KeyboardInterrupt

    monkeypatch.setattr(tuning, "MOST_BEFORE_ROUNDS", 1)
    found = run(toy, box, VALLEY, "T0=0.01..1000", on_progress=press)
    assert found.interrupted and found.improved and found.best["T0"] < 900 and not found.after
    assert "The best so far is T0=" in writeup_text(tuning_writeup(found))


def test_ctrl_c_keeps_a_value_that_is_better_than_all_in_the_range(box, toy, monkeypatch):
    def press(share, trials, best):
        if any(trial.complete for trial in trials):
            raise KeyboardInterrupt

    monkeypatch.setattr(tuning, "MOST_BEFORE_ROUNDS", 1)
    found = run(toy, box, VALLEY.replace("900.0", "2.0"), "T0=10..1000", on_progress=press)
    assert found.interrupted and not found.improved and found.best == {"T0": 2}


def test_the_first_setting_tried_is_the_programs_own(box, toy, monkeypatch):
    monkeypatch.setattr(tuning.Budget, "search_is_over", lambda self, leaders, _: bool(leaders))
    monkeypatch.setattr(tuning, "MOST_BEFORE_ROUNDS", 1)
    monkeypatch.setattr(tuning, "MOST_FINAL_ROUNDS", 1)
    found = run(toy, box, VALLEY.replace("900.0", "2.0123"), "T0=1.0..9.0", jobs=1)
    assert {"T0": 2.0123} in [trial.values for trial in found.trials]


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


def test_a_program_that_always_fails_is_not_tuned(box, toy):
    with pytest.raises(InputError, match=r"(?s)fails every case.*ZeroDivisionError"):
        run(toy, box, "T0 = 1\n1 / 0", "T0=1..9")
