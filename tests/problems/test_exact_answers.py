"""The committed answers, against the library: it shares no code with the references."""

import numpy as np
import pytest

from checker.package.catalogue import locate
from checker.package.read import read_problem
from reference import chains, labels, schemas, track


def laptime(text):
    return [track.lap_time(*track.parse_lap(text))]


def schemacount(text):
    generation, asked = schemas.parse_generation(text)
    return [
        (
            schemas.matches(schema, generation.bits).sum(),
            schemas.order(schema),
            schemas.defining_length(schema),
            schemas.holland_bound(schema, generation),
        )
        for schema in asked
    ]


def stationary(text):
    chain = chains.parse_chain(text)
    columns = [
        [*chains.stationary(*chain, hastings=rule), chains.accepted_share(*chain, hastings=rule)]
        for rule in (False, True)
    ]
    return np.transpose(columns)


def fastdelta(text):
    model = labels.Labels(labels.parse_map(text))
    n = len(model.area.places)
    numbers = list(map(int, text.split()[3 + 5 * n :]))
    walk, answers = model.walk(numbers[:n]), [model.energy(numbers[:n])]
    for i, s in zip(numbers[n + 1 :: 2], numbers[n + 2 :: 2], strict=True):
        answers.append(walk.delta_to(i - 1, s))
        walk.put(i - 1, s)
    return answers


@pytest.mark.parametrize(
    ("solve", "tolerance"),
    [(laptime, 1e-8), (schemacount, 1e-8), (stationary, 1e-11), (fastdelta, 0)],
)
def test_the_library_agrees_with_a_hundredth_of_the_tolerance(solve, tolerance):
    for case in read_problem(locate(solve.__name__)).cases:
        expected = np.array(case.read_answer().split(), dtype=float)
        got = np.ravel(solve(case.read_input().decode()))
        np.testing.assert_allclose(got, expected, tolerance, tolerance, err_msg=case.name)


def test_the_sokol_rings_have_their_known_times():
    answers = {case.name: case.read_answer() for case in read_problem(locate("laptime")).cases}
    assert answers["secret/01-sokol"] == b"105.850708900\n"
    assert answers["secret/02-sokol-smoothed"] == b"100.153420518\n"
