"""A flood of trace lines is thinned, and all else on the error stream is kept."""

import os
from io import BytesIO
from itertools import pairwise
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.engines.unprotected import watch
from sandbox.runner import error_stream
from sandbox.runner.wire import LONGEST_STATE_LINE
from tests.sandbox.running import built, printed

FLOOD = """import sys
for step in range(0, 300_000, 100):
    sys.stderr.write("".join(f"trace step={s} cost=1\\n" for s in range(step, step + 100)))
    if step % 100_000 == 0:
        print("note", step, file=sys.stderr)
print(3)
"""


def test_a_flood_of_trace_lines_is_an_even_sample_and_no_excess_of_output(each_box):
    with built(each_box, {"main.py": FLOOD}) as run:
        outcome = run()
    assert printed(outcome) == "3"
    lines = outcome.stderr.decode().splitlines()
    assert [line for line in lines if "trace" not in line] == [
        f"note {n}00000" if n else "note 0" for n in range(3)
    ]
    steps = [int(line.split()[1][5:]) for line in lines if "trace" in line]
    assert (steps[0], steps[-1]) == (0, 299_999)
    assert len(steps) <= 4000
    assert all(0 < after - before < 600 for before, after in pairwise(steps))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    blocks=st.lists(st.tuples(st.booleans(), st.integers(1, 45), st.integers(0, 999)), max_size=12),
    chunk=st.integers(500, 4096),
)
@patch.multiple(error_stream, MOST_TRACE_LINES=200, MOST_TRACE_BYTES=25_000)  # a twentieth
def test_thinning_keeps_other_lines_the_order_and_both_ends(blocks, chunk):
    lines = [
        b"%s %d %d %s\n" % (b"trace" if is_trace else b"not trace", block, number, b"x" * width)
        for block, (is_trace, count, width) in enumerate(blocks)
        for number in range(count)
    ]
    text, stream = (
        b"".join(lines) + b"unfinished",
        error_stream.ErrorStream(os.memfd_create("errors")),
    )
    for start in range(0, len(text), chunk):
        os.write(stream.program_end, text[start : start + chunk])
        stream.drain(limit=0)
    *kept, last = os.pread(stream.file, len(text), 0).splitlines(keepends=True)
    for fd in (stream.file, stream.pipe, stream.program_end):
        os.close(fd)
    traces, kept_traces = ([x for x in each if x.startswith(b"trace")] for each in (lines, kept))
    survivors = set(kept)
    assert kept == [line for line in lines if line in survivors or line.startswith(b"not")]
    assert (kept_traces[:1], kept_traces[-1:], last) == (traces[:1], traces[-1:], b"unfinished")
    assert stream.counted_size == len(text) - sum(map(len, traces))
    assert sum(map(len, kept_traces)) <= error_stream.MOST_TRACE_BYTES


def through_the_runner(text, chunk):
    stream = error_stream.ErrorStream(os.memfd_create("errors"))
    for start in range(0, len(text), chunk):
        os.write(stream.program_end, text[start : start + chunk])
        stream.drain(limit=100)
        assert stream.counted_size <= 1100
    stream.finish(limit=100)
    with open(stream.file, "rb") as file:
        return file.read()


def without_a_sandbox(text, chunk):
    stream = watch.ErrorFile(BytesIO(text))
    with patch.object(watch, "_CHUNK", chunk):
        stream.read_on(limit=100)
    return stream.text()


@pytest.mark.parametrize("thinned", [through_the_runner, without_a_sandbox])
@pytest.mark.parametrize(("count", "width"), [(60, 5), (3000, 5), (450, 25_000), (3, 900_000)])
def test_states_are_thinned_evenly_apart_from_other_lines(thinned, count, width):
    plain, state = b"trace best_state=1\n" * 9, b"7" * width
    text = b"".join(b"%strace step=%d state=%s\n" % (plain, k, state) for k in range(count))
    *lines, last = thinned(text + b"the state=fine\n", 60_001).splitlines()
    states = [line for line in lines if line != b"trace best_state=1"]
    steps = [int(line.split()[1][5:]) for line in states]
    assert states == [(b"trace step=%d state=%s" % (k, state))[:LONGEST_STATE_LINE] for k in steps]
    assert steps[:-1] == list(range(0, count - 1, steps[1])) and steps[-1] == count - 1
    assert min(count, 50) <= len(steps) <= 401 and last == b"the state=fine"
