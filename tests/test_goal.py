"""A knapsack, whose value is to be maximised, from its validator to what people read."""

import subprocess
import sys

import pytest

from checker.author.answers import adopt
from checker.author.export.files import handout, package_contents, with_modules, write_zip
from checker.goal import Goal
from checker.judge.judge import judge
from checker.judge.rescoring import rescored
from checker.judge.result import CaseResult, Verdict
from checker.judge.single import judge_output
from checker.package.model import Program
from checker.package.read import read_problem
from checker.report.feedback import case_view
from checker.report.standing import standing
from checker.report.text import cost_words
from checker.search.trace import read_trace
from checker.tuning.scoring import Scoring

VALIDATOR = """from sokol_score import Invalid, integers, score

def read_output(worths, text):
    if sum(taken := integers(text, len(worths), 0, 1)) > 2:
        raise Invalid("too heavy")
    return taken

score(
    lambda text: [int(worth) for worth in text.split()],
    read_output,
    lambda worths, taken: sum(w * t for w, t in zip(worths, taken)),
    lambda worths: [1, 1, 0, 0],
)
"""
# The same baseline and best known value, with the output's value as it is printed.
C_VALIDATOR = """#include "sokol_score.h"
int main(int argc, char **argv) {
    double value;
    return scanf("%lf", &value) == 1 ? sokol_score(argv[3], value, 30, 110) : 43;
}
"""


@pytest.fixture
def knapsack(make_problem):
    def make(name="validate.py", validator=VALIDATOR):
        files = {"sokol.yaml": "score: {goal: max}\n", f"output_validator/{name}": validator}
        cases = dict.fromkeys(("secret/1", "sample/1"), ("10 20 40 90\n", "0 1 0 1\n"))
        return make_problem(cases, files, name="knapsack", type="scoring")

    return make


def printing(text):
    return Program("main.py", {"main.py": f"print({text!r})\n".encode()})


def valued(value):
    return CaseResult("secret/1", Verdict.AC, objective=value, baseline=30, best=110, goal=Goal.MAX)


def test_a_value_is_scored_shown_and_rescored_with_its_own_sign(knapsack, box):
    problem = knapsack()
    result = judge(problem, printing("1 0 1 0"), box)
    assert result.score == 25
    assert cost_words(case_view(result.cases[0])) == "value 50 (baseline 30, best known 110)"
    assert judge_output(problem, box, problem.cases[0], b"1 0 1 0\n").goal is Goal.MAX
    assert standing(problem, result) == "Better than the baseline."
    assert rescored(problem, result, {"secret/1": 130}, problem.settings.score).score == 20


def test_the_c_header_follows_the_goal(knapsack, box):
    result = judge(knapsack("validate.c", C_VALIDATOR), printing("50"), box)
    assert (result.score, result.cases[0].objective, result.cases[0].best) == (25, 50, 110)


@pytest.mark.parametrize(("solution", "adopted"), [("0 0 1 1", True), ("1 0 1 0", False)])
def test_only_a_higher_value_is_adopted(knapsack, box, tmp_path, solution, adopted):
    root = knapsack().root
    (file := tmp_path / "offer.txt").write_text(f"{solution}\n")
    (offer,) = adopt(root, box, file, "secret/1")
    assert (offer.best, offer.adopted) == (110, adopted)
    assert ((root / "data/secret/1.ans").read_text() == f"{solution}\n") == adopted


def test_an_exported_validator_maximises_without_sokol(knapsack, tmp_path):
    problem, name = knapsack(), "output_validator/validate.py"
    (alone := tmp_path / "validate.py").write_bytes(
        with_modules(problem, {name: problem.root / name})[name]
    )
    data = [problem.root / f"data/secret/1.{end}" for end in ("in", "ans")]
    done = subprocess.run([sys.executable, "-I", alone, *data, tmp_path], input=b"1 0 1 0")
    assert done.returncode == 42
    assert (tmp_path / "objective.txt").read_text() == "50 30 110\n"
    assert float((tmp_path / "score_multiplier.txt").read_text()) == 0.25


def test_a_handout_keeps_the_goal(knapsack, tmp_path):
    problem = knapsack()
    write_zip(problem, handout(problem, package_contents(problem), False), tmp_path / "out.zip")
    assert read_problem(tmp_path / "out.zip").goal is Goal.MAX


def test_higher_is_better_beyond_the_baseline_and_the_best_known_too(knapsack, box):
    runs = [valued(value) for value in (0, 20, 30, 50, 110, 130)]
    assert [run.no_gain for run in runs] == [True] * 3 + [False] * 3
    assert [run.beats_best for run in runs] == [False] * 5 + [True]
    problem = knapsack()
    merits = [Scoring(problem, box).merit(problem.cases[-1], run) for run in runs]
    assert merits == sorted(set(merits))


def test_a_traces_best_rises():
    trace = read_trace(b"trace cost=5 T=3\ntrace cost=9 T=2\ntrace cost=7 T=1\n", Goal.MAX)
    assert trace.best_so_far() == [(1, 5), (2, 9), (3, 9)]
    assert trace.as_costs().columns == {"cost": (-5, -9, -7), "T": (3, 2, 1)}
