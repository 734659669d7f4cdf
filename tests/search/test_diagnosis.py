import math

import pytest
import yaml

from checker.hints.explain import Hints
from checker.judge.judge import judge
from checker.package.model import Program
from checker.search.trace import MOST_ROWS
from tests.benchmarks.diagnosis import faults, searching
from tests.benchmarks.hints import PROGRAMS, bundled, edited

SEARCHES = yaml.safe_load((PROGRAMS / "searches/held_out.yaml").read_text("utf-8"))
# The output is its own cost; the baseline is 100 and the best known 20.
VALIDATOR = """import sys
cost = int(input())
open(sys.argv[3] + "objective.txt", "w").write(f"{cost} 100 20")
open(sys.argv[3] + "teammessage.txt", "w").write(open(sys.argv[1]).read().strip() + " labels clash")
sys.exit(42)
"""
HOT = """import sys
if int(input()) > 100:
    for k in range(50):
        print(f"trace step={k} cost={60 + k % 2 * 30} T=9 accepted=0.6", file=sys.stderr)
print(60)
"""


@pytest.fixture
def scored(make_problem):
    cases = {"secret/1": ("777", ""), "secret/2": ("888", ""), "secret/3": ("65", "")}
    files = {"output_validator/v.py": VALIDATOR, "sokol.yaml": "open: [secret/3]"}
    return make_problem(cases, files, type="scoring")


def explained(problem, program, box, cases=None, **options):
    if isinstance(program, str):
        program = Program("a.py", {"a.py": program.encode()})
    result = judge(problem, program, box, cases=cases, jobs=1)
    return Hints(problem, math.inf).explain(result, program, box, **options)


def advice(*arguments, **options):
    result = explained(*arguments, **options)
    assert result.verdict == "AC"
    return " ".join(finding.text for finding in result.findings)


@pytest.mark.parametrize(
    "name",
    [
        "stages",
        "reheating",
        "cost per item",
        "kicks",
        "cold stages",
        "cooling forgotten",
        "fast cooling",
        "last state after reheating",
        "delta halved",
        "test reversed",
        "multiplied by the clock",
        "move changes both states",
    ],
)
def test_a_real_search_on_the_open_map(box, name):
    problem, (method, due, *edits) = bundled("labeling")[0], SEARCHES[name]
    result = explained(problem, searching("labeling", method, edits), box, problem.open_cases)
    found = faults(result)
    assert result.verdict == "AC"
    assert found == [] if due == "healthy" else due in found


def test_a_best_state_that_is_only_a_second_name_needs_no_trace(box):
    problem, fewer = bundled("labeling")[0], ["60000", "5000"]
    alias = edited("labeling.py", [*fewer, "  best, best_energy = state[:]", "  best, _ = state"])
    assert "second name" in advice(problem, alias, box, problem.open_cases)
    assert "second name" not in advice(
        problem, edited("labeling.py", fewer), box, problem.open_cases
    )


@pytest.mark.parametrize(
    ("kept", "due"), [("state", ["best_not_copied"]), ("state[:]", [])], ids=["alias", "copy"]
)
def test_a_lost_best_of_any_name_is_proved_and_not_called_a_wrong_cost(box, kept, due):
    edits = ["best, least = state[:]", f"kept, least = {kept}", "best, up", "kept, up"]
    edits += ["show(best)", "random.shuffle(state)\nshow(kept)", "40000", "10000"]
    problem, program = bundled("keyboard")[0], searching("keyboard", "geometric.py", edits)
    codes = [each.code for each in explained(problem, program, box, problem.open_cases).findings]
    assert [code for code in codes if code in ("best_not_copied", "cost_disagrees")] == due


def test_without_a_trace_it_says_what_the_result_shows(scored, box):
    text = advice(scored, "print(120)", box)
    assert "worse than the baseline on 3 of 3 cases" in text
    assert "65 labels clash" in text and "777" not in text
    assert advice(scored, "print(120 if input() == '65' else 50)", box) == ""


def test_invalid_outputs_are_not_talked_over_by_a_poor_cost_on_the_sample(make_problem, box):
    cases = {"sample/1": ("1", "")} | {f"secret/{n}": ("2", "") for n in range(4)}
    validator = VALIDATOR.replace("int(input())", "int(input()) or sys.exit(43)")
    problem = make_problem(cases, {"output_validator/v.py": validator}, type="scoring")
    result = explained(problem, "print(120 if input() == '1' else 0)", box, use_secret_cases=True)
    assert (result.verdict, result.findings) == ("WA", ())


def test_a_secret_cases_trace_is_read_only_for_those_who_may_see_it(scored, box):
    assert advice(scored, HOT, box) == ""
    traced_everywhere = HOT.replace("> 100", "> 0")
    assert "still hot at the end: on open/3" in advice(scored, traced_everywhere, box)
    assert "still hot" in advice(scored, HOT, box, use_secret_cases=True)


def test_a_flood_of_trace_lines_is_thinned(scored, box):
    flood = """import sys
sys.stderr.write("".join(f"trace step={k} cost={100000 - k}\\n" for k in range(100000)))
print(50)"""
    program = Program("a.py", {"a.py": flood.encode()})
    (case,) = judge(scored, program, box, cases=scored.open_cases).cases
    steps = case.trace.values("step")
    assert (case.verdict, steps[0], steps[-1]) == ("AC", 0, 99999)
    assert MOST_ROWS / 2 < len(steps) <= MOST_ROWS


def test_crossover_that_breaks_a_permutation_is_a_known_mistake_with_its_first_state(box):
    problem, hints = bundled("tour")
    source = b"""import random, sys
n = int(input())
a, b = (random.sample(range(1, n + 1), n) for _ in "ab")
for step, tour in enumerate([a, b, a[:50] + b[50:99] + a[99:]]):
    print(f"trace step={step} state=", *tour, file=sys.stderr)
print(*tour)"""
    program = Program("a.py", {"a.py": source})
    result = hints.explain(judge(problem, program, box, cases=problem.open_cases), program, box)
    known, invalid = result.findings
    assert "must keep a permutation" in known.text
    assert invalid.code == "invalid_state" and "at step 2. The validator says" in invalid.text


def test_a_search_that_breaks_its_states_is_told_nothing_else(box):
    problem, hints = bundled("tour")
    source = b"""import sys
n = int(input())
tour = [*range(1, n + 1)]
for step in range(20):
    print(f"trace step={step} cost=99999999 state=", *tour[: n - step], file=sys.stderr)
print(*tour[: n - (n == 344)])"""
    program = Program("a.py", {"a.py": source})
    judged = judge(problem, program, box, cases=[*problem.open_cases, problem.cases[-1]])
    assert faults(hints.explain(judged, program, box, use_secret_cases=True)) == ["invalid_state"]


@pytest.mark.parametrize(
    ("chance", "code"),
    [("-(new - old) * T", "acceptance_rule"), ("-(new - old) / (2 * T)", "too_cold")],
)
def test_a_product_with_the_temperature_is_named_though_nothing_is_accepted(
    scored, box, chance, code
):
    source = f"""import sys
accepts = lambda new, old: random() < exp({chance})
for k in range(30):
    print(f"trace cost={{max(60, 70 - k)}} T={{900 * 0.8**k}} accepted=0", file=sys.stderr)
print(60)"""
    (finding,) = explained(scored, source, box, scored.open_cases).findings
    assert finding.code == code
