from xml.etree import ElementTree

import pytest

from checker.judge.judge import judge
from checker.judge.pictures import pictures
from checker.package.catalogue import locate
from checker.package.model import Program
from checker.package.read import read_problem


@pytest.mark.parametrize(
    ("name", "output", "caption"),
    [
        ("laptime", b"17.660191218", "correct"),
        ("laptime", b"20", "2.34 s too slow"),
        ("laptime", b"1e999", "inf s too slow"),
        ("laptime", b"\xff\0<b>", "The output is not one number"),
        ("fastdelta", b"120 -37 -25 28", "The energy is 86. All your numbers are right."),
        ("fastdelta", b"120 -37 <b>", "hidden, which changes the energy by -25. You printed <b>."),
        ("fastdelta", b"\xff\0", "The energy is 120. You printed no such number."),
        ("labeling", b"0 0 0", "Labels: energy 80"),
        ("labeling", b"\xff\0<b>", "The output is not one state"),
        ("keyboard", "а т к о".encode(), "Layout: cost 281"),
        ("keyboard", b"\xff\0<b>", "this is the starting layout"),
        ("racingline", b"auauauau\nuuuuuuuu\n", "14.552 s"),
        ("racingline", b"\xff\0<b>", "no lap"),
        ("racingteam", b"auauauau uuuuuuuu\n", "14.552 s"),
        ("racingteam", b"\xff\0<b>", "no lap"),
        ("tour", b"1 2 3 4 6 5", "legs that cross another: 2"),
        ("tour", b"1 2 6 4 3 5", "Tour: length 304"),
        ("tour", b"\xff\0<b>", "The output is not each town's number once"),
    ],
)
def test_the_picture_of_the_first_sample_judges_the_output(box, name, output, caption):
    problem = read_problem(locate(name))
    source = f"import sys; sys.stdout.buffer.write({output!r})"
    program = Program("main.py", {"main.py": source.encode()})
    result = judge(problem, program, box, cases=problem.samples[:1])
    [picture] = pictures(problem, program, result.cases, box)
    assert caption in " ".join(" ".join(ElementTree.fromstring(picture.data).itertext()).split())
