"""Each misbehaving program gets its verdict and its message, in each kind of sandbox."""

from collections import deque

import pytest

from tests.sandbox.corpus import CORPUS, KINDS, problem_of, run

BY_NAME = {specimen.name: specimen for specimen in CORPUS}


def kinds_for(name):
    if name.startswith("WA/"):  # comparing is done outside, so two sandboxes are enough for it
        return KINDS[:2]
    has_children = any(word in name for word in ("child", "fork", "many"))
    return (*KINDS, "no cgroup") if has_children else KINDS  # root, measuring by /proc


@pytest.fixture(scope="module")
def host_builds():
    return deque(maxlen=4)


@pytest.fixture
def corpus_box(kind, each_box, host_builds, monkeypatch):
    """The kinds of bubblewrap have the same compilers, so what one has built serves the others."""
    if kind != "docker":
        monkeypatch.setattr(each_box, "_builds", host_builds)
    return each_box


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        pytest.param(kind, name, marks=() if kind == "docker" else pytest.mark.long)
        for name in BY_NAME
        for kind in kinds_for(name)
    ],
)
def test_gets_its_verdict_and_leaves_the_runner_well(corpus_box, name, request):
    if BY_NAME[name].says == "idle":
        request.getfixturevalue("short_idle_limit")
    assert not BY_NAME[name].judged_wrongly(corpus_box)
    assert not BY_NAME["AC/sum.py"].judged_wrongly(corpus_box)


@pytest.mark.parametrize("kind", ["docker"])
def test_a_program_may_sleep_for_a_second_more_than_its_time_limit(each_box):
    (case,) = run(each_box, "import time; time.sleep(60)", problem_of(time_s=0.2)).cases
    assert (case.verdict, "idle" in case.message, case.wall_s > 1.2) == ("TLE", True, True)


def test_a_tiny_program_has_its_own_small_peak_after_a_large_case(each_box):
    source = """#include <stdio.h>
static volatile char data[50 << 20];
int main(void) {
    int mib;
    scanf("%d", &mib);
    for (int i = 0; i < mib << 20; i += 4096) data[i] = 1;
    puts("3");
}"""
    problem = problem_of(b"50 " + b"0" * 20_000_000, b"0 " + b"0" * 20_000_000, b"5")
    large, tiny, small = run(each_box, source, problem, "main.c").cases
    assert 49 < large.memory_mib < 56
    assert tiny.memory_mib < 3
    assert 4.5 < small.memory_mib < 9


def test_files_saved_with_crlf_and_a_bom_are_judged_as_clean_ones(each_box):
    problem = problem_of(b"\xef\xbb\xbf1 2\r\n", answer=b"\xef\xbb\xbf3\r\n")
    source = "\ufeffassert open(0, 'rb').read() == b'1 2\\n'\r\nprint(3)\r\n"
    assert run(each_box, source, problem).verdict == "AC"
