"""The interactive validator and its Python twin: arithmetic, protocol, seed and rival."""

from dataclasses import replace

import pytest

from checker.judge.judge import judge, open_program
from checker.judge.package_program import open_package_program
from checker.judge.result import Verdict
from checker.judge.single import find_case
from checker.judge.validation import run_on_case, validate
from checker.package.catalogue import locate
from checker.package.model import Program
from checker.package.read import read_problem
from checker.submission.choose import read_submission
from reference.race import parse_race
from reference.racing import format_word
from reference.splitmix import SplitMix

PROBLEM = read_problem(locate("racingline"))
SAMPLE, SOKOL = find_case(PROBLEM, "sample/1"), find_case(PROBLEM, "secret/01-sokol")

EXACT_TIMES = rb"""#include "lap.h"
int main(void) {
    static Circuit c;
    char word[MAX_GATES + 1];
    scanf("%*d %*d");
    read_circuit(stdin, &c);
    while (scanf("%s", word) == 1) printf("%a\n", exact_time(&c, word));
}
"""


@pytest.fixture(params=["output_validator", "python_validator"])
def validator(request, box):
    with open_package_program(PROBLEM, getattr(PROBLEM, request.param), box) as tool:
        yield tool


def random_words(case, count):
    racing, rng = parse_race(case.read_input().decode())[1], SplitMix(1)
    states = [racing.random_state(rng) for _ in range(count)]
    return "\n".join(map(format_word, states)).encode(), [racing.energy(s) for s in states]


def program(body):
    source = f"G, budget, seed = map(int, input().split())\n{body}\n"
    return Program("a.py", {"a.py": source.encode()})


def test_the_centre_line_of_sokol_and_nothing_else_is_told(validator):
    told = run_on_case(validator, SOKOL, (), b"k" * 74 + b"\n", {}, {})
    assert told.stdout.split() == [b"74", b"8000", SOKOL.read_input().split()[1], b"100.153420518"]


# The last gate is one, two and three points before the first.
@pytest.mark.parametrize("name", ["sample/1", "secret/01-sokol", "secret/10-largest"])
def test_times_agree_with_the_library(validator, name):
    case = find_case(PROBLEM, name)
    words, times = random_words(case, 30)
    told = run_on_case(validator, case, (), words, {}, {}).stdout.splitlines()[1:]
    assert list(map(float, told)) == pytest.approx(times, rel=0, abs=1e-9)


def test_a_compiler_that_fuses_multiplications_changes_no_bit(box):
    def exact_times(flags):
        files = {
            "main.c": EXACT_TIMES,
            "lap.h": PROBLEM.output_validator.files["lap.h"],
            "build": f"#!/bin/sh\ncc {flags} -o run main.c -lm\n".encode(),
        }
        with open_package_program(PROBLEM, Program("times", files), box) as tool:
            return tool.run(stdin=SOKOL.read_input() + random_words(SOKOL, 200)[0]).stdout.split()

    plain = exact_times("-O0 -ffp-contract=off")
    assert len(plain) == 200
    assert exact_times("-O3 -march=native -ffp-contract=fast") == plain


@pytest.mark.parametrize(
    ("output", "complaint"),
    [
        (b"", "no line was sent"),
        (b"kkkkkkkk\n\n", "line 2 has 0 letters"),
        (b"kkkkkkkkk\n", "line 1 has 9 letters; expected G = 8"),
        (b"kkkkkkkv\n", "'v' at position 8"),
        (b"kkk`kkkk\n", "clamp it to a or u"),
        (b"kkkkkkkk\n14.9\n", "the judge remembers your best time"),
        (b"KKKKKKKK\n", "'K' at position 1"),
        (b"kkkk kkkk\n", "' ' at position 5"),
        (b"kkk\0kkkk\n", "byte 0x00 at position 4"),
        (b"\xffkkkkkkk\n", "byte 0xff at position 1"),
        (b"k" * 10**6, "line 1 is too long"),
        (b" " * 10**6, "line 1 is too long"),
        (b"kkkkkkkk\n" * 201, "line 201 is past the budget of 200"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_rule_is_named_and_earns_nothing(box, output, complaint):
    def feedback(program):
        with open_package_program(PROBLEM, program, box) as validator:
            return validate(validator, SAMPLE, output)

    judged, twin = feedback(PROBLEM.output_validator), feedback(PROBLEM.python_validator)
    assert twin.feedback.items() <= judged.feedback.items() and not twin.accepted
    assert "строк" in twin.feedback["teammessage.ru.txt"].decode()
    assert not judged.accepted and complaint in judged.message
    assert "score_multiplier.txt" not in judged.feedback


def test_the_best_line_counts_whenever_it_came(validator):
    judged = validate(validator, SAMPLE, b"kkkkkkkk\r\n uuuuuuuu \r\n" + b"aaaaaaaa\n" * 198)
    assert judged.objective() == (14.552372991, 14.904796895, 14.154563171)
    assert judged.feedback["solution.txt"] == b"uuuuuuuu\n"
    assert judged.feedback["progress.txt"] == b"1 14.904796895\n2 14.552372991\n200 14.552372991\n"


def test_the_samples_exchange_is_true(validator):
    lines = (PROBLEM.root / "data/sample/1.interaction").read_bytes().splitlines(keepends=True)
    told, sent = (b"".join(l[1:] for l in lines if l.startswith(mark)) for mark in (b"<", b">"))
    assert run_on_case(validator, SAMPLE, (), sent, {}, {}).stdout == told


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("print('k' * G)", Verdict.AC),
        ("for _ in range(budget): print('k' * G)", Verdict.AC),
        ("for _ in range(budget): print('k' * G)\nfor _ in range(budget): input()", Verdict.AC),
        ("for _ in range(budget + 1): print('k' * G)", Verdict.WA),
    ],
    ids=["leaves-at-once", "never-reads", "reads-last", "overruns-unread"],
)
def test_the_verdict_does_not_depend_on_when_replies_are_read(box, validator, body, verdict):
    problem = replace(PROBLEM, output_validator=validator.program)
    assert judge(problem, program(body), box, cases=[SOKOL]).verdict is verdict


def test_the_seed_that_is_sent_follows_the_runs_seed(box, validator):
    problem = replace(PROBLEM, output_validator=validator.program)
    echo = program("import sys; print(seed, file=sys.stderr); print('k' * G)")
    with open_program(problem, echo, box) as built:
        first, again, other = (int(built.run(SAMPLE, s).transcript.errors) for s in (0, 0, 1))
    assert first == again != other and 0 <= other < 2**31


def test_the_rival_in_the_picture_is_the_reference(box):
    reference = read_submission(PROBLEM.root / "submissions/accepted/reference.py")
    cases = [
        find_case(PROBLEM, f"secret/{name}") for name in ("07-club-circuit", "08-tight-budget")
    ]
    with open_program(PROBLEM, reference, box) as built:
        for case in cases:
            feedback = built.run(case, seed=5).transcript.feedback
            assert feedback["rival.txt"] == feedback["progress.txt"] != b""
