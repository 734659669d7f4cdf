import pytest

from checker.errors import InputError
from checker.package.kept import kept_submissions, matches


@pytest.fixture
def kept(make_problem):
    def read(rules, *names):
        files = {f"submissions/{name}": "" for name in names}
        problem = make_problem(files=files | {"submissions/submissions.yaml": rules})
        return kept_submissions(problem)

    return read


@pytest.mark.parametrize(
    ("glob", "name", "expected"),
    [
        ("accepted", "accepted/a.py", True),
        ("accept", "accepted/a.py", False),
        ("*.py", "accepted/a.py", False),
        ("*/a.{py, go}", "accepted/a.go", True),
        ("*/a.{py,go}", "accepted/a.c", False),
        ("{secret/{a,b}*,sample}", "secret/big/1", True),
        ("secret/a.b", "secret/axb", False),
    ],
)
def test_globs(glob, name, expected):
    assert matches(glob, name) is expected


def test_default_folders_bound_the_time_limit(kept):
    names = ["accepted/a.py", "brute_force/a.py", "time_limit_exceeded/a.py", "wrong_answer/d/a.c"]
    found = kept("", *names)
    assert [k.name for k in found] == [*names[:3], "wrong_answer/d"]
    assert [k.expectations[0].bound for k in found] == ["lower", None, "upper", "lower"]


def test_a_folder_replaces_the_default_and_a_glob_adds_to_it(kept):
    rules = "wrong_answer: {permitted: [WA, TLE]}\nwrong_answer/*: {message: cycle, score: 5}"
    replaced, added = kept(rules, "wrong_answer/a.py")[0].expectations
    assert (replaced.permitted, replaced.required) == ({"WA", "TLE"}, {"WA"})
    assert (added.message, added.score) == ("cycle", (5, 5))


def test_rules_for_some_cases(kept):
    rules = "other/a:\n  entrypoint: b.py\n  secret/*-easy: {permitted: [AC]}"
    [partial] = kept(rules, "other/a/b.py")
    assert partial.program.entrypoint == "b.py"
    assert partial.lower_bounds_time_limit("secret/1-easy")
    assert not partial.lower_bounds_time_limit("secret/2-hard")


def test_opting_out_of_and_into_the_time_limit(kept):
    rules = "accepted: {use_for_time_limit: false}\naccepted/b.py: {use_for_time_limit: lower}"
    found = kept(rules, "accepted/a.py", "accepted/b.py")
    assert [k.lower_bounds_time_limit("secret/1") for k in found] == [False, True]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("accepted: {permitted: [OK]}", "accepted.permitted"),
        ("accepted: {permited: [AC]}", "accepted.permited"),
        ("'accepted/{a': {}", "braces"),
        ("'**': {}", "a glob may use only"),
    ],
)
def test_faults(kept, rules, words):
    with pytest.raises(InputError, match=f"submissions.yaml: .*{words}"):
        kept(rules, "accepted/a.py")
