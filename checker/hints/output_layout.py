"""Rules for right values that are out of order, incomplete, or written in another way."""

import re
from collections.abc import Iterator

from checker.hints.evidence import Cause, Failure
from checker.judge.compare import compare
from checker.package.comparison import number
from sokol_i18n import N_

MOST_LINES = 200  # that are compared one by one
LONGEST_RESPELT = 1 << 20
_ENGLISH = {"true": "YES", "да": "YES", "false": "NO", "нет": "NO"}

ORDER = N_(
    "The right values are printed in the wrong order. Follow the statement's Output section."
)
STOPS_EARLY = N_(
    "The output is right as far as it goes, but its end is missing. "
    "Check what the statement asks for last, and where the loop stops."
)
ONLY_LAST_LINE = N_(
    "Only the last line of the answer is printed. Check that the printing is inside the loop."
)
FIRST_LINE = N_(
    "The first line of the answer is missing, such as a YES or a count before the values. "
    "The rest is right."
)
FROM_ZERO = N_("The numbers are printed counting from 0, and the statement counts from 1.")
FROM_ONE = N_("The numbers are printed counting from 1, and the statement counts from 0.")
NO_SPACES = N_("The values are printed with nothing between them. Separate them by spaces.")
OTHER_WORD = N_("Another word is printed in place of the statement's own, such as YES or NO.")
WHOLE_AS_FLOAT = N_("Whole numbers are printed with .0 at the end. Convert them with int().")
NUMBERED_LINES = N_("Each line starts with its own number. Print only the values.")
ONE_TOO_MANY = N_(
    "There are more values than the statement asks for: without the first or the last one, the "
    "output is accepted. Do not print a cost, a count or the starting point again."
)
NO_LINE_BREAKS = N_(
    "The lines run together, so the last value of each is joined to the first of the next. "
    "End each with a line break."
)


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
    if len(got) == 1 and len(due) > 2 and len(got[0]) > 4 and not _differ(failure, got[0], due[-1]):
        return Cause(ONLY_LAST_LINE)
    if len(got) < len(due) and not _differ(failure, failure.output, "\n".join(due[: len(got)])):
        return Cause(STOPS_EARLY) if len(failure.output.split()) > 2 else None
    pairs = list(zip(got[:MOST_LINES], due, strict=False))
    shuffled = all(not _differ(failure, _in_order(a), _in_order(b)) for a, b in pairs)
    if shuffled and len(got) == len(due) > 1 and any(_differ(failure, *pair) for pair in pairs):
        return Cause(ORDER)
    return None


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


def misspelt(failure: Failure) -> Cause | None:
    """An answer that is accepted once its values are written in another way."""
    if not failure.has_output or len(failure.output) > LONGEST_RESPELT:
        return None
    respellings = _respellings(failure)
    return next(
        (Cause(text) for tokens, text in respellings if failure.accepts(" ".join(tokens))), None
    )


def _respellings(failure: Failure) -> Iterator[tuple[list[str], str]]:
    tokens, rows = failure.output.split(), [row.split() for row in failure.output.splitlines()]
    if len(tokens) == 1 and len(tokens[0]) == len(failure.answer.split()) > 2:
        yield list(tokens[0]), NO_SPACES
    if any(token.endswith(".0") for token in tokens):
        yield [token.removesuffix(".0") for token in tokens], WHOLE_AS_FLOAT
    counted = "".join(row[0].rstrip(".:)") for row in rows[:3] if len(row) > 1)
    if counted in ("01", "12", "012", "123"):
        yield [token for row in rows for token in row[1:]], NUMBERED_LINES
    if words := [_ENGLISH[token.lower()] for token in tokens[:1] if token.lower() in _ENGLISH]:
        yield words + tokens[1:], OTHER_WORD
    # Where the answer is unique it may be a count, and a count that is off is another mistake.
    whole = all(re.fullmatch(r"[0-9]{1,9}", token) for token in tokens)
    if whole and len(set(tokens)) > 2 and failure.problem.output_validator:
        yield [str(int(token) + 1) for token in tokens], FROM_ZERO
        yield [str(int(token) - 1) for token in tokens], FROM_ONE


def _differ(failure: Failure, got: str, due: str) -> bool:
    return compare(got.encode(), due.encode(), failure.case.output_validator_args) is not None


def _in_order(line: str) -> str:
    return " ".join(sorted(line.split(), key=lambda each: (number(each.encode()) or 0, each)))
