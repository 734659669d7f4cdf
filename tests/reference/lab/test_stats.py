from dataclasses import astuple

import pytest

from reference.lab.stats import Conclusion, lower, mean, median, percent


def test_estimates():
    assert astuple(median([5, 1, 3, 2, 400])) == ("median", 3, 2, 5)
    assert astuple(mean([9, 11]))[1:] == pytest.approx((10, 8.04, 11.96))
    assert astuple(percent([True] * 10))[1:] == pytest.approx((100, 72.25, 100), abs=0.01)
    assert astuple(percent([False] * 5))[1:3] == (0, 0)


def test_a_difference_needs_enough_runs():
    assert lower([1, 2, 3], [4, 5, 6]) is Conclusion.UNCLEAR  # one draw in ten does this by chance
    assert lower([1, 2, 3, 4], [5, 6, 7, 8]) is Conclusion.HOLDS
    assert lower([5, 6, 7, 8], [1, 2, 3, 4]) is Conclusion.FAILS
    assert lower([1] * 50, [1] * 50) is Conclusion.UNCLEAR
    assert lower(range(0, 100, 2), range(1, 100, 2)) is Conclusion.UNCLEAR
