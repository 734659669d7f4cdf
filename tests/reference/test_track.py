import math

import numpy as np
import pytest

from reference.lab.data import read, sokol
from reference.racing import Racing, format_word, parse_word
from reference.splitmix import SplitMix
from reference.track import ARTICLE_CAR, Car, lap_time, parse_lap, parse_tsv, speeds


def literal_lap(points, car):
    """Lower each speed until no inequality of the definition is broken."""
    n = len(points)
    d = [math.dist(points[i], points[(i + 1) % n]) for i in range(n)]
    v = []
    for i in range(n):
        a, b, c = points[i - 1], points[i], points[(i + 1) % n]
        area = abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2
        radius = d[i - 1] * d[i] * math.dist(a, c) / (4 * area) if area else math.inf
        v.append(min(car.v_max, math.sqrt(car.a_lat * radius)))
    before = None
    while v != before:
        before = v.copy()
        for i in range(n):
            j = (i + 1) % n
            v[j] = min(v[j], math.sqrt(v[i] ** 2 + 2 * car.a_acc * d[i]))
            v[i] = min(v[i], math.sqrt(v[j] ** 2 + 2 * car.a_brake * d[i]))
    return v, sum(2 * d[i] / (v[i] + v[(i + 1) % n]) for i in range(n))


def literal_line(centre, state):
    n, points = len(centre), []
    gates, offsets = [*range(0, n, 3), n], [(gene - 10) / 2 for gene in [*state, state[0]]]
    for i, (x, y) in enumerate(centre):
        dx, dy = centre[(i + 1) % n] - centre[i - 1]
        shift = np.interp(i, gates, offsets) / math.hypot(dx, dy)
        points.append((x - dy * shift, y + dx * shift))
    return points


def test_known_laps():
    sample = parse_lap("6  10 2 5 40  100 0  200 0  200 30  100 30  0 30  0 0")
    assert f"{lap_time(*sample):.9f}" == "17.660191218"
    ring = parse_tsv(read("laptime", "sokol_221.tsv"))
    assert f"{lap_time(ring, ARTICLE_CAR):.9f}" == "105.850708900"
    assert f"{sokol().energy(parse_word('k' * 74)):.9f}" == "100.153420518"


@pytest.mark.parametrize("seed", range(30))
def test_speeds_and_time_follow_the_definition(seed):
    rng = SplitMix(seed)
    n = rng.between(3, 40)
    angles = np.arange(n) * 2 * np.pi / n
    line = (np.array([np.cos(angles), np.sin(angles)]) * (50 + 100 * rng.floats(n) ** 8)).T
    car = Car(*(10 ** rng.uniform(-1, 2) for _ in range(3)), rng.uniform(1, 200))
    v, time = literal_lap(line.tolist(), car)
    assert speeds(line, car) == pytest.approx(v, rel=1e-9)
    assert lap_time(line, car) == pytest.approx(time, rel=1e-9)


@pytest.mark.parametrize("points", [219, 220, 221])
def test_a_population_is_timed_like_its_members(points):
    racing = Racing(sokol().centre[:points])
    population = SplitMix(points).integers(21, 4, racing.genes)
    times = racing.energies(population).tolist()
    assert times == [racing.energy(state) for state in population]
    lines = [literal_line(racing.centre, state) for state in population]
    assert times == pytest.approx([literal_lap(line, ARTICLE_CAR)[1] for line in lines], rel=1e-9)


def test_a_word_is_the_genes_in_letters():
    assert parse_word("aku") == [0, 10, 20]
    assert format_word([0, 10, 20]) == "aku"
