import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.judge import compare as module
from checker.judge.compare import compare
from checker.package.comparison import parse_comparison

CLOSE = "float_tolerance 1e-6"


@pytest.mark.parametrize(
    ("output", "answer", "args"),
    [
        (b" a\r\n\tB\x0b\x0c", b"A b\n", ""),
        (b"1. .5 +1E3 -0.0", b"1 0.5 1000 0", CLOSE),
        (b"1000001", b"1000000", CLOSE),
        (b"1.5", b"1", "float_absolute_tolerance 0.5"),
        (b"NaN 1E999", b"nan 1e999\n", CLOSE),
        (b"9" * 5000, b"9" * 5000 + b"\n", CLOSE),
        (b"A 1.0\n", b"a 1\n", f"space_change_sensitive {CLOSE}"),
    ],
)
def test_accepted(output, answer, args):
    assert compare(output, answer, args.split()) is None


@pytest.mark.parametrize(
    ("output", "answer", "args", "words"),
    [
        (
            b"109.4",
            b"105.8",
            CLOSE,
            "line 1: expected 105.8, got 109.4 (off by 3.4%; 1e-6 allowed)",
        ),
        (b"a\n\nb 0.01", b"a b 0", CLOSE, "line 3, token 2: expected 0, got 0.01 (off by 0.01; "),
        (b"1e-9", b"0", "float_relative_tolerance 1", "off by 1e-9; 0 allowed"),
        (b"nan", b"1", CLOSE, "not a decimal number"),
        (b"inf", b"1", "float_tolerance 1e308", "not a decimal number"),
        (b"1e999", b"1e308", "float_tolerance 1e308", "too large"),
        (b"1_0", b"10", CLOSE, "not a decimal number"),
        ("١".encode(), b"1", CLOSE, "not a decimal number"),
        (b"3,14", b"3.14", CLOSE, "decimal point, not a comma"),
        (b"2, 3", b"2 3", CLOSE, "not a decimal number"),
        (b"1.0", b"1", "", "must be written exactly"),
        (b"yes", b"YES", "case_sensitive", "letter case matters"),
        ("Я".encode(), "я".encode(), "", "expected я, got Я"),
        ("nо".encode(), b"no", "", "CYRILLIC SMALL LETTER O"),
        (b"\xef\xbb\xbf1\0\xff\x1b", b"1", "", r"got \ufeff1\x00\xff\x1b"),
        (b"9" * 5000 + b"1", b"9" * 5000 + b"2", "", "…99999999992, got …99999999991"),
        (b" \n", b"1 2", "", "no output: expected 2 tokens"),
        (b"1", b"1\n2 3", "", "1 token where 3 are expected; 2 (line 2, token 1 of the answer)"),
        (b"1\ndebug", b"1", "", "too much output: 2 tokens where 1 is expected; debug (line 2)"),
        (b"1\n2  3", b"1\n2 3", "space_change_sensitive", "line 2: the whitespace"),
        (b"1", b"1\n", "space_change_sensitive", r"expected '\n', got none"),
        (b" 1", b"1 ", "space_change_sensitive", "expected none, got ' '"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_rejected(output, answer, args, words):
    message = compare(output, answer, args.split())
    assert words in message
    assert message.isprintable()
    assert len(message) < 200


@pytest.mark.parametrize(
    "args",
    ["fuzzy", "float_tolerance", "float_tolerance nan", "float_tolerance -1", f"{CLOSE} {CLOSE}"],
)
def test_bad_arguments(args):
    with pytest.raises(ValueError, match=r"argument|tolerance"):
        parse_comparison(tuple(args.split()))


@pytest.mark.parametrize("wrong", [b"150000.5", b"nan", b"1_50000", b"1e999", b"1-2"])
def test_one_wrong_token_in_a_large_output(wrong):
    answer = b"".join(b"%d.000\n" % i for i in range(100_000, 160_000))
    output = answer.replace(b".000\n", b".01\r\n")
    assert compare(output, answer, CLOSE.split()) is None
    message = compare(output.replace(b"150000.01", wrong), answer, CLOSE.split())
    assert message.startswith(f"line 50001: expected 150000.000, got {wrong.decode()}")


def literal(output, answer, args):
    """The format's definition, word for word."""

    def value(token):
        grammar = re.fullmatch(rb"[+-]?(\d*\.\d+|\d+\.|\d+)([Ee][+-]?\d+)?", token)
        return float(token) if grammar and math.isfinite(float(token)) else None

    def same(got, due):
        if "float_tolerance" in args and (a := value(due)) is not None:
            s = value(got)
            return s is not None and (abs(s - a) <= 0.1 or abs(s - a) <= 0.1 * abs(a))
        return got == due if "case_sensitive" in args else got.lower() == due.lower()

    if "space_change_sensitive" in args and re.split(rb"\S+", output) != re.split(rb"\S+", answer):
        return False
    got, due = output.split(), answer.split()
    return len(got) == len(due) and all(map(same, got, due))


ALIKE = ["1 1. +1.05 1.2 1e0 1_0 10", "0 -.0 1e-999 . e", "a A nan NAN", "1e999 1E999 inf 1e308"]
PIECES = st.sampled_from([*(words.split() for words in ALIKE), [" ", "\n", " \t", ""]])
PAIRS = PIECES.flatmap(lambda alike: st.tuples(st.sampled_from(alike), st.sampled_from(alike)))
ARGS = st.sets(st.sampled_from(["case_sensitive", "space_change_sensitive", "float_tolerance 0.1"]))


@settings(max_examples=400)
@given(st.lists(PAIRS, max_size=5), ARGS, st.integers(0, 9), st.sampled_from([0, 1000]))
def test_chunks_and_bulk_agree_with_the_definition(pairs, args, chunk, bulk):
    output, answer = (" ".join(pair[side] for pair in pairs).encode() for side in (0, 1))
    args = " ".join(sorted(args)).split()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "CHUNK_BYTES", chunk)
        patch.setattr(module, "BULK_BYTES", bulk)
        message = compare(output, answer, args)
    assert (message is None) == literal(output, answer, args)
    assert message == compare(output, answer, args)


@pytest.mark.parametrize(
    ("output", "answer", "rounded"),
    [
        (b"17.66", b"17.660191218", True),
        (b"-0.275", b"-0.274528000", True),
        (b"17.67", b"17.660191218", False),
        (b"0.000000", b"0.000000400", False),
        (b"0.5", b"0.512", False),
        (b"100", b"100.15", False),
        (b"1.50e1", b"15.01", False),
    ],
)
def test_too_few_digits_are_named(output, answer, rounded):
    message = compare(output, answer, ["float_tolerance", "1e-9"])
    assert message.endswith("print more digits") == rounded
