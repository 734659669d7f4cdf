import pytest

from tests.sandbox.corpus import CORPUS, KINDS, problem_of, run

BY_NAME = {specimen.name: specimen for specimen in CORPUS}


@pytest.mark.parametrize(
    ("kind", "name"),
    # Comparing is done outside, so two sandboxes are enough for it.
    [(k, name) for k in KINDS for name in BY_NAME if k != "unprivileged" or name[:2] != "WA"],
)
def test_gets_its_verdict_and_leaves_the_runner_well(each_box, name):
    assert not BY_NAME[name].judged_wrongly(each_box)
    assert not BY_NAME["AC/sum.py"].judged_wrongly(each_box)


@pytest.mark.parametrize(
    "name", [name for name in BY_NAME if any(word in name for word in ("child", "fork", "many"))]
)
def test_root_without_a_cgroup_measures_alike(shared_box, name):
    assert not BY_NAME[name].judged_wrongly(shared_box("no cgroup"))


def test_each_verdict_has_python_and_go():
    kept = {(specimen.verdict, specimen.name.rpartition(".")[2]) for specimen in CORPUS}
    verdicts = ["AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE"]
    assert kept >= {(verdict, extension) for verdict in verdicts for extension in ("py", "go")}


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
