"""A flood of trace lines is thinned, and all else on the error stream is kept."""

import os
from itertools import pairwise
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.runner import error_stream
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
