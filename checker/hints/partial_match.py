"""Recognises a kept mistake in an output that also has another one, somewhere else.

It counts the wrong values of the kept solution that the submission prints too, in the same places.
"""

from collections.abc import Sequence
from itertools import zip_longest

from checker.hints.same_failure import FINISHED, Pair, outputs_differ, significant_digits
from checker.judge.compare import same_token
from checker.package.comparison import parse_comparison

MOST_TOKENS = 2000  # of each output
SHARED_FOR_EACH_MISSED = 2
ENOUGH_DIGITS = 20  # in the different wrong values that the two share


def mostly_differ(pair: Pair) -> bool:
    if not outputs_differ(pair):
        return False
    if not (pair.own.transcript and pair.kept.transcript):
        return False  # too large to have been kept, so it shows nothing either way
    if pair.kept.verdict not in FINISHED or pair.case.read_answer().strip().count(b"\n") == 0:
        return True
    shared, missed = _wrong_values(pair)
    # On a small case, the one line that is written another way may hold most of the wrong values.
    return len(set(missed)) > 1 and len(shared) < SHARED_FOR_EACH_MISSED * len(missed)


def mostly_agree(pairs: Sequence[Pair]) -> bool:
    found = [_wrong_values(pair) for pair in pairs if pair.own.verdict in FINISHED]
    shared = [token for tokens, _missed in found for token in tokens]
    return (
        sum(bool(tokens) for tokens, _missed in found) > 1
        and len(shared) >= SHARED_FOR_EACH_MISSED * sum(len(missed) for _tokens, missed in found)
        and sum(map(significant_digits, set(shared))) >= ENOUGH_DIGITS
    )


def _wrong_values(pair: Pair) -> tuple[list[bytes], list[int]]:
    """The kept solution's wrong values that the submission shares, and the lines of the others."""
    if not (pair.own.transcript and pair.kept.transcript):
        return [], []
    texts = (pair.case.read_answer(), pair.kept.transcript.output, pair.own.transcript.output)
    args = pair.case.output_validator_args
    shared: list[bytes] = []
    missed: list[int] = []
    seen = 0
    for number, lines in enumerate(zip_longest(*map(bytes.splitlines, texts), fillvalue=b"")):
        for due, kept, own in zip_longest(*map(bytes.split, lines), fillvalue=b""):
            if (seen := seen + 1) > MOST_TOKENS:
                return shared, missed
            if kept and not _same(kept, due, args):
                if _same(own, kept, args):
                    shared.append(kept)
                else:
                    missed.append(number)
    return shared, missed


def _same(got: bytes, due: bytes, args: tuple[str, ...]) -> bool:
    return got == due or same_token(got, due, parse_comparison(args))
