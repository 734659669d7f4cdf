from dataclasses import replace

import pytest

from checker.errors import InputError
from checker.judge.judge import judge, judge_cases, open_program
from checker.package.model import Program

SUM = "print(sum(map(int, input().split())))\n"
GO_SUM = """package main

import "fmt"

func main() {
	var a, b int
	fmt.Scan(&a, &b) // числа
	fmt.Println(a + b)
}
"""


def program(source, name="solution.py"):
    return Program(name, {name: source if isinstance(source, bytes) else source.encode()})


def numbered(count):
    return {f"secret/{n:02}": (f"{n} 0\n", f"{n}\n") for n in range(count)}


def test_the_first_failing_case_decides_though_a_later_one_fails_sooner(make_problem, box):
    source = "import time\nif input() == '0 0': time.sleep(0.4); print(7)\nelse: 1 / 0"
    result = judge(make_problem(numbered(4)), program(source), box, jobs=2)
    assert result.verdict == "WA"
    assert [case.verdict for case in result.cases] == ["WA", "RTE", "RTE", "RTE"]


@pytest.mark.parametrize(("give_up", "ran"), [(True, 3), (False, 5)])
def test_gives_up_after_three_timeouts(make_problem, box, give_up, ran):
    problem = make_problem(numbered(5), limits={"time_limit": 0.1, "time_resolution": 0.1})
    with open_program(problem, program("while True: pass"), box, jobs=1) as built:
        result = judge_cases(built, give_up=give_up)
    assert (result.verdict, len(result.cases), result.skipped) == ("TLE", ran, 5 - ran)


def test_starting_a_large_case_early_does_not_change_the_verdict(make_problem, box):
    cases = numbered(8) | {"secret/large": ("1 2" + " " * 200_000, "3")}
    problem = make_problem(cases, limits={"time_limit": 0.1, "time_resolution": 0.1})
    source = "import sys\nassert len(sys.stdin.read()) < 100\nwhile True: pass"
    result = judge(problem, program(source), box, jobs=2)
    assert result.verdict == "TLE" and result.skipped
    assert (result.cases[-1].name, result.cases[-1].verdict) == ("secret/large", "RTE")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("Мой круг (1).PY", SUM.encode()),
        ("random.py", b"import random\nrandom.random()\n" + SUM.encode()),
        ("numpy.py", b"import numpy\nnumpy.zeros(1)\n" + SUM.encode()),
        ("-c $(x).py", b"\xef\xbb\xbf" + f"# круг\n{SUM}".replace("\n", "\r\n").encode()),
        ("cookie.py", f"# coding: cp1251\nname = 'круг'\n{SUM}".encode("cp1251")),
        ("lap_test.GO", b"\xef\xbb\xbf" + GO_SUM.replace("\n", "\r\n").encode()),
        ("lap_windows.go", GO_SUM.encode()),
    ],
)
def test_a_file_as_people_save_it_is_judged_as_the_clean_one(make_problem, box, name, source):
    assert judge(make_problem(), program(source, name), box).verdict == "AC"


@pytest.mark.parametrize(
    ("name", "source", "encoding"),
    [
        ("a.py", f"name = 'Время одного быстрого круга по трассе'\n{SUM}", "cp1251"),
        ("a.py", f"name = 'да'\n{SUM}", "cp1251"),
        ("a.py", SUM, "utf-16"),
        ("a.go", GO_SUM, "utf-16"),
    ],
)
def test_another_encoding_is_named(make_problem, box, name, source, encoding):
    result = judge(make_problem(), program(source.encode(encoding), name), box)
    assert result.verdict == "CE"
    assert encoding in result.message
    assert "Save it as UTF-8" in result.message


@pytest.mark.parametrize(
    ("name", "source", "verdict", "words"),
    [
        ("круг.py", "def f():\n    return 1 / 0\nf()", "RTE", 'File "круг.py", line 2, in f'),
        ("круг.py", "print(", "CE", 'File "круг.py", line 1'),
        ("lap.go", GO_SUM.replace("a + b", "a / (b - b)"), "RTE", "lap.go:8"),
        ("lap.go", GO_SUM.replace("a + b", "c"), "CE", "lap.go:8:14: undefined: c"),
        ("lap.c", "int main() { return x; }", "CE", "lap.c:1:21"),
    ],
)
def test_errors_speak_of_the_students_own_file(make_problem, box, name, source, verdict, words):
    result = judge(make_problem(), program(source, name), box)
    message = result.message or result.cases[0].message
    assert result.verdict == verdict
    assert words in message
    assert "/box" not in message
    assert "runner" not in message


def test_a_source_at_the_size_limit_is_judged_and_one_past_it_is_refused(make_problem, box):
    problem = make_problem(limits={"code": 1})
    assert judge(problem, program(SUM.ljust(1024, "#")), box).verdict == "AC"
    with pytest.raises(InputError, match="at most 1 KiB"):
        judge(problem, program(SUM.ljust(1025, "#")), box)


def test_a_language_that_the_problem_does_not_allow_is_refused(make_problem, box):
    with pytest.raises(InputError, match="takes only go"):
        judge(make_problem(languages=["go"]), program(SUM), box)


@pytest.mark.parametrize(
    ("seconds", "verdict", "limit"), [(0, "AC", None), (0.45, "AC", 0.8), (9, "TLE", 0.8)]
)
def test_a_missing_time_limit_is_derived_when_needed(make_problem, box, seconds, verdict, limit):
    busy = "import time\nwhile time.process_time() < {}: pass\n" + SUM
    files = {"submissions/accepted/slow.py": busy.format(0.25), "submissions/accepted/A.java": ""}
    problem = make_problem({"secret/1": ("1 2\n", "3\n")}, files)
    problem = replace(problem, limits=replace(problem.limits, time_s=None, time_resolution_s=0.4))
    heard = []
    with open_program(problem, program(busy.format(seconds)), box) as built:
        result = judge_cases(built, on_case=heard.append)
    assert (result.verdict, result.time_limit_s, len(heard)) == (verdict, limit, 1)


def test_arguments_and_files_belong_to_their_own_case(make_problem, box):
    cases = {"secret/1": ("", "a b secret\n"), "secret/2": ("", "none\n")}
    files = {"data/secret/1.yaml": "args: [a, b]\n", "data/secret/1.files/note": "secret"}
    source = "import os, sys\nnote = os.path.exists('note') and open('note').read()\n"
    source += "print(*sys.argv[1:], note or 'none')"
    assert judge(make_problem(cases, files), program(source), box, jobs=1).verdict == "AC"


def test_an_included_driver_imports_the_submission(make_problem, box):
    driver = "from solution import add\nprint(add(*map(int, input().split())))\n"
    problem = make_problem(files={"include/python3/__main__.py": driver})
    assert judge(problem, program("def add(a, b): return a + b"), box).verdict == "AC"


@pytest.mark.parametrize(("allowed", "verdict"), [(True, "AC"), (False, "RTE")])
def test_files_can_be_written_only_where_the_problem_allows(make_problem, box, allowed, verdict):
    problem = make_problem(allow_file_writing=allowed)
    source = f"open('scratch', 'x').close()\n{SUM}"
    assert judge(problem, program(source), box, jobs=1).verdict == verdict


def test_files_included_for_python_with_numpy_are_used(make_problem, box):
    problem = make_problem(files={"include/python3numpy/extra/adding.py": SUM})
    assert judge(problem, program("import extra.adding"), box).verdict == "AC"


def test_a_cp1251_comment_is_readable_in_a_compilers_message(make_problem, box):
    source = "int main() { return x; } // возвращаем значение".encode("cp1251")
    assert "возвращаем значение" in judge(make_problem(), program(source, "a.c"), box).message
