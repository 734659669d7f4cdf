"""Rules for an answer in the right form whose values are wrong in a way that can be named."""

import re
from decimal import Decimal

from checker.judge.compare import compare
from checker.judge.hints.code import Code, Line
from checker.judge.hints.evidence import Cause, Failure
from checker.judge.result import Verdict
from checker.package.comparison import number
from sokol_i18n import N_

MOST_LINES = 200  # that are compared one by one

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
CARET = N_(
    "^ is the bitwise exclusive or, not a power. Write x * x for a square; a power is x ** y in "
    "Python, math.Pow(x, y) in Go and pow(x, y) in C."
)


def rounded(failure: Failure) -> Cause | None:
    got, due = failure.output.split(), failure.answer.split()
    if not failure.has_output or failure.problem.output_validator or len(got) != len(due):
        return None
    wrong = [pair for pair in zip(got[:MOST_LINES], due, strict=False) if _differ(failure, *pair)]
    if not wrong or not all(_is_rounding(*pair) for pair in wrong):
        return None
    # A short number can be near the answer by chance, unless it is on several cases.
    digits = sum(len(Decimal(token).as_tuple().digits) for token, _answer in wrong)
    return Cause(ROUNDED) if digits >= 3 and any("." in token for token, _answer in wrong) else None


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


def caret_for_power(failure: Failure) -> Cause | None:
    return caret_in(failure.code) if failure.own.verdict is Verdict.WA else None


def caret_in(code: Code) -> Cause | None:
    """A ^ that can only be meant as a power: 10^9, a sum of squares, or a square under a root."""
    if not any(b"^" in source for source in code.sources.values()):
        return None
    lines: dict[Line, list[str]] = {}
    for token in code.tokens:
        lines.setdefault(token.line, []).append("" if token.is_string else token.text)
    for token in code.tokens:
        if token.text == "^" and _POWER.search(" ".join(lines.pop(token.line, ()))[:1000]):
            return Cause(CARET, token.line)
    return None


_POWER = re.compile(r"(?<!\S)10 \^ (- )?\d|\^ 2 [-+] [^,;]* \^ 2(?!\S)|[sS]qrt \( [^,;]*\^ 2(?!\S)")


def _differ(failure: Failure, got: str, due: str) -> bool:
    return compare(got.encode(), due.encode(), failure.case.output_validator_args) is not None


def _is_rounding(got: str, due: str) -> bool:
    """Whether `got` is within half a unit of its own last digit from `due`."""
    value, wanted = number(got.encode()), number(due.encode())
    if value is None or wanted is None or len(got) > 40:
        return False
    place = Decimal(got).as_tuple().exponent
    return (
        isinstance(place, int) and -300 < place <= 0 and abs(value - wanted) <= 0.5001 * 10.0**place
    )


def _in_order(line: str) -> str:
    return " ".join(sorted(line.split(), key=lambda each: (number(each.encode()) or 0, each)))
