import pytest

from checker.judge.single import find_case
from checker.package.catalogue import BUNDLED
from checker.package.read import read_problem


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_an_own_inputs_line_ends_do_not_matter(sokol, make_problem, tmp_path, end):
    (tmp_path / "a.py").write_text("print(int(input()) + int(input()))\n")
    (tmp_path / "own.in").write_bytes(b"5" + end + b"6" + end)
    done = sokol("run", make_problem().root, "a.py", "--input", "own.in", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "11\n")


def test_an_input_that_the_interactive_judge_cannot_read_is_bad_input(sokol, tmp_path):
    (tmp_path / "own.in").write_text("8 200 1\n")
    reference = BUNDLED / "racingline/submissions/accepted/reference.py"
    done = sokol("run", "racingline", reference, "--input", "own.in", cwd=tmp_path)
    assert done.returncode == 2
    assert "hidden input" in done.stderr
    assert "the input is not a circuit" in done.stderr


def test_the_case_that_stops_a_recount_carries_a_hint():
    case = find_case(read_problem(BUNDLED / "fastdelta"), "largest")
    assert "pass over the whole map" in case.hint


def test_an_own_input_of_a_scored_problem_gets_its_cost_and_no_best_known(sokol, tmp_path):
    (tmp_path / "own.in").write_text("1 100 100\n50 50 10 5 Town\n")
    (tmp_path / "a.py").write_text("STATE = 0\nprint(STATE)")
    done = sokol("run", "labeling", "a.py", "--input", "own.in", "--set", "STATE=4", cwd=tmp_path)
    assert "cost 15 (baseline 0)" in done.stderr and "best known" not in done.stderr
