from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.errors import InputError
from checker.judge.judge import judge
from checker.judge.points import Scale, find_scale, format_points, points
from checker.judge.rescoring import rescored, rule_for
from checker.judge.result import CaseResult, Result, Verdict
from checker.judge.score import total
from checker.package.model import Program
from checker.package.read import read_problem
from checker.report.standing import standing

FIVE = dict.fromkeys(["sample/1", "secret/0", *(f"secret/{n}" for n in "1234")], ("", ""))
OPEN = "open: [secret/0]\n"
# The output is its own score, unless it is "bad".
ECHO = """import sys
said = input()
if said != "bad":
    open(sys.argv[3] + "score.txt", "w").write(said)
sys.exit(43 if said == "bad" else 42)
"""
LEVELS = """score:
  levels:
    - {name: {en: a descent, ru: спуск}, score: 30, submission: accepted/a.py}
    - {name: {en: annealing, ru: отжиг}, score: 60, submission: accepted/b.py}
"""


def printing(text):
    return Program("a.py", {"a.py": f"print({text!r})".encode()})


def result_of(problem, cases):
    summed = total(problem, cases)
    return Result("p", "a.py", "", "", summed.verdict, tuple(cases), score=summed.score)


def costing(problem, cost, share):
    """Every case has the baseline 100 and the best known cost 20."""
    costs = {"objective": cost, "baseline": 100, "best": 20}
    cases = [
        CaseResult(c.name, Verdict.AC, score=c.max_score and c.max_score * share, **costs)
        for c in problem.cases
    ]
    return result_of(problem, cases)


@pytest.fixture
def legacy(tmp_path):
    def make(objective, settings, accepted):
        files = {
            "problem.yaml": "type: scoring\nvalidation: custom score\n"
            f"grading: {{objective: {objective}}}",
            ".timelimit": "5",
            "data/testdata.yaml": settings,
            "data/secret/1.in": "",
            "data/secret/1.ans": "",
            "output_validators/v.py": ECHO,
        } | {f"submissions/accepted/{i}.py": f"print({s})" for i, s in enumerate(accepted)}
        for name, text in files.items():
            (path := tmp_path / "old" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return read_problem(tmp_path / "old")

    return make


@pytest.mark.parametrize(
    ("verdicts", "whole", "partial"),
    [
        ("AC AC AC AC AC AC", 100, 100),
        ("AC AC AC WA AC AC", 0, 75),
        ("AC AC AC TLE", 0, 25),
        ("AC AC WA WA WA WA", 0, 0),  # the open case earns nothing
        ("AC WA AC AC WA WA", 0, 50),
        ("AC WA AC AC AC AC", 0, 80),  # but must be passed
        ("AC AC JE AC AC AC", None, None),
    ],
)
def test_an_exact_problem(make_problem, verdicts, whole, partial):
    problem = make_problem(FIVE, {"sokol.yaml": OPEN})
    result = result_of(problem, list(map(CaseResult, FIVE, map(Verdict, verdicts.split()))))
    assert (points(problem, result), points(problem, result, partial=True)) == (whole, partial)


@pytest.mark.parametrize("group", ["", "max_score: 7", "max_score: 900\nscore_aggregation: min"])
def test_any_maximum_becomes_100_and_an_open_case_has_no_share(make_problem, group):
    files = {"sokol.yaml": OPEN, "data/secret/test_group.yaml": group}
    problem = make_problem(FIVE, files, type="scoring")
    cases = list(costing(problem, 60, 0.5).cases)
    assert points(problem, result_of(problem, cases)) == pytest.approx(50)
    cases[1] = CaseResult("secret/0", Verdict.TLE)
    assert points(problem, result_of(problem, cases)) == pytest.approx(50)
    assert points(problem, result_of(problem, cases[:2])) is None


@pytest.mark.parametrize(
    ("objective", "settings", "accepted", "earned"),
    [
        ("min", "", [900, 7], {"7": 100, "5": 100, "700": 1, "bad": 0}),
        ("min", "range: 0 1000", [], {"7": 99.3, "900": 10, "bad": 0}),
        ("max", "", [10, 400], {"400": 100, "100": 25, "bad": 0}),
        ("max", "", [-10], {"-10": 100, "-40": 25, "bad": 0}),
        ("max", "range: 0 20", [], {"5": 25}),
    ],
)
def test_better_earns_more_in_any_direction(legacy, box, objective, settings, accepted, earned):
    problem = legacy(objective, settings, accepted)
    scale = find_scale(problem, box)
    found = {said: points(problem, judge(problem, printing(said), box), scale) for said in earned}
    assert found == pytest.approx(earned)


def test_an_open_range_with_no_accepted_solution_gives_no_grade(legacy, box):
    problem = legacy("min", "", [])
    assert points(problem, judge(problem, printing("7"), box)) is None
    with pytest.raises(InputError, match="declares no range"):
        find_scale(problem, box)


@given(st.lists(st.floats(-1e9, 1e9), min_size=3, max_size=3), st.booleans(), st.booleans())
def test_points_stay_in_range_and_a_worse_score_never_earns_more(numbers, minimise, bounded):
    full, *scores = numbers
    scale = Scale(full, (full + 5 if minimise else full - 5) if bounded else None, minimise)
    worse, better = sorted(scores, reverse=minimise)
    assert 0 <= scale.points(worse) <= scale.points(better) <= 100


@pytest.mark.parametrize(
    ("value", "full", "text"),
    [(99.996, 100, "99.99"), (100, 100, "100.00"), (6.999, 7, "6.99"), (49.996, 100, "50.00")],
)
def test_nothing_is_rounded_up_to_full_marks(value, full, text):
    assert format_points(value, full) == text


def test_rescoring_follows_the_declared_rule(make_problem):
    files = {"sokol.yaml": OPEN + "score: {rule: log, knee: 0.01}"}
    problem = make_problem(FIVE, files, type="scoring")
    rule = rule_for(problem, [])
    before = costing(problem, 40, rule.share(40, 100, 20))
    after = rescored(problem, before, dict.fromkeys(FIVE, 10), rule)
    assert after.score == pytest.approx(100 * rule.share(40, 100, 10))
    assert rescored(problem, after, dict.fromkeys(FIVE, 20), rule).cases == before.cases


def test_an_undeclared_rule_is_linear_only_where_the_results_show_it(make_problem):
    problem = make_problem(FIVE, type="scoring")
    at_best, linear = costing(problem, 20, 1), costing(problem, 40, 0.75)
    best_over_cost = costing(problem, 50, 0.4)
    assert rule_for(problem, [at_best, linear]).rule == "linear"
    for results in ([at_best], [at_best, best_over_cost], [linear, best_over_cost]):
        with pytest.raises(InputError, match="cannot be rescored"):
            rule_for(problem, results)


@pytest.mark.parametrize(
    ("cost", "words"),
    [
        (120, "Below the baseline."),
        (100, "No better than the baseline."),
        (92, "Better than the baseline. For scale: a descent gets about 30 points."),
        (60, "Better than a descent. For scale: annealing gets about 60 points."),
        (51, "About as good as annealing."),
        (30, "Better than annealing."),
        (20, "As good as the best known solutions."),
    ],
)
def test_where_a_result_stands(make_problem, cost, words):
    problem = make_problem(FIVE, {"sokol.yaml": LEVELS}, type="scoring")
    result = costing(problem, cost, problem.settings.score.share(cost, 100, 20))
    assert standing(problem, result) == words
    assert standing(problem, replace(result, cases=result.cases[:3])) == ""
