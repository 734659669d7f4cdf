import math
from itertools import product

import pytest

from reference import schemas
from reference.splitmix import SplitMix

SAMPLE = "4 4 3  0.9 0.01  1000 5  1110 9  0110 4  0001 2  1**0 *11* ****"
EVERY_SCHEMA = ["".join(symbols) for symbols in product("01*", repeat=4)]


def literal_expectation(schema, strings, p_c, p_m):
    """Go through every pair of parents and every cut."""
    total, chance = sum(strings.values()), 0
    for (mother, f), (father, g) in product(strings.items(), repeat=2):
        children = [(mother[:cut] + father[cut:], p_c / 3) for cut in (1, 2, 3)]
        for child, weight in [(mother, 1 - p_c), *children]:
            pairs = zip(schema, child, strict=True)
            fits = math.prod(1 - p_m if s == bit else p_m for s, bit in pairs if s != "*")
            chance += f / total * g / total * weight * fits
    return len(strings) * chance


def test_the_worked_sample():
    generation, asked = schemas.parse_generation(SAMPLE)
    assert [schemas.matches(h, generation.bits).sum() for h in asked] == [2, 2, 4]
    assert [(schemas.order(h), schemas.defining_length(h)) for h in asked] == [
        (2, 3),
        (2, 1),
        (0, 0),
    ]
    bounds = [schemas.holland_bound(h, generation) for h in [*asked, "1111"]]
    assert bounds == pytest.approx([0.274428, 1.783782, 4, 0])


@pytest.mark.parametrize(("p_c", "p_m"), [(0.9, 0.01), (0, 0), (1, 1), (1, 0.3)])
def test_the_expectation_is_exact_and_never_below_the_bound(p_c, p_m):
    strings = {"1000": 5, "1110": 9, "0110": 0, "0001": 2}
    rows = " ".join(f"{bits} {fitness}" for bits, fitness in strings.items())
    generation, _ = schemas.parse_generation(f"4 4 0 {p_c} {p_m} {rows}")
    children = schemas.next_generations(generation, SplitMix(1), 10_000)
    for schema in EVERY_SCHEMA:
        expected = schemas.expected_count(schema, generation)
        assert expected == pytest.approx(literal_expectation(schema, strings, p_c, p_m))
        assert expected >= schemas.holland_bound(schema, generation) - 1e-12
        counts = schemas.matches(schema, children).sum(axis=1)
        assert counts.mean() == pytest.approx(expected, abs=0.04)
