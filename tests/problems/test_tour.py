"""The validator of tour and the library's arithmetic, which share no code."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.splitmix import SplitMix
from reference.tours import parse_towns


def written(tour):
    return " ".join(str(town + 1) for town in tour).encode()


def towns_text(points):
    return f"{len(points)}\n" + "".join(f"{x} {y} T\n" for x, y in points)


# The small maps are full of ties and of towns that coincide.
@pytest.mark.parametrize(
    "shape", ["scatter 200 12", "blocks 150 400", "oases 300 10000000", "kazakhstan"]
)
def test_the_validator_agrees_with_the_library_on_length_and_baseline(weigh, generated, shape):
    towns = parse_towns(text := generated("tour", 1, *shape.split()))
    tour, baseline = SplitMix(1).permutation(len(towns.names)), towns.nearest_neighbour()
    judged = weigh("tour", "sample/1", written(tour), input=text.encode(), answer=written(tour))
    assert judged.objective() == (towns.length(tour), *[towns.length(baseline)] * 2)


def test_a_leg_just_short_of_a_half_is_rounded_down(weigh):
    # k² + k is the nearest that the square of a leg comes to (k + ½)² from below.
    k = 3162**2
    text = towns_text([(0, 0), (k, 3162), (k, 3162)])
    judged = weigh("tour", "sample/2", b"1 2 3", input=text.encode())
    assert judged.objective()[0] == parse_towns(text).length([0, 1, 2]) == 2 * k


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=4, max_size=4))
def test_four_towns_have_crossing_legs_in_at_most_two_of_their_three_tours(points):
    towns = parse_towns(towns_text(points))
    counts = sorted(towns.crossed([0, *rest]).sum() for rest in permutations([1, 2, 3]))
    assert counts in ([0] * 6, [0, 0, 2, 2, 2, 2])


def test_only_the_legs_that_cross_are_marked():
    towns = parse_towns(towns_text([(0, 0), (4, 4), (4, 0), (0, 4), (0, 2)]))
    assert towns.crossed([0, 1, 2, 3, 4]).tolist() == [True, False, True, False, False]
