"""What a program that runs out of time is told."""

import math

import pytest

from checker.hints.explain import Hints
from checker.judge.judge import judge
from checker.package.catalogue import locate
from checker.package.model import Program
from checker.package.read import read_problem

CPP = """#include <bits/chrono.h>
#include <cstdio>
using namespace std::chrono;
int main() {
    auto start = steady_clock::now();
    while (steady_clock::now() - start < %s) {}
    puts("3");
}"""
GO = """package main
import ("fmt"; "time")
func main() {
    for start := time.Now(); time.Since(start) < 2*time.Minute; {}
    fmt.Println(3)
}"""
PYTHON = """import time
def search(seconds):
    start = time.time()
    while time.time() - start < seconds: pass
search(20 * 60)
print(3)"""
COUNTS_STEPS = """import time
step_limit = 1000000000
for step in range(step_limit): pass
print(3)"""
NUMBA = """import numba, numpy as np
@numba.njit
def add(a, b):
    return np.sort(np.array([a, b])).sum() + np.argsort(np.ones(a))[0] + int(np.median(np.zeros(b)))
print(add(1, 2))"""


@pytest.fixture
def explained(make_problem, box):
    def run(name, source, **limits):
        limits = {"time_limit": 0.2, "time_resolution": 0.1} | limits
        problem = make_problem(files={"sokol.yaml": "time_advice: {en: add once.}"}, limits=limits)
        program = Program(name, {name: source.encode()})
        result = judge(problem, program, box, cases=problem.samples, jobs=1)
        assert result.verdict == "TLE"
        return Hints(problem, math.inf).explain(result, program, box)

    return run


@pytest.mark.parametrize(
    ("name", "source", "seconds", "line"),
    [("a.cpp", CPP % "minutes(20)", 1200, 6), ("a.go", GO, 120, 4), ("a.py", PYTHON, 1200, 5)],
)
def test_a_budget_past_the_limit(explained, name, source, seconds, line):
    result = explained(name, source)
    (found,) = result.findings
    assert (found.code, found.place.line) == ("budget_too_long", line)
    assert found.numbers == {"seconds": seconds, "limit": 0.2, "tried": 0.1}
    assert not result.time_advice


def test_a_count_of_steps_is_no_budget(explained):
    result = explained("a.py", COUNTS_STEPS)
    assert (result.findings, result.time_advice) == ((), "add once.")


@pytest.mark.long
def test_numba_that_spends_the_time_on_compiling(explained):
    (found,) = explained("a.py", NUMBA, time_limit=1, memory=1024).findings
    assert found.code == "numba_compiles"


@pytest.mark.parametrize("name", ["tour", "fastdelta"])
def test_a_bundled_problems_advice_on_speed_fits_any_language(name):
    advice = " ".join(read_problem(locate(name)).settings.time_advice.values())
    assert advice and "Python" not in advice and "Go" not in advice
