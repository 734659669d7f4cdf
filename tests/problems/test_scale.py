"""What the scored problems' starters show. `sokol verify` holds their levels to real scores."""

import runpy
from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.sparse import coo_array

from checker.judge.judge import judge
from checker.judge.result import Verdict
from checker.package.catalogue import locate
from checker.package.read import read_problem
from checker.search.trace import read_trace
from checker.submission.choose import read_submission
from checker.tuning.parameters import Parameters
from reference.cities import STEP
from reference.labels import HIDDEN, STATE_COSTS, STATES, Labels, parse_map

SCORED = ["labeling", "keyboard", "racingline", "tour", "racingteam"]


def test_integer_programming_has_no_useful_bound_on_most_labeling_cases():
    problem = read_problem(locate("labeling"))
    graded = [case for case in problem.cases if case.graded]
    cities = [case for case in graded if problem.settings.cases[case.name][0] == "city"]
    assert len(cities) >= 0.7 * len(graded)

    labels = Labels(parse_map(cities[0].read_input().decode()))
    best = labels.energy([*map(int, cities[0].read_answer().split())])
    baseline = labels.energy(labels.greedy())
    assert best - fractional_energy(labels) > 0.15 * (baseline - best)


def fractional_energy(labels):
    """The least energy if a position may be partly taken, and no square is covered twice."""
    places = labels.area.places
    usable = np.flatnonzero(labels.own < STATE_COSTS[HIDDEN])
    rows, entries = {}, []
    for column, position in enumerate(usable):
        label, state = divmod(position, STATES)
        left, bottom, right, top = places[label].box(state)
        squares = product(range(left, right, STEP), range(bottom, top, STEP))
        entries += [(rows.setdefault(key, len(rows)), column) for key in (label, *squares)]
    matrix = coo_array((np.ones(len(entries)), np.transpose(entries)))
    gains = labels.own[usable] - STATE_COSTS[HIDDEN]
    return STATE_COSTS[HIDDEN] * len(places) + linprog(gains, matrix, np.ones(len(rows))).fun


@pytest.mark.parametrize("file", ["python3/main.py", "go/main.go"])
@pytest.mark.parametrize("name", SCORED)
def test_a_starter_is_accepted_and_has_a_number_to_tune(box, name, file):
    problem = read_problem(locate(name))
    starter = read_submission(problem.root / "attachments/templates" / file)
    assert Parameters(starter).find("CROSSOVER" if name == "racingteam" else "T0").is_number
    assert judge(problem, starter, box, cases=problem.samples[:1]).verdict is Verdict.AC


@pytest.mark.parametrize("name", SCORED)
def test_a_starters_trace_is_understood(name, capsys, tmp_path):
    source = (locate(name) / "attachments/templates/python3/main.py").read_text("utf-8")
    (tmp_path / "starter.py").write_text(source.removesuffix("main()\n"), "utf-8")
    values = {"step": 1000, "cost": 410, "T": 3.2, "accepted": 0.21}
    if name == "racingteam":
        del values["T"], values["accepted"]
    runpy.run_path(tmp_path / "starter.py")["trace"](**values)
    trace = read_trace(capsys.readouterr().err.encode())
    assert trace.columns == {key: (value,) for key, value in values.items()}
