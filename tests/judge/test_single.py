import pytest

from checker.judge.single import run_input
from checker.package.catalogue import locate
from checker.package.model import Program
from checker.package.read import read_problem

MAP = b"3 20 7\r\n7 3 6 2 A\r\n15 6 6 2 B\r\n11 2 8 2 C\r\n"


def run(box, name, source, data):
    program = Program("a.py", {"a.py": source.encode()})
    (case,) = run_input(read_problem(locate(name)), program, box, data).cases
    return case


@pytest.mark.parametrize(
    ("data", "output", "verdict", "cost"),
    [(MAP, "1 3 2", "AC", 6), (MAP, "1 3", "WA", None), (b"no map", "1", "AC", None)],
)
def test_an_own_input_gets_its_cost_and_no_best_known(box, data, output, verdict, cost):
    case = run(box, "labeling", f"print({output!r})", data)
    assert (case.verdict, case.objective, case.best) == (verdict, cost, None)
    assert cost or case.message


def test_an_own_circuit_has_no_best_known(box):
    circuit = read_problem(locate("racingline")).cases[0].read_input()
    case = run(box, "racingline", "print('k' * int(input().split()[0]))\ninput()", circuit)
    assert case.objective > 0
    assert (case.best, case.judge_message) == (None, "")
