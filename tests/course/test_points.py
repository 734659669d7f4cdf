import pytest

from checker.course.points import points
from checker.judge.result import CaseResult, Result, Verdict


@pytest.mark.parametrize(
    ("verdict", "secret", "more", "whole", "partial"),
    [
        ("AC", "AC AC", {}, 100, 100),
        ("WA", "AC WA AC AC", {}, 0, 75),
        ("TLE", "AC TLE", {"skipped": 2}, 0, 25),
        ("CE", "", {"skipped": 3}, 0, 0),
        ("JE", "AC JE", {}, 0, 0),
        ("WA", "AC WA", {"score": 41.5}, 41.5, 41.5),
        ("AC", "AC AC", {"score": 0.0}, 0, 0),
    ],
)
def test_the_one_rule(verdict, secret, more, whole, partial):
    cases = [CaseResult("sample/1", Verdict.AC)]
    cases += [CaseResult(f"secret/{i}", Verdict(each)) for i, each in enumerate(secret.split())]
    result = Result("sum", "a.py", "", "", Verdict(verdict), tuple(cases), **more)
    assert (points(result, False), points(result, True)) == (whole, partial)
