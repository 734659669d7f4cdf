from dataclasses import replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

from checker.hints.explain import Hints
from checker.judge.judge import judge
from checker.package.catalogue import locate
from checker.package.model import Program
from checker.package.read import read_problem

PROGRAMS = Path(__file__).with_name("programs")
READ = "a, b = map(int, input().split())\n"
PAIRS = [(1, 2), (20, 22), (7, 0), (31, 5), (4, 0), (123456, 7654321)]
CASES = {f"secret/{i}": (f"{a} {b}\n", f"{a + b}\n") for i, (a, b) in enumerate(PAIRS)}


def known(result):
    return tuple(f.values["text"] for f in result.findings if f.code == "known_mistake")


@cache
def bundled(name):
    problem = read_problem(locate(name))
    return problem, Hints(problem, patience_s=600)


def bundled_hints(box, name, file, source, language="en"):
    problem, hints = bundled(name)
    small = [case for case in problem.cases if case.input.stat().st_size < 20_000]
    program = Program(file, {file: source.encode()})
    result = judge(problem, program, box, cases=small, jobs=1)
    assert result.verdict in ("WA", "RTE")
    return tuple(hint.versions[language] for hint in known(hints.explain(result, program, box)))


def texts(name, *mistakes, language="en"):
    by_stem = {Path(k).stem: text for k, text in bundled(name)[0].settings.hints.items()}
    return tuple(by_stem[mistake][language] for mistake in mistakes)


@pytest.fixture
def hints_for(box, make_problem):
    def run(source, kept, cases=CASES, files=None, **options):
        kept = {f"submissions/{name}": READ + text for name, text in kept.items()}
        problem = make_problem(cases, kept | (files or {}), **options)
        program = Program("a.py", {"a.py": (READ + source).encode()})
        result = judge(problem, program, box, jobs=1)
        assert result.verdict not in ("AC", "CE", "JE")
        return known(Hints(problem, patience_s=600).explain(result, program, box))

    return run


@pytest.mark.parametrize(
    "mistake", ["standing_start", "no_wrap", "no_braking", "open_line", "swapped"]
)
def test_a_go_program_gets_the_hint_of_a_python_one(box, mistake):
    source = (PROGRAMS / "lap.go").read_text("utf-8").replace('= ""', f'= "{mistake}"')
    due = () if mistake == "swapped" else texts("laptime", mistake, language="ru")
    assert bundled_hints(box, "laptime", "lap.go", source, "ru") == due


LINEAR = {"(1 - mutate) ** order": "(1 - mutate * order)"}
BY_ZERO = {"sum(found)": "len(found) * (sum(found) / len(found))"}


@pytest.mark.parametrize(
    ("changes", "mistakes"),
    [
        ({"(length - 1)": "length"}, ["l_cuts"]),
        (LINEAR, ["linear_mutation"]),
        (BY_ZERO, ["no_match_division"]),
        (LINEAR | BY_ZERO, ["linear_mutation", "no_match_division"]),
        (LINEAR | {"(length - 1)": "length"}, []),
        ({"** order": "** length"}, []),
        ({"cross * span": "cross * span * order / order"}, []),  # the same exception elsewhere
        ({"sum(found)": "sum(found[1:], found[0])"}, []),  # another one on the same cases
    ],
)
def test_schemacount_written_another_way(box, changes, mistakes):
    source = (PROGRAMS / "schemas.py").read_text("utf-8")
    for old, new in changes.items():
        source = source.replace(old, new)
    assert bundled_hints(box, "schemacount", "a.py", source) == texts("schemacount", *mistakes)


def test_a_kept_solution_that_prints_only_zeros_and_ones_gets_its_hint(box):
    source = locate("twocorners") / "submissions/wrong_answer/choice_numbers.py"
    found = bundled_hints(box, "twocorners", "a.py", source.read_text("utf-8"))
    assert found == texts("twocorners", "choice_numbers")


def test_any_package_names_the_mistake_after_its_kept_solution(hints_for):
    kept = {
        "wrong_answer/subtracts.py": "print(a - b)",
        "wrong_answer/multiplies.py": "print(a * b)",
        "wrong_answer/Other.java": "",
        "wrong_answer/broken.py": "print(",
    }
    (hint,) = hints_for("print(' ', -(b - a))", kept)
    assert "subtracts" in hint


@pytest.mark.parametrize(
    ("folder", "source"),
    [
        ("wrong_answer", "pass"),
        ("wrong_answer", "print(123456789)"),
        ("wrong_answer", "print('nan ' * (a % 5 + 1))"),
        ("wrong_answer", "print('yes' if b else 'no')"),
        ("wrong_answer", "print(0 if a == 31 else a + b)"),
        ("run_time_error", "print(a / 0)"),
        ("run_time_error", "print(a + b if b else exit(1))"),
        ("rejected", "while a == 31: pass\nprint(a + b)"),
    ],
)
def test_too_little_evidence_gives_no_hint_even_from_a_twin(hints_for, folder, source):
    assert hints_for(source, {f"{folder}/twin.py": source}, limits={"time_limit": 0.2}) == ()


def test_one_particular_output_is_enough(hints_for):
    kept = {"wrong_answer/overflow.py": "print((a + b) % 2**21)"}
    assert "overflow" in hints_for("print((a + b) & 0x1FFFFF)", kept)[0]


def test_mistakes_that_the_cases_cannot_tell_apart_give_no_hint(hints_for):
    kept = {"wrong_answer/subtracts.py": "print(a - b)", "wrong_answer/b.py": "print(a - abs(b))"}
    assert hints_for("print(a - b)", kept) == ()


def test_agreeing_on_the_first_cases_is_not_enough(hints_for):
    kept = {"wrong_answer/subtracts.py": "print(a - b)"}
    assert hints_for("print(a - b if a < 1000 else a + b)", kept) == ()


def test_a_package_with_its_own_validator(hints_for):
    validator = "import sys\nsys.exit(42 if input() == open(sys.argv[2]).read().strip() else 43)"
    files = {"output_validator/check.py": validator}
    assert hints_for("print(-b + a)", {"wrong_answer/subtracts.py": "print(a - b)"}, files=files)


INTERACTOR = """import sys
print(open(sys.argv[1]).read(), end="", flush=True)
got, due = input(), open(sys.argv[2]).read().strip()
if got != due:
    open(sys.argv[3] + "teammessage.txt", "w").write(f"got {got}")
sys.exit(42 if got == due else 43)
"""


@pytest.mark.parametrize(("source", "count"), [("print(-b + a)", 1), ("print(a + 2 * b)", 0)])
def test_an_interactive_problem_goes_by_the_validators_words(hints_for, source, count):
    kept, files = {"wrong_answer/sub.py": "print(a - b)"}, {"output_validator/v.py": INTERACTOR}
    assert len(hints_for(source, kept, files=files, type="interactive")) == count


def test_kept_solutions_run_once_and_never_for_an_accepted_submission(box, make_problem):
    problem = make_problem(CASES, {"submissions/wrong_answer/sub.py": READ + "print(a - b)"})
    program = Program("a.py", {"a.py": (READ + "print(a - b)").encode()})
    hints, result = Hints(problem, patience_s=600), judge(problem, program, box, jobs=1)
    assert known(Hints(problem, patience_s=-1).explain(result, program, box)) == ()
    first = known(hints.explain(result, program, box))
    runs_nothing = SimpleNamespace(capacity=box.capacity)
    assert first and known(hints.explain(result, program, runs_nothing)) == first
    assert (
        known(
            Hints(problem).explain(
                replace(result, verdict=result.verdict.AC), program, runs_nothing
            )
        )
        == ()
    )


STATIONARY = Path(__file__).parents[1] / "benchmarks/programs/stationary.py"
NO_DEGREE = {"w[x] * deg[x] for": "w[x] for", "w[x] * deg[x] / zp": "w[x] / zp"}


@pytest.mark.parametrize(
    ("changes", "mistakes"),
    [
        (NO_DEGREE, ["no_degree"]),
        (NO_DEGREE | {"print(ap, ah)": "print(1)"}, ["no_degree"]),
        (NO_DEGREE | {", w[x] / zh)": ", w[x])"}, ["no_degree"]),
        ({"print(ap, ah)": "print(ap / 2, ah)"}, []),
        ({"w[x] * deg[x] / zp": "w[x] / deg[x] / zp"}, []),
    ],
)
def test_a_kept_mistake_in_part_of_the_output(box, changes, mistakes):
    source = STATIONARY.read_text("utf-8")
    for old, new in changes.items():
        source = source.replace(old, new)
    assert bundled_hints(box, "stationary", "a.py", source) == texts("stationary", *mistakes)
