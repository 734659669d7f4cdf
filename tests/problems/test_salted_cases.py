"""No published answer is of use on a graded case that another seed has made."""

import numpy as np
import pytest

from checker.package.catalogue import BUNDLED, locate
from checker.package.read import read_problem
from reference.keyboard import parse_keyboard
from reference.labels import Labels, parse_map
from reference.race import parse_race
from reference.racing import CENTRE, parse_word
from reference.tours import parse_towns
from tests.problems.test_exact_answers import fastdelta, laptime, schemacount, stationary

REAL_DATA = {"sokol", "smoothed", "almaty", "almaty-all", "novel", "kazakhstan"}
LARGEST_BYTES = 100_000  # larger cases take long to make, and are random throughout


@pytest.fixture
def salted(generated):
    """Each graded case of a problem, with its input under a seed that is not the published one."""

    def cases(name):
        problem = read_problem(locate(name))
        for seed, case in enumerate(problem.cases):
            if case.graded and len(case.read_input()) < LARGEST_BYTES:
                yield case, generated(name, seed, *problem.settings.cases[case.name])

    return cases


@pytest.mark.parametrize("name", sorted(path.parent.name for path in BUNDLED.glob("*/sokol.yaml")))
def test_real_data_is_open_and_every_graded_case_is_generated(name):
    problem = read_problem(locate(name))
    cases = problem.settings.cases
    assert {case for case, args in cases.items() if REAL_DATA & {*args}} == {*problem.settings.open}
    assert all(case.name in cases for case in problem.cases if case.graded)


@pytest.mark.parametrize("solve", [laptime, schemacount, stationary, fastdelta])
def test_an_exact_answer_is_not_the_published_one_in_any_order(salted, solve):
    for case, text in salted(solve.__name__):
        old = np.sort(np.array(case.read_answer().split(), dtype=float))
        new = np.sort(np.ravel(solve(text)))
        assert old.shape != new.shape or not np.allclose(old, new, 1e-5, 1e-5), case.name


def test_the_dominoes_of_twocorners_fall_by_other_corners(salted):
    for case, text in salted("twocorners"):
        if "dominoes" in case.name:
            allowed = [line.split()[4:6] for line in text.splitlines()[1:]]
            published = case.read_answer().decode().split()[1:]
            assert any(c not in pair for c, pair in zip(published, allowed, strict=True))


def labeling(text, answer):
    labels = Labels(parse_map(text))
    return labels.energy([*map(int, answer.split())]), labels.energy(labels.greedy())


def keyboard(text, answer):
    board = parse_keyboard(text)
    layout = [*map(board.letters.index, answer.split())]
    return board.energy(layout), board.energy(sorted(layout))


def tour(text, answer):
    towns = parse_towns(text)
    order = [int(number) - 1 for number in answer.split()]
    return towns.length(order), towns.length(towns.nearest_neighbour())


def racingline(text, answer):
    _, racing = parse_race(text)
    word = parse_word(answer.strip())
    turned = [np.roll(word[::way], by) for way in (1, -1) for by in range(len(word))]
    lines = np.array([*turned, *(2 * CENTRE - line for line in turned)])
    return racing.energies(lines).min(), racing.energy([CENTRE] * racing.genes)


@pytest.mark.parametrize(
    ("name", "costs"),
    [
        ("labeling", labeling),
        ("keyboard", keyboard),
        ("tour", tour),
        ("racingline", racingline),
        ("racingteam", racingline),
    ],
)
def test_a_published_solution_gains_little_on_another_seeds_case(salted, name, costs):
    def gain(text, case):
        cost, baseline = costs(text, case.read_answer().decode())
        return 1 - cost / baseline

    for case, text in salted(name):
        assert gain(text, case) < gain(case.read_input().decode(), case) / 2, case.name
