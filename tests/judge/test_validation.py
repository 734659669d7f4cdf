import re
import textwrap

import pytest

from checker.hints.explain import Hints
from checker.judge.judge import judge
from checker.judge.single import run_case
from checker.package.model import Program

SUM = "print(sum(map(int, input().split())))\n"
CHECKER = """import sys
given, due, feedback = open(sys.argv[1]).read(), open(sys.argv[2]).read(), sys.argv[3]
if sys.stdin.read() != due:
    open(feedback + "teammessage.txt", "w").write(f"not the sum of {given}")
    open(feedback + "judgemessage.txt", "w").write(f"{due} is due")
    sys.exit(43)
sys.exit(42)
"""
# Sends three numbers and wants each doubled, then wants nothing more.
DOUBLER = """import sys
for number in (1, 2, 3):
    print(number, flush=True)
    if sys.stdin.readline().strip() != str(2 * number):
        sys.exit(43)
sys.exit(42)
"""
TALK = "for _ in range(3): print(2 * int(input()), flush=True)\n"
ONE_CASE = {"secret/1": ("1 2\n", "3\n")}


def program(source):
    return Program("solution.py", {"solution.py": source.encode()})


def test_a_validator_accepts_and_rejects_with_its_messages(make_problem, box):
    problem = make_problem(files={"output_validator/check.py": CHECKER})
    result = judge(problem, program("print(3)"), box)
    assert [case.verdict for case in result.cases] == ["AC", "WA"]
    assert result.cases[1].message == "not the sum of 20 22"
    assert result.cases[1].judge_message == "42\n is due"


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"v.py": "pass"}, "exited with status 0"),
        ({"v.py": "1 / 0"}, 'File "v.py", line 1'),
        ({"v.c": "int main( {"}, "does not compile"),
        ({"v.py": "while True: pass"}, "cpu limit"),
        ({"build": "exit 0"}, "no file named run"),
    ],
)
def test_a_broken_validator_is_a_judge_error(make_problem, box, files, words):
    files = {f"output_validator/{name}": text for name, text in files.items()}
    problem = make_problem(ONE_CASE, files, limits={"validation_time": 1})
    result = judge(problem, program(SUM), box)
    assert result.verdict == "JE"
    assert words in result.message


def test_a_validator_may_come_with_build_and_run_scripts(make_problem, box):
    build = '#!/bin/sh\necho \'python3 "$(dirname "$0")/check.py" "$@"\' >run\nchmod +x run\n'
    problem = make_problem(
        files={"output_validator/build": build, "output_validator/check.py": CHECKER}
    )
    assert [case.verdict for case in judge(problem, program("print(3)"), box).cases] == ["AC", "WA"]


def test_a_scored_case_carries_its_points_and_costs(make_problem, box):
    scorer = """import sys
cost = int(sys.stdin.read())
open(sys.argv[3] + "score_multiplier.txt", "w").write(str((50 - cost) / 50))
open(sys.argv[3] + "objective.txt", "w").write(f"{cost} 50 0")
sys.exit(42)
"""
    cases = {"secret/1": ("10 0\n", ""), "secret/2": ("crash\n", "")}
    problem = make_problem(cases, {"output_validator/score.py": scorer}, type="scoring")
    result = judge(problem, program(SUM), box)
    first = result.cases[0]
    assert (first.score, first.objective, first.baseline, first.best) == (40, 10, 50, 0)
    assert (result.verdict, result.score) == ("RTE", 40)


def test_each_pass_reads_what_the_validator_made_of_the_last(make_problem, box):
    validator = """import sys
value = int(sys.stdin.read())
if value == 3:
    open(sys.argv[3] + "nextpass.in", "w").write("3 3\\n")
sys.exit(42 if value in (3, 6) else 43)
"""
    problem = make_problem(ONE_CASE, {"output_validator/v.py": validator}, type="multi-pass")
    assert judge(problem, program(SUM), box).verdict == "AC"
    assert judge(problem, program("print(3 if input() == '1 2' else 7)"), box).verdict == "WA"
    assert judge(problem, program("print(3)"), box).verdict == "JE"


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        pytest.param(TALK, "AC", id="right"),
        pytest.param(TALK + "print('x' * 500000)", "AC", id="prints after the validator has gone"),
        pytest.param(TALK + "import sys; sys.stdin.read()", "AC", id="waits for the end of input"),
        pytest.param("print(2, 4, 6, sep='\\n')", "AC", id="leaves without reading"),
        pytest.param(TALK + "exit(1)", "RTE", id="right, then fails"),
        pytest.param("input(); 1 / 0", "RTE", id="crashes in mid-exchange"),
        pytest.param("input()", "WA", id="leaves early"),
        pytest.param("print(9, flush=True); 1 / 0", "WA", id="wrong, then crashes at once"),
        pytest.param(
            "print(9, flush=True); input(); input()", "WA", id="wrong, then meets the end"
        ),
        pytest.param("print(9, flush=True)\nwhile True: pass", "WA", id="wrong, then loops"),
        pytest.param("while True: pass", "TLE", id="loops"),
    ],
)
def test_interactive_verdicts_do_not_depend_on_who_is_quicker(make_problem, box, source, verdict):
    # The second case's validator dawdles before each step, so the program is always ahead.
    slow = "import sys, time\npause = float(open(sys.argv[1]).read())\n"
    validator = slow + DOUBLER.replace("    print(", "    time.sleep(pause)\n    print(")
    cases = {"secret/1": ("0\n", ""), "secret/2": ("0.1\n", "")}
    limits = {"time_limit": 0.5, "time_resolution": 0.5}
    files = {"output_validator/v.py": validator}
    result = judge(
        make_problem(cases, files, limits=limits, type="interactive"), program(source), box, jobs=1
    )
    assert [case.verdict for case in result.cases] == [verdict] * 2


def test_a_forgotten_flush_gets_a_hint(make_problem, box):
    limits = {"time_limit": 0.1, "time_resolution": 0.1}
    problem = make_problem(
        ONE_CASE, {"output_validator/v.py": DOUBLER}, limits=limits, type="interactive"
    )
    result = judge(problem, program("import sys\nfor line in sys.stdin: print(2 * int(line))"), box)
    assert result.verdict == "TLE"
    assert "flush" in result.cases[0].message


def test_a_validator_at_work_is_not_the_programs_idleness(make_problem, box):
    limits = {"time_limit": 0.1, "time_resolution": 0.1}
    validator = "import time\nwhile time.process_time() < 1.4: pass\n" + DOUBLER
    problem = make_problem(
        ONE_CASE, {"output_validator/v.py": validator}, limits=limits, type="interactive"
    )
    assert judge(problem, program(TALK), box).verdict == "AC"


def test_the_exchange_can_be_recorded(make_problem, box):
    problem = make_problem(ONE_CASE, {"output_validator/v.py": DOUBLER}, type="interactive")
    (case,) = run_case(problem, program(TALK), box, problem.cases[0]).cases
    assert case.verdict == "AC"
    assert case.transcript.exchange == b"<1\n>2\n<2\n>4\n<3\n>6\n"


# Takes testlib's arguments, and ends as its quitp and quitf do.
TESTLIB_LIKE = """#include <stdio.h>
int main(int argc, char **argv) {  // registerTestlibCmd
    int said;
    if (argc < 5) return 3;
    if (fscanf(fopen(argv[2], "r"), "%d", &said) != 1) return 2;
    fprintf(fopen(argv[4], "w"), "%d well done", said);
    return 7;
}
"""


def test_a_testlib_checker_gets_a_recipe_that_works(make_problem, box):
    files = {"output_validator/check.cpp": TESTLIB_LIKE}
    failed = judge(make_problem(ONE_CASE, files, type="scoring"), program(SUM), box)
    assert failed.verdict == "JE"
    scripts = re.findall(r"^(build|run):\n((?:    .*\n?)+)", failed.message, re.M)
    files |= {f"output_validator/{name}": textwrap.dedent(text) for name, text in scripts}
    problem = make_problem(ONE_CASE, files, type="scoring")
    assert judge(problem, program(SUM), box).score == 3
    assert judge(problem, program("print('no')"), box).verdict == "WA"


def test_the_crash_of_a_thread_is_shown_beside_the_wrong_answer(make_problem, box):
    source = "import threading\nthreading.Thread(target=lambda: 1 / 0).start()"
    (case,) = judge(make_problem(ONE_CASE), program(source), box).cases
    assert case.verdict == "WA"
    assert 'File "solution.py", line 2' in case.message and "ZeroDivisionError" in case.message


def test_replies_that_go_unread_are_not_blamed_on_flushing(make_problem, box):
    echo = "import sys\nfor line in sys.stdin: print(line * 9, flush=True)\nsys.exit(42)"
    limits = {"time_limit": 0.5, "time_resolution": 0.1}
    problem = make_problem(
        ONE_CASE, {"output_validator/v.py": echo}, "echo", limits, type="interactive"
    )
    sender = program("for _ in range(20000): print('k' * 200, flush=True)")
    result = Hints(problem).explain(judge(problem, sender, box), sender, box)
    assert result.verdict == "TLE"
    assert ["went unread" in f.text and "Flush" not in f.text for f in result.findings] == [True]
