import hashlib

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from reference.circuits import circuit, directions, distances
from reference.splitmix import SplitMix

seeds = st.integers(0, 2**63 - 1)


@given(seeds, st.integers(30, 600))
def test_a_circuit_is_one_evenly_spaced_anticlockwise_loop(seed, points):
    line = circuit(SplitMix(seed), points, step=20)
    steps = (np.roll(line, -1, axis=0) - line) @ [1, 1j]
    assert len(line) == points
    assert distances(line)[-1] == pytest.approx(20 * points, rel=1e-3)
    assert np.abs(steps) == pytest.approx(20, rel=0.3)
    assert np.angle(steps / np.roll(steps, 1)).sum() == pytest.approx(2 * np.pi)


@given(seeds)
@example(3911)  # its first draft has a needle
def test_a_road_twelve_metres_wide_does_not_run_into_itself(seed):
    points = circuit(SplitMix(seed)) @ [1, 1j]
    assert np.abs(points[:, None] - points)[np.triu_indices(len(points), 1)].min() > 12


def test_a_seed_gives_the_same_bits_everywhere():
    digest = hashlib.sha256(circuit(SplitMix(1), decimals=12).astype("<f8").tobytes())
    assert digest.hexdigest()[:16] == "7a2808e0e1995865"


def test_directions_go_round_the_compass():
    assert directions(np.arange(4) / 4).tolist() == [[1, 0], [0, 1], [-1, 0], [0, -1]]


def test_distances_end_with_the_closing_segment():
    assert distances(np.array([[0.0, 0], [4, 0], [4, 3]])).tolist() == [0, 4, 7, 12]
