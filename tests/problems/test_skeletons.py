"""The skeletons of `sokol start --method`."""

import re

import pytest

from checker.course.similarity.groups import starter_programs
from checker.judge.frames import with_frames
from checker.judge.judge import judge
from checker.judge.result import Verdict
from checker.package.catalogue import locate
from checker.package.model import Program
from checker.package.read import read_problem
from checker.package.skeletons import METHODS, skeleton

SCORED = ("keyboard", "labeling", "racingline", "racingteam", "tour")
KEYS = {"annealing": {"T", "accepted"}, "genetic": {"mean", "diversity"}}


@pytest.mark.parametrize("code", ["python3", "go"])
@pytest.mark.parametrize("name", SCORED)
def test_a_skeleton_is_accepted_and_traces_the_judges_own_costs(box, name, code):
    # Each problem meets both methods, and each method both languages.
    method = METHODS[(SCORED.index(name) + (code == "go")) % 2]
    problem = read_problem(locate(name))
    ((file, text),) = skeleton(problem, code, method).items()
    text = text.replace(b"SECONDS = 1.0", b"SECONDS = 1e-9")
    program, sample = Program(file, {file: text}), problem.samples[0]
    result = judge(problem, program, box, cases=[sample])
    (own,) = result.cases
    assert own.verdict is Verdict.AC, own.message
    assert own.trace.columns.keys() == {"step", "cost", "best", *KEYS[method]}
    assert own.trace.states
    if problem.interactive:  # the budget may end within a generation
        assert own.objective <= own.trace.values("best")[-1] + 1e-6
    else:
        (frame,) = with_frames(problem, program, result.cases, box, [sample.name])[0].frames
        assert frame.cost == frame.claimed == own.objective


@pytest.mark.parametrize("name", [*SCORED, "laptime", "twocorners"])
def test_only_comments_differ_between_languages_and_each_is_a_starter(name):
    given = [
        pair for each in starter_programs(read_problem(locate(name))) for pair in each.files.items()
    ]
    assert len(given) == (12 if name in SCORED else 4)
    half = len(given) // 2
    for (file, english), (_file, russian) in zip(given[:half], given[half:], strict=True):
        assert english.isascii() and not russian.isascii()
        comments = r'# .*|"""(?s:.*?)"""' if file == "main.py" else "// .*"
        assert len({re.sub(comments, "", text.decode()) for text in (english, russian)}) == 1


def test_start_writes_a_skeleton_or_says_that_there_is_none(sokol, tmp_path):
    sokol("start", "tour", "--method", "genetic", "--lang", "ru", "--lang", "go", cwd=tmp_path)
    assert "// Сколько особей" in (tmp_path / "tour/main.go").read_text("utf-8")
    done = sokol("start", "laptime", "--method", "genetic", cwd=tmp_path)
    assert "laptime has no skeleton of a search in Python" in done.stdout
    assert (tmp_path / "laptime/main.py").exists()
    sokol("start", "twocorners", "--lang", "ru", cwd=tmp_path)
    assert "# Здесь будет ваше решение." in (tmp_path / "twocorners/main.py").read_text("utf-8")
