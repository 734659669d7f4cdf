from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference import svg
from reference.svg import Box


@given(st.text(st.characters(exclude_categories=())))
def test_any_words_stay_one_text_element(words):
    drawn = svg.picture(10, 10, [svg.text(0, 0, words, id=words)])
    _, label = ElementTree.fromstring(drawn.encode())
    assert len(label) == 0
    assert (label.text or "") == label.get("id")
    if words.isprintable():
        assert label.get("id") == words


def test_markup_in_words_is_not_markup():
    assert "<script" not in svg.text(0, 0, "</text><script>alert(1)</script>")


def test_attributes_are_hyphenated_and_short():
    drawn = svg.element("rect", x=100, y=0, width=np.float64(1.5), stroke_width=1 / 3)
    assert drawn == '<rect x="100" y="0" width="1.5" stroke-width="0.33"/>'


def test_a_ramp_blends_and_is_clamped():
    stops = ("#000000", "#0080fe")
    assert [svg.ramp(share, stops) for share in (-1, 0.5, 2)] == ["#000000", "#00407f", "#0080fe"]


def test_fit_keeps_the_shape_and_points_y_up():
    points = np.array([[0.0, 0], [4, 1]])
    assert svg.fit(points, Box(10, 0, 100, 100))(points).tolist() == [[10, 62.5], [110, 37.5]]


def test_fit_centres_a_single_point():
    point = np.array([[3.0, 3]])
    assert svg.fit(point, Box(0, 0, 100, 50))(point).tolist() == [[50, 25]]


@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e6), st.integers(3, 10))
def test_ticks_are_few_and_in_range(low, span, most):
    ticks = svg.ticks(low, low + span, most)
    assert 1 <= len(ticks) <= most + 1
    assert ticks == pytest.approx(np.clip(ticks, low, low + span))
