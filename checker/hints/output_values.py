"""Rules for an answer in the right form whose values are wrong in a way that can be named."""

import math
import re
from decimal import Decimal
from itertools import islice

from checker.hints.evidence import Cause, Failure
from checker.judge.compare import same_token
from checker.judge.result import Verdict
from checker.package.comparison import number, parse_comparison
from sokol_i18n import N_

MOST_TOKENS, MOST_CASES = 200, 3  # that are compared one by one
ENOUGH_DIGITS = 4

ROUNDED = N_(
    "The numbers are right but rounded, and the statement allows a smaller error. "
    "Print more digits."
)
NOT_A_NUMBER = N_(
    "The program prints NaN or infinity. They come from dividing by 0, from the root or the "
    "logarithm of a negative number, or from an overflow."
)
FACTOR = N_(
    "Every wrong number is the same multiple of the right one. "
    "Look for a factor that is missing or extra, such as 2, a minus, or 100 for percent."
)
OFF_BY_ONE = N_(
    "Every wrong number is off by exactly one. Check where the counting starts and ends."
)


def rounded(failure: Failure) -> Cause | None:
    wrong = _wrong_numbers(failure)
    if not wrong or not all(_is_rounding(*pair) for pair in wrong):
        return None
    # A short number can be near the answer by chance, but not several of them.
    digits = sum(len(Decimal(got).as_tuple().digits) for got, _due in wrong)
    return Cause(ROUNDED) if digits >= ENOUGH_DIGITS else None


def constant_error(failure: Failure) -> Cause | None:
    wrong = {(float(got), float(due)) for got, due in _wrong_numbers(failure)}
    if len({due for _got, due in wrong}) < 3:
        return None
    if {got - due for got, due in wrong} in ({1}, {-1}):
        return Cause(OFF_BY_ONE)
    ratios = [got / due if due else 0.0 for got, due in wrong]
    same = ratios[0] and all(math.isclose(each, ratios[0], rel_tol=1e-4) for each in ratios)
    return Cause(FACTOR) if same and abs(ratios[0] - 1) > 0.01 else None


def not_a_number(failure: Failure) -> Cause | None:
    pattern = re.compile(r"(?<!\S)[-+]?(nan|inf)(?!\S)", re.I)
    found = pattern.search(failure.output) and not pattern.search(failure.answer)
    return Cause(NOT_A_NUMBER) if found else None


def _wrong_numbers(failure: Failure) -> list[tuple[str, str]]:
    """The wrong tokens of a few cases beside the right ones; none unless all are numbers."""
    if not failure.has_output or failure.problem.output_validator:
        return []
    cases = {case.name: case for case in failure.problem.cases}
    others = (c for c in failure.result.cases if c.verdict is Verdict.WA and c is not failure.own)
    wrong: list[tuple[bytes, bytes]] = []
    for own in (failure.own, *islice(others, MOST_CASES)):
        got = own.transcript.output.split(maxsplit=MOST_TOKENS) if own.transcript else None
        due = cases[own.name].read_answer().split(maxsplit=MOST_TOKENS)
        rules = parse_comparison(cases[own.name].output_validator_args)
        if got is not None and len(got) != len(due):
            return []
        pairs = zip((got or [])[:MOST_TOKENS], due, strict=False)
        wrong += [(a, b) for a, b in pairs if a != b and not same_token(a, b, rules)]
    if any(len(token) > 40 or number(token) is None for pair in wrong for token in pair):
        return []
    return [(got.decode(), due.decode()) for got, due in wrong]


def _is_rounding(got: str, due: str) -> bool:
    """Whether `got` is `due` rounded, or cut short, at its own last digit."""
    value, wanted = Decimal(got), Decimal(due)
    unit = Decimal(1).scaleb(int(value.as_tuple().exponent))
    cut_short = abs(value) < abs(wanted) < abs(value) + unit and value * wanted > 0
    return value != wanted and unit <= 1 and (abs(value - wanted) <= unit / 2 or cut_short)
