from hypothesis import given
from hypothesis import strategies as st

from checker.search.trace import MOST_KEYS, MOST_ROWS, read_trace, without_trace


def test_lines_as_people_print_them():
    errors = (
        "starting\n"
        "trace step=0 cost=410 T=3.2 accepted=0.21\r\n"
        "trace step= 10, Cost = 4e2, t=np.float64(1.5), accepted=5%, moves=-3 name=abc\n"
        "trace step=20 cost=nan T=inf ходы=2\n"
        "retrace cost=1\ntrace of nothing"
    )
    assert read_trace(errors.encode()).columns == {
        "step": (0, 10, 20),
        "cost": (410, 400, None),
        "T": (3.2, 1.5, None),
        "accepted": (0.21, 0.05, None),
        "moves": (None, -3, None),
        "ходы": (None, None, 2),
    }
    assert read_trace(b"Traceback (most recent call last):\ntrace of nothing") is None


def test_a_time_is_not_taken_for_the_temperature_beside_it():
    assert read_trace(b"trace t=1 T=20").columns == {"T": (20,), "t": (1,)}


def test_a_long_trace_keeps_its_ends_and_its_lowest_cost():
    lines = (f"trace step={k} cost={abs(k - 1234)}\n" for k in range(3000))
    trace = read_trace("".join(lines).encode())
    steps = trace.values("step")
    assert len(steps) <= MOST_ROWS and (steps[0], steps[-1]) == (0, 2999)
    assert trace.best_so_far()[-1] == (2999, 0)


def test_steps_that_start_again_are_not_an_axis():
    trace = read_trace(b"trace step=5 cost=3\ntrace step=0 cost=4\n")
    assert trace.curve("cost") == [(1, 3), (2, 4)]


@given(st.lists(st.text("aT=.e1-% \n", max_size=30).map("trace {}".format) | st.text()))
def test_any_text_gives_a_bounded_table(lines):
    errors = "\n".join(lines).encode()
    if trace := read_trace(errors):
        assert len(trace.columns) <= MOST_KEYS
        assert len(set(map(len, trace.columns.values()))) == 1
    assert read_trace(without_trace(errors)) is None
