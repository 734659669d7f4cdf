"""`check` with its options for tuning, and the history that it keeps."""

import csv
import json
from contextlib import nullcontext
from pathlib import Path

import pytest
from click.testing import CliRunner

from checker.cli import main
from checker.history import read_version
from checker.submission.read import read_path
from tests.submission.files import notebook, write

SWEPT = 'T = 2.0\nMOVE = "swap"\nK = 0\nprint(150 + 10 * T + K - 20 * (MOVE != "swap"))\n'


@pytest.fixture
def invoke(toy, box, monkeypatch):
    """Runs a command in this process, on the session's warm containers."""
    monkeypatch.setattr("checker.cli.startup.open_sandbox", lambda *a, **k: nullcontext(box))
    monkeypatch.setattr("checker.cli.startup.Session.start_containers", lambda *a, **k: None)
    return lambda command, *args: CliRunner().invoke(
        main.get_command(None, command), ["toy", *args]
    )


def check(invoke, cost, *args):
    Path("a.py").write_text(f"COST = {cost}\nprint(COST)\n")
    return invoke("check", "a.py", *args)


def test_check_shows_the_change_from_the_last_run_and_the_best(invoke):
    assert "vs last" not in check(invoke, 120).stdout
    check(invoke, 170)
    shown = check(invoke, 150).stdout
    assert "Against your last run (30.00): +20.00. Against your best (80.00): −30.00." in shown
    assert next(l for l in shown.splitlines() if "1-small" in l).split()[-2:] == ["−20", "+30"]


def test_a_run_of_some_cases_is_compared_only_case_by_case(invoke):
    check(invoke, 150)
    found = json.loads(check(invoke, 150, "--case", "LARGE", "--set", "COST=110", "--json").stdout)
    [case] = found["cases"]
    assert (case["name"], case["objective"], case["change_from_last"]) == (
        "secret/3-large",
        110,
        -40,
    )
    assert found["last_score"] is None
    assert (found["score"], found["chosen_score"]) == pytest.approx((30, 90))
    assert Path("a.py").read_text().startswith("COST = 150")
    runs = json.loads(invoke("history", "--json").stdout)
    assert [(r["score"], r["options"]) for r in runs["runs"]] == [
        (50, ""),
        (pytest.approx(90), "--set COST=110"),
    ]
    assert runs["best"] == 1
    shown = check(invoke, 140, "--case", "large", "--case", "small").stdout
    assert "score 60.00 of 100 on the cases that ran" in shown


def test_a_sweep_gives_a_row_for_each_combination_everywhere(invoke):
    Path("=a.py").write_text(SWEPT)
    sets = ["--set=T=0,5", "--set=T=-0.00001", "--set=MOVE=swap", "--set=MOVE==2opt", "--set=K=5"]
    files = ["--csv", "a.csv", "--report", "a.html"]
    done = invoke("compare", "=a.py", *sets, *files, "--case=small", "--runs=1", "--json")
    programs = json.loads(done.stdout)["programs"]
    assert [(*p["values"].values(), round(p["mean"])) for p in programs] == [
        (2, "swap", 0, 30),
        (0.5, "swap", 5, 40),
        (0.5, "=2opt", 5, 60),
        (-0.00001, "swap", 5, 45),
        (-0.00001, "=2opt", 5, 65),
    ]
    header, *rows = csv.reader(Path("a.csv").read_text("utf-8-sig").splitlines())
    assert header[:5] == ["program", "T", "MOVE", "K", "mean"] and len(rows) == 5
    assert rows[0][0] == "'=a.py" and rows[-1][1:5] == ["-0.00001", "'=2opt", "5", "65.0001"]
    assert "=a.py as it is" in Path("a.html").read_text("utf-8")
    kept = json.loads(invoke("history", "--json").stdout)
    assert [(r["command"], r["score"]) for r in kept["runs"]] == [
        ("compare", p["mean"]) for p in programs
    ]
    assert kept["best"] is None


def test_too_large_a_sweep_points_to_tune(invoke):
    Path("a.py").write_text(SWEPT)
    sets = [f"--set={name}={value}" for name in "TK" for value in range(15)]
    refusal = str(invoke("compare", "a.py", *sets).exception)
    assert "225 combinations" in refusal and "sokol tune" in refusal


def test_any_two_runs_show_what_changed(invoke):
    check(invoke, 150)
    invoke("compare", "a.py", "--set", "COST=120", "--runs", "1")
    shown = invoke("history", "--diff", "1", "best").stdout
    assert "-COST = 150\n+COST = 120" in shown
    assert next(l for l in shown.splitlines() if "1-small" in l).split()[1:] == [
        "150",
        "120",
        "−30",
    ]
    assert "code is the same" in invoke("history", "--diff", "1", "2").stdout
    assert "last run (50.00): +10.00. Against your best (80.00)" in check(invoke, 140).stdout


def test_the_seed_reaches_the_program(invoke):
    Path("a.py").write_text("import os\nprint(100 + int(os.environ['SOKOL_SEED']) / 2**32)")
    costs = [
        json.loads(invoke("check", "a.py", "--samples", "--json", *seed).stdout)["cases"][0][
            "objective"
        ]
        for seed in ((), ("--seed", "0"), ("--seed", "1"))
    ]
    assert costs[0] == costs[1] != costs[2]
    assert float(invoke("run", "a.py", "--seed", "1").stdout) == costs[2]


def test_a_version_comes_back_but_never_over_unsaved_work(invoke):
    check(invoke, 170, "--set", "COST=120")
    check(invoke, 170)
    assert "★ best" in invoke("history").stdout.splitlines()[1]
    Path("a.py").write_text("# an hour's work")
    assert "in no earlier run" in str(invoke("history", "--restore", "best").exception)
    assert Path("a.py").read_text() == "# an hour's work"
    invoke("history", "--restore", "best", "--to", "old")
    assert Path("old/a.py").read_text() == "COST = 120\nprint(COST)\n"
    invoke("check", "a.py", "--samples")
    invoke("history", "--restore", "2")
    assert Path("a.py").read_text() == "COST = 170\nprint(COST)\n"
    assert "no run 9" in str(invoke("history", "--restore", "9").exception)


def test_all_files_of_a_folder_come_back(invoke):
    Path("lab").mkdir()
    Path("lab/main.py").write_text("from knobs import COST\nprint(COST)")
    for cost in (120, 170):
        Path("lab/knobs.py").write_text(f"COST = {cost}")
        assert invoke("check", "lab", "--samples").exit_code == 0
    invoke("history", "--restore", "1")
    assert Path("lab/knobs.py").read_text() == "COST = 120"


def test_a_damaged_history_costs_no_verdict(invoke):
    Path("data/sokol").mkdir(parents=True)
    Path("data/sokol/runs.sqlite3").write_text("not a database, " * 20)
    done = check(invoke, 150)
    assert done.exit_code == 0 and "score 50.00" in done.stdout and "delete it" in done.stderr


def test_the_report_draws_the_search(invoke):
    trace = (
        "import sys\nprint('trace step=1 cost=1e308 T=0\\ntrace step=2 cost=-5', file=sys.stderr)"
    )
    Path("a.py").write_text(f"{trace}\nprint(150)")
    assert invoke("check", "a.py", "--case", "small", "--report", "a.html").exit_code == 0
    assert "<h3>The search on secret/1-small" in Path("a.html").read_text("utf-8")


def test_of_large_files_only_the_latest_and_the_best_are_kept(invoke, monkeypatch):
    monkeypatch.setattr("checker.history.LARGE_BYTES", 1)
    monkeypatch.setattr("checker.history.MOST_LARGE_FILES", 2)
    for cost in (110, 150, 170):
        check(invoke, cost)
    assert "not kept" in str(invoke("history", "--restore", "2").exception)
    invoke("history", "--restore", "best")
    assert "110" in Path("a.py").read_text()


def test_runs_on_other_cases_are_kept_but_not_compared(invoke, toy):
    check(invoke, 120)
    (toy.root / "data/secret/1-small.in").write_text("99\n")
    assert "No run has a score on all" in str(invoke("history", "--restore", "best").exception)
    assert "last" not in check(invoke, 150).stdout
    assert invoke("history").stdout.count("on other cases") == 1
    found = json.loads(invoke("history", "--json").stdout)
    assert (len(found["runs"]), found["best"]) == (2, 2)


@pytest.mark.parametrize("name", ["lab.ipynb", "lab.ipynb.json", "lab.ipynb.txt"])
def test_a_notebook_is_kept_as_it_was_saved_under_any_name(tmp_path, name):
    path = write(tmp_path, {name: notebook("print(1)")}) / name
    assert read_version(path, read_path(path)).files == {name: path.read_bytes()}
