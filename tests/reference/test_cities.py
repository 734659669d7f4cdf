import hashlib

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from reference.cities import random_city
from reference.labels import CLASH, Labels, format_map, parse_map
from reference.splitmix import SplitMix
from tests.reference.test_maps import largest_crowd


@settings(max_examples=30)
@given(st.integers(0, 2**63 - 1), st.integers(1, 200), st.integers(0, 100), st.floats(0.05, 1))
def test_a_city_keeps_to_the_format(seed, central, suburban, fill):
    area = random_city(SplitMix(seed), central + suburban, central, fill)
    assert len(area.places) == central + suburban
    assert all(0 <= p.x <= area.width and 0 <= p.y <= area.height for p in area.places)
    assert largest_crowd(area) <= 64
    assert parse_map(format_map(area)) == area


def test_no_street_name_covers_a_place():
    area = random_city(SplitMix(1), 400, 200, 0.1)
    own = Labels(area).own.reshape(-1, 5)
    inland = [50 <= p.x <= area.width - 50 and 50 <= p.y <= area.height - 50 for p in area.places]
    assert sum(inland) > 200 and np.all(own[inland] < CLASH)


def test_a_seed_gives_the_same_city_on_every_machine():
    text = format_map(random_city(SplitMix(7), 100, 40, 0.1))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "366487701ba004b4"
