"""The rounds of racingteam, in the C validator and in its Python twin."""

import pytest

from checker.judge.judge import judge
from checker.judge.package_program import open_package_program
from checker.judge.result import Verdict
from checker.judge.single import find_case
from checker.judge.validation import run_on_case, validate
from checker.package.catalogue import locate
from checker.package.model import Program
from checker.package.read import read_problem
from reference.race import parse_race
from reference.racing import format_word
from reference.splitmix import SplitMix
from sokol_i18n import in_language

PROBLEM = read_problem(locate("racingteam"))
SAMPLE, LARGEST = find_case(PROBLEM, "sample/1"), find_case(PROBLEM, "secret/09-largest")
WORD = b"kkkkkkkk"


@pytest.fixture
def validators(box):
    with (
        open_package_program(PROBLEM, PROBLEM.output_validator, box) as in_c,
        open_package_program(PROBLEM, PROBLEM.python_validator, box) as in_python,
    ):
        yield in_c, in_python


def test_a_full_round_is_timed_in_order_as_the_library_times_it(validators):
    _, racing = parse_race(LARGEST.read_input().decode())
    states = [racing.random_state(SplitMix(car)) for car in range(38)]
    line = " ".join(map(format_word, states)).encode()
    for validator in validators:
        terms, told = run_on_case(validator, LARGEST, (), line, {}, {}).stdout.splitlines()
        assert terms.split()[:3] == [b"200", b"210", b"38"]
        expected = pytest.approx(list(map(racing.energy, states)), rel=0, abs=1e-9)
        assert list(map(float, told.split(b" "))) == expected


@pytest.mark.parametrize(
    ("output", "complaint"),
    [
        (b"", "no line was sent"),
        (WORD + b"\n\n", "line 2 is empty"),
        (WORD + b" kkk\n", "in line 1, word 2 has 3 letters; expected G = 8"),
        (WORD * 2, "word 1 has 16 letters"),
        (WORD + b"," + WORD, "',' at position 9"),
        (b"['kkkkkkkk']", "no brackets, quotes or commas"),
        (WORD + b" kkkkkkkv\n", "clamp it to a or u"),
        (WORD + b" \xff\n", "byte 0xff at position 10"),
        (b" ".join([WORD] * 4), "more words than the team has cars, which is 3"),
        ((WORD + b"\n") * 11, "line 11 is past the last round, which is 10"),
        ((WORD + b" ") * 10**5, "line 1 is too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_rule_is_named_alike_in_both_languages(validators, output, complaint):
    in_c, in_python = (validate(validator, SAMPLE, output) for validator in validators)
    assert not in_c.accepted and complaint in str(in_c.message)
    assert not in_python.accepted and in_python.feedback == in_c.feedback
    with in_language("ru"):
        assert "строк" in str(in_c.message)


def test_the_best_word_counts_whichever_car_and_round_drove_it(validators):
    output = b"kkkkkkkk\r\n aaaaaaaa \t uuuuuuuu kkkkkkkk \r\n" + b"aaaaaaaa\n" * 8
    for validator in validators:
        judged = validate(validator, SAMPLE, output)
        assert judged.objective() == (14.552372991, 14.904796895, 14.154563171)
        assert judged.feedback["solution.txt"] == b"uuuuuuuu\n"
        rows = judged.feedback["progress.txt"]
        assert rows == b"1 14.904796895\n2 14.552372991\n10 14.552372991\n"


def test_the_samples_exchange_is_true(validators):
    lines = (PROBLEM.root / "data/sample/1.interaction").read_bytes().splitlines(keepends=True)
    told, sent = (b"".join(l[1:] for l in lines if l.startswith(mark)) for mark in (b"<", b">"))
    for validator in validators:
        assert run_on_case(validator, SAMPLE, (), sent, {}, {}).stdout == told


def test_a_program_may_send_every_round_before_it_reads(box):
    source = b"""G, rounds, cars, seed = map(int, input().split())
for _ in range(rounds): print(*['k' * G] * cars)
for _ in range(rounds): assert len(input().split()) == cars
"""
    result = judge(PROBLEM, Program("a.py", {"a.py": source}), box, cases=[LARGEST])
    assert result.verdict is Verdict.AC


@pytest.mark.parametrize(
    "path",
    [
        "output_validator/lap.h",
        "output_validator/race.h",
        "output_validator/talk.h",
        "output_validator/trace.h",
        "generators/search.go",
        "generators/sokol_221_smoothed.tsv",
    ],
)
def test_the_copies_of_racinglines_files_are_current(path):
    assert (PROBLEM.root / path).read_bytes() == (locate("racingline") / path).read_bytes()
