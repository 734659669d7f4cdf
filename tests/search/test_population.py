"""Genetic algorithms on racingteam, which print no trace."""

import random
from dataclasses import replace

import pytest

from checker.judge.judge import judge
from checker.judge.package_program import open_package_program
from checker.judge.validation import validate
from checker.report.feedback import Audience, feedback
from tests.benchmarks.diagnosis import searching
from tests.benchmarks.hints import bundled

CROSSED = "crossed(mother, father)"
IN_PLACE = f"(mother.__setitem__(slice(None), {CROSSED}) or mother)"
NEARLY_ALIKE = "[107 + (random.random() < 0.03) for _ in range(G)]"


def explained(box, *edits):
    (problem, hints), program = bundled("racingteam"), searching("racingteam", "genetic.py", edits)
    return hints.explain(judge(problem, program, box, cases=problem.open_cases), program, box)


@pytest.mark.parametrize(
    ("code", "edits"),
    [
        ("converged_early", ["0.9, 2", "0.9, 0"]),
        ("converged_early", [CROSSED, IN_PLACE]),
        ("converged_early", ["0.9, 2", "0.9, 0", "fresh()", NEARLY_ALIKE]),
        ("too_much_mutation", ["random.randint(0, 2 * MUTATIONS)", "30"]),
        ("too_much_mutation", [CROSSED, "mother[7:] + father[:7]"]),
        ("no_selection", ["min(random.sample", "max(random.sample"]),
        ("no_selection", ["38, 2, 3,", "38, 2, 1,"]),
        ("no_mixing", [CROSSED, "mother[:]"]),
        ("still_improving", ["generations(SIZE)", "25"]),
        ("never_moves", ["0.9, 2", "0.9, 0", "fresh()", "[107] * G"]),
    ],
)
def test_a_broken_one_gets_its_finding_and_no_other(box, code, edits):
    (found,) = (each for each in explained(box, *edits).findings if "baseline" not in each.code)
    assert (found.code, found.case) == (code, "secret/01-sokol")
    is_weak = code not in ("no_mixing", "never_moves")
    assert ("`sokol tune racingteam search.py`" in found.text) == is_weak


def test_a_healthy_one_gets_no_finding_and_a_frame_for_each_generation(box):
    result = explained(box)
    (case,) = result.cases
    assert not result.findings
    assert [len(frame.state.split()) for frame in case.frames] == [38] * len(case.frames)
    assert len(case.frames) >= 50
    frames = feedback(bundled("racingteam")[0], result, Audience.STUDENT).cases[0].frames
    assert min(frame.cost for frame in frames) == case.objective


@pytest.mark.parametrize(("name", "cars", "lines"), [("racingteam", 9, 60), ("racingline", 1, 450)])
def test_both_validators_write_the_same_trace(box, name, cars, lines):
    problem, rng = bundled(name)[0], random.Random(1)
    words = [bytes(rng.choices(range(97, 118), k=74)) for _ in range(9)]
    while len(words) < cars * lines:
        (a, b), cut = rng.sample(words[-20:], 2), rng.randrange(74)
        words.append(rng.choice([a, a[:cut] + b"k" + b[cut + 1 :]]))
    sent = b"".join(b" ".join(words[i : i + cars]) + b"\n" for i in range(0, len(words), cars))
    case = problem.open_cases[0]
    case = replace(case, input=case.read_input().replace(b"8000 ", b"1000 ", 1))
    traces = []
    for program in (problem.output_validator, problem.python_validator):
        with open_package_program(problem, program, box) as validator:
            traces.append(validate(validator, case, sent).trace)
    in_c, in_python = traces
    assert [state.text for state in in_c.states] == [state.text for state in in_python.states]
    assert in_c.values("repeats")[-1] == len(words) - len(set(words))
    for key in in_c.columns | in_python.columns:
        assert in_python.values(key) == pytest.approx(in_c.values(key), abs=2e-4), key
