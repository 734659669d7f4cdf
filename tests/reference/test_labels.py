from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from reference.lab.data import almaty, read
from reference.labels import HIDDEN, Labels, Map, Place, format_map, parse_map
from reference.splitmix import SplitMix


def literal_energy(area, states):
    boxes, energy = {}, 0
    for i, (p, s) in enumerate(zip(area.places, states, strict=True)):
        energy += 15 if s == 4 else s
        if s != 4:
            x, y = p.x if s in (0, 2) else p.x - p.w, p.y if s in (0, 1) else p.y - p.h
            boxes[i] = x, y, x + p.w, y + p.h
    for x0, y0, x1, y1 in boxes.values():
        energy += 40 * (x0 < 0 or y0 < 0 or x1 > area.width or y1 > area.height)
        energy += 40 * sum(x0 < p.x < x1 and y0 < p.y < y1 for p in area.places)
    for a, b in combinations(boxes.values(), 2):
        energy += 40 * (max(a[0], b[0]) < min(a[2], b[2]) and max(a[1], b[1]) < min(a[3], b[3]))
    return energy


def test_the_worked_sample():
    labels = Labels(parse_map("3 20 10  5 5 6 2 Абай  9 6 6 2 Есик  18 9 4 2 Талгар  0 0 0"))
    walk, changes = labels.walk([0, 0, 0]), []
    for label, state in (0, 3), (2, 4), (2, 3):
        changes.append(walk.delta_to(label, state))
        walk.put(label, state)
    assert [labels.energy([0, 0, 0]), *changes] == [120, -37, -25, 28]


def test_known_values_of_almaty():
    greedy = almaty().greedy()
    assert (almaty().energy(greedy), greedy.count(HIDDEN)) == (433, 24)
    assert len(almaty().conflicts) == 1910
    assert format_map(almaty().area) == read("labeling", "almaty.map")


# Small numbers, so that labels often touch, coincide and cross the grid's cells.
places = st.builds(
    Place,
    st.integers(0, 24),
    st.integers(0, 12),
    st.integers(1, 5),
    st.integers(1, 3),
    st.just("a"),
)


@given(st.lists(places, min_size=1, max_size=25), st.integers(0, 1000))
def test_energy_follows_the_definition(places, seed):
    area, rng = Map(24, 12, tuple(places)), SplitMix(seed)
    labels = Labels(area)
    for states in [labels.greedy(), *(labels.random_state(rng) for _ in range(5))]:
        assert labels.energy(states) == literal_energy(area, states)


def test_a_labels_moves_reach_each_of_its_other_states():
    for state in range(5):
        reached = []
        for move in range(4):
            walk = almaty().walk([state] * 174)
            walk.apply(move)
            reached.append(walk.state[0])
        assert reached == [other for other in range(5) if other != state]


def test_twenty_thousand_places():
    """Copies of a map, too far apart to meet, cost as much as the copies do alone."""
    area, copies = almaty().area, 115
    places = [
        Place(p.x + 200 + 2001 * (k % 11), p.y + 200 + 1303 * (k // 11), p.w, p.h, p.name)
        for k in range(copies)
        for p in area.places
    ]
    one, many = (Map(10**6, 10**6, tuple(some)) for some in (places[:174], places))
    states = almaty().random_state(SplitMix(1))
    assert Labels(many).energy(states * copies) == copies * literal_energy(one, states)
