from dataclasses import replace

import pytest

from checker.judge.judge import judge_cases, open_program
from checker.package.model import Program
from sandbox.slot import Slot

SEED = "import os\nprint(os.environ['SOKOL_SEED'])"
CASES = {f"secret/{n}": (f"{n} 0\n", f"{n}\n") for n in range(4)}


def program(source):
    return Program("a.py", {"a.py": source.encode()})


def seeds(problem, box, numbers, jobs):
    with open_program(problem, program(SEED), box, jobs=jobs, check_output=False) as built:
        results = built.run_all((case, n) for case in problem.cases for n in numbers)
        return {(each.name, each.seed): int(each.transcript.output) for each in results}


def test_a_runs_seed_comes_from_the_cases_name_and_the_seed_alone(make_problem, box):
    first = seeds(make_problem(CASES), box, range(3), jobs=2)
    assert len(set(first.values())) == 12
    assert all(0 <= seed < 2**31 for seed in first.values())
    other_data = make_problem(dict.fromkeys(CASES, ("7 7\n", "14\n")), name="other")
    assert seeds(other_data, box, range(3), jobs=1) == first


def test_an_interactive_validator_gets_the_programs_seed(make_problem, box):
    validator = "import os, sys\nsys.exit(42 if input() == os.environ['SOKOL_SEED'] else 43)"
    problem = make_problem(files={"output_validator/v.py": validator}, type="interactive")
    with open_program(problem, program(SEED), box, jobs=1) as built:
        assert judge_cases(built, seed=5).verdict == "AC"


@pytest.mark.parametrize("jobs", [1, 2])
def test_runs_are_taken_only_as_slots_come_free(make_problem, box, jobs):
    problem = make_problem(CASES)
    waiting = iter(problem.cases)
    with open_program(problem, program("print(0)"), box, jobs=jobs) as built:
        next(built.run_all(waiting))
    assert len(list(waiting)) == 4 - jobs


def test_a_program_that_does_not_compile_runs_no_case(make_problem, box):
    with open_program(make_problem(CASES), program("print("), box, jobs=1) as built:
        result = judge_cases(built)
    assert "SyntaxError" in built.compile_error
    assert (result.verdict, result.cases, result.skipped) == ("CE", (), 4)


@pytest.mark.parametrize(
    ("kind", "starved_runs", "runs", "still_starved"),
    [("scoring", 1, 2, False), ("scoring", 9, 3, True), ("pass-fail", 9, 1, True)],
)
def test_a_starved_run_is_repeated_where_it_could_cost_points(
    make_problem, box, monkeypatch, kind, starved_runs, runs, still_starved
):
    problem, outcomes, real_run = make_problem(CASES, type=kind), [], Slot.run

    def run_on_a_busy_machine(slot, run):
        outcomes.append(real_run(slot, run))
        return replace(outcomes[-1], short_of_processor=len(outcomes) <= starved_runs)

    with open_program(problem, program("print(0)"), box, jobs=2) as built:
        monkeypatch.setattr(Slot, "run", run_on_a_busy_machine)
        result = built.run(problem.cases[0])
    assert (result.verdict, len(outcomes), result.starved) == ("AC", runs, still_starved)


def test_a_compiler_gets_more_memory_than_the_cases_if_it_needs_it(make_problem, box, monkeypatch):
    monkeypatch.setattr("checker.judge.judge.USUAL_BUILD_MIB", 0)
    source = (
        b"#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }"
    )
    problem = make_problem(limits={"memory": 16})
    with open_program(problem, Program("a.cpp", {"a.cpp": source}), box, jobs=1) as built:
        assert judge_cases(built).verdict == "AC"


def test_modules_are_compiled_ahead_but_fail_only_when_imported(make_problem, box):
    files = {
        "main.py": b"import os, helper\nassert os.path.exists(helper.__cached__)\nhelper.fail()",
        "helper.py": b"def fail():\n    return 1 / 0\n",
        "draft.py": b"def (",
        "traceback.py": b"raise SystemExit(1)",
    }
    source = Program("a", files, entrypoint="main.py")
    with open_program(make_problem(), source, box, jobs=1) as built:
        result = judge_cases(built)
    assert result.verdict == "RTE"
    assert b'File "helper.py", line 2' in result.cases[0].transcript.errors
