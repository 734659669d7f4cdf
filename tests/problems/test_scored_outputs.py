"""The validators of the scored problems, held against the library's own arithmetic."""

import math

import pytest

from checker.judge.single import find_case
from checker.package.catalogue import locate
from checker.package.read import read_problem
from reference.keyboard import parse_keyboard
from reference.labels import Labels, format_map, parse_map
from reference.maps import SHAPES, random_map
from reference.splitmix import SplitMix
from sokol_i18n import in_language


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
        ("labeling", "sample/1", "1 3 2", "1 3 0", 1 - math.log(1 + 2 / 13 / 0.2) / math.log(6)),
        ("labeling", "sample/1", "1 3 0", "1 3 2", 1),  # beats the best known
        ("labeling", "sample/1", "4 4 4", "1 3 0", 0),
        ("labeling", "sample/1", "4 4 4", "4 4 4", 0),  # a best known above the baseline
        ("labeling", "sample/2", "4", "4", 1),  # the best equals the baseline
        ("labeling", "sample/2", "0", "4", 0),
        ("keyboard", "sample/1", "а\r\nт\r\nк\r\nо", "а о к т", 0.34697),
        ("tour", "sample/1", "1 5 2 3 4 6", "1 2 6 4 3 5", 0.22693),
        ("tour", "sample/2", "3 1 2", "1 2 3", 1),
        ("keyboard", "sample/2", "да нет", "да нет", 1),
        ("keyboard", "sample/2", "нет да", "да нет", 0),
    ],
)
def test_the_share_of_the_points(weigh, name, case, output, answer, share):
    judged = weigh(name, case, output.encode(), answer=answer.encode())
    assert float(judged.text("score_multiplier.txt")) == pytest.approx(share, abs=1e-5)


@pytest.mark.parametrize("name", ["labeling", "keyboard", "tour"])
@pytest.mark.parametrize("output", [b"\xff\0\x1b[2J", b"9" * 10**6], ids=["binary", "long"])
def test_junk_gets_a_short_printable_message_and_no_score(weigh, name, output):
    judged = weigh(name, "sample/1", output)
    assert not judged.accepted
    assert judged.message.isprintable() and 0 < len(judged.message) < 200
    with in_language("ru"):
        assert " стоит " in str(judged.message)
    assert "score_multiplier.txt" not in judged.feedback


def test_a_labeling_with_clashes_is_told_of_them(weigh):
    message = weigh("labeling", "sample/1", b"0 0 0").message
    assert message.startswith("overlapping pairs: 1, covered points: 0, labels off the map: 1.")
