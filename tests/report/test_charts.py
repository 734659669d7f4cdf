"""Charts of traces, which come from students' programs and so may hold anything."""

import pytest

from checker.judge.result import CaseResult, Verdict
from checker.report.charts import trace_charts
from checker.search.trace import read_trace


def run(lines, name="secret/1", score=1.0):
    trace = read_trace("".join(f"trace {line}\n" for line in lines).encode())
    return CaseResult(name, Verdict.AC, score=score, objective=5, baseline=9, best=1, trace=trace)


@pytest.mark.filterwarnings("error")
def test_odd_traces_are_drawn_together():
    runs = {
        "one line": [run(["cost=3"])],
        "restarts": [run(["step=5 best=2 T=0", "step=0 best=-1e300 T=1e-300"])],
        "long": [run([f"step={10**n} _k{n % 3}={n}" for n in range(9)])],
        "none": [run([])],
    }
    [chart] = trace_charts(runs)
    assert chart.data.startswith(b"\x89PNG")


def test_an_open_case_comes_before_the_others_and_samples_never():
    lines = ["step=1 cost=9", "step=2 cost=5"]
    cases = [run(lines, "sample/1", None), run(lines, "secret/a"), run(lines, "secret/z", None)]
    assert [chart.case for chart in trace_charts({"": cases}, most=1)] == ["secret/z"]
    assert trace_charts({"": [run([])]}) == ()
