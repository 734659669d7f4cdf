import hashlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference.labels import format_map, parse_map
from reference.maps import SHAPES, SIZES, random_map
from reference.splitmix import SplitMix


def largest_crowd(area):
    """The most points in a closed rectangle of twice the largest label, by trying every corner."""
    x, y, w, h = np.array([(p.x, p.y, p.w, p.h) for p in area.places]).T
    across = (x[:, None] <= x) & (x <= x[:, None] + 2 * w.max())
    along = (y[:, None] <= y) & (y <= y[:, None] + 2 * h.max())
    return (across.astype(int) @ along.T).max()


@settings(max_examples=60)
@given(
    st.integers(0, 2**63 - 1),
    st.integers(1, 120),
    st.sampled_from(list(SHAPES)),
    st.floats(0.01, 0.8),
    st.sampled_from(list(SIZES)),
)
def test_a_map_keeps_to_the_format(seed, n, shape, cover, sizes):
    area = random_map(SplitMix(seed), n, shape, cover, sizes)
    assert len(area.places) == n
    assert max(area.width, area.height) <= 10**6
    for p in area.places:
        assert 0 <= p.x <= area.width and 0 <= p.y <= area.height
        assert 1 <= p.w <= 400 and 1 <= p.h <= 50
    assert largest_crowd(area) <= 64
    assert parse_map(format_map(area)) == area


def test_dense_towns_are_thinned_to_the_bound():
    assert 40 < largest_crowd(random_map(SplitMix(1), 400, "towns", 1.2, "mixed")) <= 64


def test_a_cover_that_cannot_keep_to_the_bound_is_refused():
    with pytest.raises(ValueError, match="lower its cover"):
        random_map(SplitMix(1), 200, "scatter", 100)


def test_stacks_share_points():
    places = random_map(SplitMix(1), 100, "stacks").places
    assert len({(p.x, p.y) for p in places}) < 50


def test_a_seed_gives_the_same_bytes_on_every_machine():
    text = "".join(format_map(random_map(SplitMix(7), 50, shape)) for shape in SHAPES)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "c899e2ef9abb5801"
