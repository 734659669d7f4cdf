import pytest

from checker.errors import InputError
from checker.judge.result import CaseResult, JudgeError, Verdict
from checker.judge.score import case_score, total
from checker.package.model import Case

CASE = ("", "")
FLAT = dict.fromkeys(["sample/1", "secret/1", "secret/2", "secret/3", "secret/4"], CASE)
GROUPED = dict.fromkeys(["sample/1", *(f"secret/{g}/{i}" for g in "abc" for i in "12")], CASE)
GROUPS = {
    "data/secret/a/test_group.yaml": "max_score: 20\nrequire_pass: sample",
    "data/secret/b/test_group.yaml": "max_score: 30\nscore_aggregation: sum\n"
    "require_pass: secret/a",
    "data/secret/c/test_group.yaml": "max_score: 50\nscore_aggregation: min",
}
UNBOUNDED = {"data/secret/test_group.yaml": "max_score: unbounded"}


def results(problem, failing=None, cases=None):
    verdicts = {c.name: Verdict((failing or {}).get(c.name, "AC")) for c in problem.cases}
    return [
        CaseResult(
            c.name, verdicts[c.name], score=case_score(problem, c, verdicts[c.name] == "AC", {})
        )
        for c in cases or problem.cases
    ]


@pytest.mark.parametrize(
    ("files", "accepted", "feedback", "points"),
    [
        ({}, True, {}, 25),
        ({}, False, {}, 0),
        ({}, True, {"score_multiplier.txt": b"0.5\n"}, 12.5),
        ({}, True, {"score.txt": b"7"}, 7),
        (UNBOUNDED, True, {"score.txt": b"1e6"}, 1e6),
    ],
)
def test_a_cases_points(make_problem, files, accepted, feedback, points):
    problem = make_problem(FLAT, files, type="scoring")
    assert case_score(problem, problem.cases[1], accepted, feedback) == points
    assert case_score(problem, problem.cases[0], accepted, feedback) is None
    assert case_score(problem, Case("made up", b"", b""), accepted, feedback) is None


@pytest.mark.parametrize(
    ("files", "accepted", "feedback"),
    [
        ({}, True, {"score_multiplier.txt": b"1.01"}),
        ({}, True, {"score_multiplier.txt": b"nan"}),
        ({}, True, {"score.txt": b"25.1"}),
        ({}, True, {"score.txt": b"-1"}),
        ({}, True, {"score.txt": b"1 2"}),
        ({}, True, {"score.txt": b"1", "score_multiplier.txt": b"1"}),
        ({}, False, {"score.txt": b"0"}),
        (UNBOUNDED, True, {}),
        (UNBOUNDED, True, {"score_multiplier.txt": b"1"}),
        (
            {"data/secret/test_group.yaml": "score_aggregation: pass-fail"},
            True,
            {"score.txt": b"1"},
        ),
    ],
)
def test_feedback_that_is_a_judge_error(make_problem, files, accepted, feedback):
    problem = make_problem(FLAT, files, type="scoring")
    with pytest.raises(JudgeError, match="score"):
        case_score(problem, problem.cases[1], accepted, feedback)


@pytest.mark.parametrize(
    ("failing", "points"),
    [
        (None, (20, 30, 50)),
        ("secret/c/1", (20, 30, 0)),
        ("secret/b/2", (20, 15, 50)),
        ("secret/a/2", (0, 0, 50)),
        ("sample/1", (0, 0, 50)),
    ],
)
def test_groups_and_their_dependencies(make_problem, failing, points):
    problem = make_problem(GROUPED, GROUPS, type="scoring")
    summed = total(problem, results(problem, {failing: "WA"}))
    assert tuple(summed.group_scores[f"secret/{name}"] for name in "abc") == points
    assert (summed.score, summed.max_score) == (sum(points), 100)


def test_full_marks_are_exact(make_problem):
    problem = make_problem({f"secret/{i}": CASE for i in range(11)}, type="scoring")
    assert total(problem, results(problem)).score == 100


def test_a_subset_of_the_cases(make_problem):
    problem = make_problem(FLAT, type="scoring")
    assert total(problem, results(problem, cases=problem.samples)).score is None
    assert total(problem, results(problem, cases=problem.cases[:2])).score == 25
    assert total(problem, [CaseResult("made up", Verdict.WA)]).verdict == "WA"


def test_the_verdict_is_the_first_failures_unless_the_judge_failed(make_problem):
    problem = make_problem(FLAT)
    failing = {"secret/2": "TLE", "secret/3": "WA"}
    assert total(problem, results(problem, failing)[::-1]).verdict == "TLE"
    assert total(problem, results(problem, failing | {"secret/4": "JE"})).verdict == "JE"


def test_groups_worth_more_than_the_whole_are_a_judge_error(make_problem):
    files = GROUPS | {"data/secret/test_group.yaml": "max_score: 99"}
    problem = make_problem(GROUPED, files, type="scoring")
    summed = total(problem, results(problem))
    assert (summed.verdict, summed.score) == ("JE", None)
    assert "max_score" in summed.message


@pytest.mark.parametrize(
    ("text", "words"), [("", "max_score"), ("max_score: 5\nrequire_pass: secret/b", "require_pass")]
)
def test_impossible_groups(make_problem, text, words):
    with pytest.raises(InputError, match=f"a/test_group.yaml: {words}"):
        make_problem(GROUPED, GROUPS | {"data/secret/a/test_group.yaml": text}, type="scoring")
