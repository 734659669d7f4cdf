from xml.etree import ElementTree

import numpy as np
import pytest

from reference import svg
from reference.circuits import circuit
from reference.draw_race import corner_losses
from reference.draw_track import speed_chart, track
from reference.racing import Racing
from reference.splitmix import SplitMix
from reference.svg import Box
from reference.track import ARTICLE_CAR, lap_time

BOX = Box(0, 0, 700, 600)
SQUARE = np.array([[0.0, 0], [100, 0], [100, 100], [0, 100]])


def coloured(markup):
    """The colour and the corners of each piece of the line."""
    return [
        (path.get("stroke"), np.array([p.split(",") for p in piece.split()], float))
        for path in ElementTree.fromstring(markup).iterfind(".//path[@fill='none']")
        for piece in path.get("d").split("M")[1:]
    ]


def test_the_line_is_closed_and_runs_from_slow_to_fast_and_back():
    drawn = track(SQUARE, np.array([10.0, 20, 30, 20]), BOX)
    colours, pieces = zip(*coloured(drawn), strict=True)
    assert (colours[0], colours[-1]) == (svg.RAMP[0], svg.RAMP[-1])
    assert {tuple(piece[0]) for piece in pieces} == {tuple(piece[-1]) for piece in pieces}
    assert "10.0 m/s" in drawn
    assert "30.0 m/s" in drawn


def test_rounding_noise_is_not_coloured():
    assert len(coloured(track(SQUARE, 5 + 1e-9 * np.arange(4), BOX))) == 1


def test_the_chart_spans_the_lap_and_peaks_at_the_fastest_point():
    chart = speed_chart(SQUARE, np.array([10.0, 30, 20, 15]), BOX)
    x, y = np.concatenate([corners for _, corners in coloured(chart)]).T
    assert (x.min(), x[y.argmin()], x.max()) == (0, BOX.width / 4, BOX.width)


def test_the_longest_line_makes_a_small_picture():
    line = circuit(SplitMix(1), 100_000, 3)
    assert len(track(line, 10 + 70 * SplitMix(2).floats(len(line)), BOX)) < 40_000


@pytest.mark.parametrize("seed", range(3))
def test_the_corners_losses_add_up_to_the_laps(seed):
    racing = Racing(circuit(rng := SplitMix(seed), 200))
    line, best = racing.lines(racing.random_state(rng)), racing.centre
    losses = corner_losses(line, best, ARTICLE_CAR)
    whole = lap_time(line, ARTICLE_CAR) - lap_time(best, ARTICLE_CAR)
    assert len(losses) > 2 and sum(losses.values()) == pytest.approx(whole)
