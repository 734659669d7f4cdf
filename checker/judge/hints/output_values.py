"""Rules for an answer in the right form whose values are wrong in a way that can be named."""

import math
import re
from decimal import Decimal
from itertools import islice

from checker.judge.compare import compare, same_token
from checker.judge.hints.evidence import Cause, Failure
from checker.judge.result import Verdict
from checker.package.comparison import number, parse_comparison
from sokol_i18n import N_

MOST_LINES, MOST_TOKENS, MOST_CASES = 200, 200, 3  # that are compared one by one
ENOUGH_DIGITS = 4

ROUNDED = N_(
    "The numbers are right but rounded, and the statement allows a smaller error. "
    "Print more digits."
)
ORDER = N_(
    "The right values are printed in the wrong order. Follow the statement's Output section."
)
STOPS_EARLY = N_(
    "The output is right as far as it goes, but its end is missing. "
    "Check what the statement asks for last, and where the loop stops."
)
FIRST_LINE = N_(
    "The first line of the answer is missing, such as a YES or a count before the values. "
    "The rest is right."
)
FROM_ZERO = N_("The numbers are printed counting from 0, and the statement counts from 1.")
FROM_ONE = N_("The numbers are printed counting from 1, and the statement counts from 0.")
NO_SPACES = N_("The values are printed with nothing between them. Separate them by spaces.")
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
TRUTH_VALUE = N_("True or False is printed in place of the statement's own word, such as YES.")
ONE_TOO_MANY = N_(
    "There are more values than the statement asks for: without the first or the last one, the "
    "output is accepted. Do not print a cost, a count or the starting point again."
)
NO_LINE_BREAKS = N_(
    "The lines run together, so the last value of each is joined to the first of the next. "
    "End each with a line break."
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


def miscounted(failure: Failure) -> Cause | None:
    got, due = failure.output.split(), failure.answer.split()
    if not failure.has_output:
        return None
    if len(got) == len(due) + 1 > 2 and any(
        map(failure.accepts, map(" ".join, (got[1:], got[:-1])))
    ):
        return Cause(ONE_TOO_MANY)
    breaks = failure.answer.strip().count("\n")
    joined = "\n" not in failure.output.strip() and len(got) == len(due) - breaks > 1
    return Cause(NO_LINE_BREAKS) if breaks > 1 and joined else None


def truth_value(failure: Failure) -> Cause | None:
    got, due = (text.lower().split()[:1] for text in (failure.output, failure.answer))
    return Cause(TRUTH_VALUE) if (*got, *due) in (("true", "yes"), ("false", "no")) else None


def misplaced(failure: Failure) -> Cause | None:
    """Right values that are out of order, or that lack their first or last lines."""
    got, due = failure.output.strip().splitlines(), failure.answer.strip().splitlines()
    if not (failure.has_output and got and due):
        return None
    if len(due) > 1 and failure.accepts(f"{due[0]}\n{failure.output}"):
        missing_only_a_value = len(due[0].split()) == 1 and len(set(due[:2])) == 1
        return None if missing_only_a_value else Cause(FIRST_LINE)
    if failure.problem.output_validator:
        return None
    if len(got) < len(due) and not _differ(failure, failure.output, "\n".join(due[: len(got)])):
        return Cause(STOPS_EARLY) if len(failure.output.split()) > 2 else None
    pairs = list(zip(got[:MOST_LINES], due, strict=False))
    shuffled = all(not _differ(failure, _in_order(a), _in_order(b)) for a, b in pairs)
    if shuffled and len(got) == len(due) > 1 and any(_differ(failure, *pair) for pair in pairs):
        return Cause(ORDER)
    return None


def numbering(failure: Failure) -> Cause | None:
    tokens = failure.output.split()
    if not failure.has_output or not all(re.fullmatch(r"[0-9]{1,9}", each) for each in tokens):
        return None
    if len(tokens) == 1 and len(tokens[0]) > 2 and failure.accepts(" ".join(tokens[0])):
        return Cause(NO_SPACES)
    for shift, text in ((1, FROM_ZERO), (-1, FROM_ONE)):
        moved = " ".join(str(int(each) + shift) for each in tokens)
        # Where the answer is unique it may be a count, and a count that is off is another mistake.
        if len(set(tokens)) > 2 and failure.problem.output_validator and failure.accepts(moved):
            return Cause(text)
    return None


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


def _differ(failure: Failure, got: str, due: str) -> bool:
    return compare(got.encode(), due.encode(), failure.case.output_validator_args) is not None


def _is_rounding(got: str, due: str) -> bool:
    """Whether `got` is `due` rounded, or cut short, at its own last digit."""
    value, wanted = Decimal(got), Decimal(due)
    unit = Decimal(1).scaleb(int(value.as_tuple().exponent))
    cut_short = abs(value) < abs(wanted) < abs(value) + unit and value * wanted > 0
    return value != wanted and unit <= 1 and (abs(value - wanted) <= unit / 2 or cut_short)


def _in_order(line: str) -> str:
    return " ".join(sorted(line.split(), key=lambda each: (number(each.encode()) or 0, each)))
