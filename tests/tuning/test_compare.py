import json
from dataclasses import replace
from pathlib import Path

import pytest

from checker.package.model import Program
from checker.report.comparison import comparison_writeup
from checker.report.experiment import writeup_text
from checker.tuning.compare import compare
from sokol_i18n import in_language

NOISY = """import os, random, sys
random.seed(os.environ["SOKOL_SEED"])
MEAN = 150
size = int(input())
for step in range(5):
    print(f"trace step={step} cost={300 - 30 * step} T={2**-step} $x=1 moves=3", file=sys.stderr)
print((MEAN if size == 3 else 150) + random.random())
"""


def program(name, source):
    return Program(name, {"main.py": source.encode()})


def test_the_better_program_wins_early_and_the_case_is_named(sokol, toy):
    Path("a$_$.py").write_text(NOISY)
    done = sokol(
        "compare", toy.root, "a$_$.py", "--set", "MEAN=120", "--json", "--report", "a.html"
    )
    found = json.loads(done.stdout)
    old, new = found["programs"]
    assert (done.returncode, old["name"], found["winner"]) == (0, "a$_$.py", "a$_$.py MEAN=120")
    assert old["low"] < old["mean"] < old["high"] < new["low"]
    assert new["mean"] == pytest.approx(59.5, abs=0.5) and found["runs"] < 10
    assert "could miss a failure on one run in" in found["notes"][0]
    name, share = next(iter(found["differences"][0]["cases"].items()))
    assert (name, share) == ("secret/3-large", pytest.approx(100))
    page = Path("a.html").read_text("utf-8")
    assert "MEAN=120 is better." in page and page.count("data:image/png") == 1
    assert page.count("<sokol-replay") == 3


def test_a_program_and_its_copy_are_too_close_to_call(box, toy):
    found = compare(toy, [program("a.py", NOISY)] * 2, box)
    assert (found.winner, found.runs) == (None, 4)
    assert [each.name for each in found.programs] == ["a.py", "a.py (2)"]
    assert "Too close to call." in writeup_text(comparison_writeup(found))


def test_a_program_that_seeds_itself_counts_once(box, toy):
    source = NOISY.replace("MEAN = 150", "MEAN = 150; random.seed(1)")
    found = compare(toy, [program("a.py", source)], box)
    [only] = found.programs
    assert (only.repeats, len(only.scores), only.low, found.runs) == (True, 1, only.high, 2)
    assert "SOKOL_SEED" in writeup_text(comparison_writeup(found))


def test_failures_count_as_zero_and_are_named(box, toy):
    crashing = program("crash.py", NOISY + "assert size != 2")
    found = compare(toy, [program("a.py", NOISY), crashing], box, cases=toy.cases[2:], runs=3)
    assert found.winner == "a.py" and found.programs[1].mean == pytest.approx(24.75, abs=0.3)
    words = "crash.py failed 3 times, first on secret/2-medium with --seed 1: run-time error."
    assert words in writeup_text(comparison_writeup(found))


def test_where_a_lower_score_is_better_it_wins(box, toy):
    programs = [program(f"{cost}.py", f"print({cost} + int(input()))") for cost in (120, 180)]
    assert compare(toy, programs, box).winner == "120.py"
    assert compare(replace(toy, minimise=True), programs, box).winner == "180.py"


@pytest.mark.parametrize(
    ("problem", "source", "status", "words"),
    [("laptime", "", 2, "is an exact problem"), ("toy", "print(", 1, "a.py does not compile")],
)
def test_what_cannot_be_compared_gets_one_message(sokol, toy, problem, source, status, words):
    Path("a.py").write_text(source)
    done = sokol("compare", problem, "a.py")
    assert (done.returncode, done.stdout) == (status, "") and words in done.stderr


def test_ctrl_c_gives_what_the_whole_rounds_show(box, toy):
    def press(done, most):
        if done == 8:
            raise KeyboardInterrupt

    found = compare(toy, [program("a.py", NOISY)], box, on_progress=press)
    assert found.interrupted and len(found.programs[0].scores) == 2


def test_russian_groups_digits_with_a_plain_looking_space(box, toy):
    found = compare(toy, [program("a.py", "print(12345)")], box, runs=1)
    with in_language("ru"):
        assert "12\N{NO-BREAK SPACE}345" in writeup_text(comparison_writeup(found))
