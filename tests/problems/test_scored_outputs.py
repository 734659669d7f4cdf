"""The validators of labeling and keyboard, held against the library's own arithmetic."""

from dataclasses import replace

import pytest

from checker.judge.package_program import open_package_program
from checker.judge.single import find_case
from checker.judge.validation import validate
from checker.package.catalogue import locate
from checker.package.read import read_problem
from reference.keyboard import parse_keyboard
from reference.labels import Labels, format_map, parse_map
from reference.maps import SHAPES, random_map
from reference.splitmix import SplitMix


@pytest.fixture
def weigh(box):
    def run(name, case, output, **changes):
        problem = read_problem(locate(name))
        with open_package_program(problem, problem.output_validator, box) as validator:
            return validate(validator, replace(find_case(problem, case), **changes), output)

    return run


def written(tokens):
    return " ".join(map(str, tokens)).encode()


@pytest.mark.parametrize("shape", SHAPES)
def test_labeling_agrees_with_the_library_on_energy_and_baseline(weigh, shape):
    rng = SplitMix(1)
    area = random_map(rng, 80, shape, 0.6, "tiny")
    labels = Labels(parse_map(text := format_map(area)))
    states, greedy = labels.random_state(rng), labels.greedy()
    judged = weigh(
        "labeling", "sample/1", written(states), input=text.encode(), answer=written(greedy)
    )
    assert judged.objective() == (labels.energy(states), *[labels.energy(greedy)] * 2)


@pytest.mark.parametrize("case", ["secret/01-war-and-peace", "secret/09-scrambled-keys"])
def test_keyboard_agrees_with_the_library(weigh, case):
    keyboard = parse_keyboard(
        find_case(read_problem(locate("keyboard")), case).read_input().decode()
    )
    state = keyboard.random_state(SplitMix(1))
    judged = weigh("keyboard", case, written(keyboard.letters[a] for a in state))
    assert judged.objective()[:2] == (keyboard.energy(state), keyboard.energy(sorted(state)))


@pytest.mark.parametrize(
    ("name", "case", "baseline", "best"),
    [
        ("labeling", "secret/01-almaty", 433, 355),
        ("keyboard", "secret/01-war-and-peace", 42_099_622, 31_608_085),
    ],
)
def test_the_real_data_has_its_known_costs(weigh, name, case, baseline, best):
    answer = find_case(read_problem(locate(name)), case).read_answer()
    assert weigh(name, case, answer).objective() == (best, baseline, best)


@pytest.mark.parametrize(
    ("name", "case", "output", "answer", "share"),
    [
        ("labeling", "sample/1", "1 3 2", "1 3 0", 11 / 13),
        ("labeling", "sample/1", "1 3 0", "1 3 2", 1),  # beats the best known
        ("labeling", "sample/1", "4 4 4", "1 3 0", 0),
        ("labeling", "sample/1", "4 4 4", "4 4 4", 0),  # a best known above the baseline
        ("labeling", "sample/2", "4", "4", 1),  # the best equals the baseline
        ("labeling", "sample/2", "0", "4", 0),
        ("keyboard", "sample/1", "а\r\nт\r\nк\r\nо", "а о к т", 141 / 172),
        ("keyboard", "sample/2", "да нет", "да нет", 1),
        ("keyboard", "sample/2", "нет да", "да нет", 0),
    ],
)
def test_the_share_of_the_points(weigh, name, case, output, answer, share):
    judged = weigh(name, case, output.encode(), answer=answer.encode())
    assert float(judged.text("score_multiplier.txt")) == pytest.approx(share)


@pytest.mark.parametrize("name", ["labeling", "keyboard"])
@pytest.mark.parametrize("output", [b"\xff\0\x1b[2J", b"9" * 10**6], ids=["binary", "long"])
def test_junk_gets_a_short_printable_message_and_no_score(weigh, name, output):
    judged = weigh(name, "sample/1", output)
    assert not judged.accepted
    assert judged.message.isprintable() and 0 < len(judged.message) < 200
    assert "score_multiplier.txt" not in judged.feedback


def test_a_labeling_with_clashes_is_told_of_them(weigh):
    message = weigh("labeling", "sample/1", b"0 0 0").message
    assert message.startswith("overlapping pairs: 1, covered points: 0, labels off the map: 1.")
