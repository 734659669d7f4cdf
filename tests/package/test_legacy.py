import pytest

from checker.errors import InputError
from checker.judge.judge import judge
from checker.package.kept import kept_submissions
from checker.package.model import Program

LIMIT = {".timelimit": "2\n"}
GROUPS = {
    "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100",
    "data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted",
    "data/secret/a/testdata.yaml": "grader_flags: min\naccept_score: 30\non_reject: break",
    "data/secret/b/testdata.yaml": "grader_flags: min\naccept_score: '70'\non_reject: break",
    "data/secret/a/1.in": "1 1",
    "data/secret/b/1.in": "2 2",
    "data/secret/b/2.in": "50 50",
}


def adder(limit):
    return Program("sum.py", {"sum.py": b"print(min(%d, sum(map(int, input().split()))))" % limit})


def test_defaults_and_flags(make_legacy):
    problem = make_legacy(
        "validator_flags: float_tolerance 1e-3\nlimits:\n#  memory: 5\n",
        {
            "problem_statement/problem.tex": "\\problemname{Old Sum}\nAdd.",
            "data/secret/testdata.yaml": "output_validator_flags: case_sensitive",
            "data/secret/deep/1.in": "1 1",
            "data/secret/deep/1.hint": "Small.\n",
        },
    )
    assert problem.legacy
    assert problem.titles == {"en": "Old Sum"}
    assert (problem.limits.time_s, problem.limits.ac_to_time_limit) == (None, 5)
    assert problem.cases[1].output_validator_args == ("float_tolerance", "1e-3", "case_sensitive")
    assert problem.cases[1].hint == "Small."


def test_domjudge_states_the_time_limit(make_legacy):
    problem = make_legacy(files={"domjudge-problem.ini": "color='red'\r\ntimelimit='2.5'\r\n"})
    assert problem.limits.time_s == 2.5


@pytest.mark.parametrize(
    ("metadata", "files", "words"),
    [
        ("validation: fancy", {}, "validation: should be"),
        ("validation: custom", {}, "output_validators: is missing"),
        ("validator_flags: fuzzy", {}, "problem.yaml: validator_flags"),
        ("", {"data/testdata.yaml": "grading: custom"}, "graders: is missing"),
        ("", {"data/testdata.yaml": "grader_flags: median"}, "no flag 'median'"),
        ("", {"data/testdata.yaml": "range: wide"}, "range: should be two numbers"),
        ("", {"data/secret/test_group.yaml": ""}, "problem_format_version: 2025-09"),
        (
            "validation: custom",
            {"output_validators/a.py": "", "output_validators/b/b.py": ""},
            "more than one output validator",
        ),
    ],
)
def test_faults(make_legacy, metadata, files, words):
    with pytest.raises(InputError, match=words):
        make_legacy(metadata, files)


@pytest.mark.parametrize(
    ("limit", "verdict", "score"), [(100, "AC", 100), (4, "AC", 30), (0, "WA", 0)]
)
def test_the_default_grader_scores_groups(make_legacy, box, limit, verdict, score):
    result = judge(make_legacy("type: scoring", LIMIT | GROUPS), adder(limit), box)
    assert (result.verdict, result.score, result.max_score) == (verdict, score, 100)


@pytest.mark.parametrize(
    ("grader", "verdict", "score"),
    [("print('AC', 7 * input().count('AC'))", "AC", 37), ("print('fine')", "JE", None)],
)
def test_a_custom_grader(make_legacy, box, grader, verdict, score):
    files = {"data/secret/b/testdata.yaml": "grading: custom", "graders/grade.py": grader}
    result = judge(make_legacy("type: scoring", LIMIT | GROUPS | files), adder(4), box)
    assert (result.verdict, result.score) == (verdict, score)


def test_a_validator_with_scripts_saved_on_windows_gives_scores(make_legacy, box):
    files = {
        "output_validators/v/build": "#!/bin/sh\r\nchmod +x source\r\ncp source run\r\n",
        "output_validators/v/source": '#!/bin/sh\r\ncat > "$3/score.txt"\r\nexit 42\r\n',
        "data/secret/1.in": "20 22",
    }
    problem = make_legacy("type: scoring\nvalidation: custom score", LIMIT | files)
    assert judge(problem, adder(100), box).score == 3 + 42


def test_kept_submissions(make_legacy):
    files = {
        "submissions/accepted/old.py": "#!/usr/bin/env python2\n",
        "submissions/mixed/a.c": "// @EXPECTED_RESULTS@: RUN-ERROR, TIMELIMIT\n",
        "submissions/wrong_answer/a.py": "",
    }
    old, mixed, wrong = kept_submissions(make_legacy(files=files))
    assert (old.program.language, old.verdict, wrong.verdict) == ("python2", "AC", "WA")
    assert mixed.expectations[0].required == {"RTE", "TLE"}
    assert old.lower_bounds_time_limit("sample/1")
    assert not wrong.lower_bounds_time_limit("sample/1")


def test_the_last_of_a_repeated_key_counts_with_a_warning(make_legacy):
    files = {
        "data/secret/testdata.yaml": "accept_score: 1\naccept_score: 7",
        "data/secret/1.in": "1",
    }
    problem = make_legacy("name: First\nname: Second\ntype: scoring", files)
    assert (problem.titles, problem.cases[1].grader.accept_score) == ({"en": "Second"}, 7)
    assert "testdata.yaml: line 2: the key 'accept_score' is there twice" in problem.warnings[1]


@pytest.mark.parametrize(
    ("file", "text", "titles"),
    [
        ("problem.ru.tex", "% \\problemname{Old}\r\n\\problemname{Сумма} % {x}", {"ru": "Сумма"}),
        ("problem.sv.tex", "\\problemname {A \\& \\emph{B}}\\section{C}", {"sv": "A & B"}),
        ("problem.sv.tex", "No title.", {"en": "old"}),
    ],
)
def test_the_title_comes_from_a_statement_in_any_language(make_legacy, file, text, titles):
    assert make_legacy(files={f"problem_statement/{file}": text}).titles == titles
