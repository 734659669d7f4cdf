"""The time of a flying lap.

A line is an array of shape (n, 2) whose last point joins its first. Every function also takes
a stack of lines, (..., n, 2), and treats them all in the same numpy calls.
"""

from dataclasses import dataclass

import numpy as np

from reference.arrays import Floats


@dataclass(frozen=True)
class Car:
    a_lat: float
    a_acc: float
    a_brake: float
    v_max: float


ARTICLE_CAR = Car(14.715, 5.886, 14.715, 80.0)


def parse_tsv(text: str) -> Floats:
    """The points of a two-column table with a header row."""
    return np.array(text.split()[2:], dtype=np.float64).reshape(-1, 2)


def parse_lap(text: str) -> tuple[Floats, Car]:
    """The line and the car of a `laptime` input."""
    _, *numbers = map(float, text.split())
    return np.array(numbers[4:]).reshape(-1, 2), Car(*numbers[:4])


def speeds(line: Floats, car: Car) -> Floats:
    """The greatest speed at each point that grip, engine and brakes allow."""
    return _profile(line, car)[1]


def lap_times(lines: Floats, car: Car) -> Floats:
    d, v = _profile(lines, car)
    # Unlike `sum`, a running sum adds in one order on every machine.
    times: Floats = 2 * np.cumsum(d / (v + _ahead(v)), axis=-1)[..., -1]
    return times


def lap_time(line: Floats, car: Car) -> float:
    return float(lap_times(line, car))


def _profile(line: Floats, car: Car) -> tuple[Floats, Floats]:
    """The length of each segment and the speed at its start."""
    x, y = line[..., 0], line[..., 1]
    dx, dy = _ahead(x) - x, _ahead(y) - y
    d = np.sqrt(dx * dx + dy * dy)
    px, py, before = _behind(dx), _behind(dy), _behind(d)
    chord = np.sqrt((px + dx) ** 2 + (py + dy) ** 2)
    with np.errstate(divide="ignore"):  # a straight has an infinite radius
        radius = before * d * chord / (2 * np.abs(px * dy - py * dx))
    cap = np.minimum(car.a_lat * radius, car.v_max * car.v_max)

    s = np.cumsum(before, axis=-1)
    length = s[..., -1:]
    forward = _reachable(cap, 2 * car.a_acc * s, 2 * car.a_acc * length)
    backward = _reachable(
        cap[..., ::-1], -2 * car.a_brake * s[..., ::-1], 2 * car.a_brake * length
    )[..., ::-1]
    return d, np.sqrt(np.minimum(forward, backward))


def _reachable(cap: Floats, gain: Floats, lap_gain: Floats) -> Floats:
    """The least of cap[j] + gain[i] - gain[j] over the points j behind i on the ring.

    Point by point that is v²[i] = min(cap[i], v²[i-1] + 2·a·d). With the gain taken out it is
    a running minimum, which needs no loop. The points after i count a lap earlier.
    """
    least = np.minimum.accumulate(cap - gain, axis=-1)
    reach: Floats = np.minimum(least, least[..., -1:] + lap_gain) + gain
    return reach


# np.roll does the same, at several times the cost on arrays of this size.
def _ahead(values: Floats) -> Floats:
    return np.concatenate((values[..., 1:], values[..., :1]), axis=-1)


def _behind(values: Floats) -> Floats:
    return np.concatenate((values[..., -1:], values[..., :-1]), axis=-1)
