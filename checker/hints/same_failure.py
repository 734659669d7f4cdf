"""Decides whether two programs fail in the same way, from their results on the same cases.

A wrong hint is worse than none, so every doubt counts against a match.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from checker.judge.compare import TOKEN, compare
from checker.judge.result import CaseResult, Verdict
from checker.package.comparison import number, parse_comparison
from checker.package.model import Case

FINISHED = (Verdict.AC, Verdict.WA)
# How much two programs must have in common, in digits or words that the answers lack.
ENOUGH_FROM_SEVERAL_CASES, ENOUGH_FROM_ONE_CASE = 3, 6
TOKENS_WEIGHED = 2000
# A signal or an exit status alone says too little, so only named exceptions count.
_EXCEPTION = re.compile(
    r"^([\w.]+(?:Error|Exception)|StopIteration)\b|^(?:panic|fatal error): ([a-z :]+)"
    r"|^terminate called after throwing an instance of '(.+)'",
    re.M,
)


@dataclass(frozen=True)
class Pair:
    case: Case
    own: CaseResult  # the submission's
    kept: CaseResult


def exception(result: CaseResult) -> str | None:
    found = _EXCEPTION.findall(result.message) if result.verdict is Verdict.RTE else []
    return "".join(found[-1]) if found else None


def outputs_differ(pair: Pair) -> bool:
    """A case on which the submission did not finish shows no difference."""
    own, kept = pair.own, pair.kept
    if own.verdict not in FINISHED:
        return False
    return not (own.verdict is kept.verdict is Verdict.AC or _same_output(pair))


def complaints_differ(pair: Pair) -> bool:
    """For an interactive problem, where each program has its own strategy and so its own output."""
    own, kept = pair.own, pair.kept
    rejected = own.verdict is Verdict.WA
    return own.verdict in FINISHED and (
        own.verdict is not kept.verdict or (rejected and own.message != kept.message)
    )


def crashes_differ(pair: Pair) -> bool:
    if Verdict.RTE not in (pair.own.verdict, pair.kept.verdict):
        return False
    return exception(pair.own) is None or exception(pair.own) != exception(pair.kept)


def outputs_agree(pairs: Sequence[Pair]) -> bool:
    """Whether wrong outputs that agree are too particular to agree by chance."""
    wrong = [pair for pair in pairs if pair.own.verdict is Verdict.WA]
    weights: dict[frozenset[bytes], int] = {}
    for pair in wrong:
        if tokens := _tokens(pair.own.transcript.output if pair.own.transcript else b""):
            due = _tokens(pair.case.read_answer())
            novel = {got for got, token in zip(tokens, due, strict=False) if _far(got, token)}
            # By the set of tokens, so that a constant repeated n times counts as one output.
            weights[frozenset(tokens)] = max(1, sum(map(significant_digits, novel)))
    if len(wrong) == 1 and len(pairs) > 1:
        return sum(weights.values()) >= ENOUGH_FROM_ONE_CASE
    return len(weights) > 1 and sum(weights.values()) >= ENOUGH_FROM_SEVERAL_CASES


def complaints_agree(pairs: Sequence[Pair]) -> bool:
    """Many mistakes get one complaint, so it takes several complaints and some passed cases."""
    complaints = {pair.own.message for pair in pairs if pair.own.verdict is Verdict.WA}
    return len(complaints) > 1 and sum(pair.own.verdict is Verdict.AC for pair in pairs) >= 2


def crashes_agree(pairs: Sequence[Pair]) -> bool:
    """Any slip can crash on every case, so there must be cases that both programs finish."""
    crashed = any(exception(pair.own) for pair in pairs)
    finished = sum(p.own.verdict in FINISHED and p.kept.verdict in FINISHED for p in pairs)
    return crashed and finished >= 2


def _same_output(pair: Pair) -> bool:
    own, kept = pair.own, pair.kept
    if kept.verdict not in FINISHED:
        return False
    if not (own.transcript and kept.transcript):
        return own.output_sha256 == kept.output_sha256
    args = pair.case.output_validator_args
    try:
        parse_comparison(args)
    except ValueError:  # they are for the package's own validator
        args = ()
    return compare(own.transcript.output, kept.transcript.output, args) is None


def _tokens(text: bytes) -> list[bytes]:
    return [match[0].lower() for match in islice(TOKEN.finditer(text), TOKENS_WEIGHED)]


def _far(got: bytes, due: bytes) -> bool:
    """Whether it is another value, and not just the right one spelled another way."""
    value, wanted = number(got), number(due)
    if value is None or wanted is None or got.isdigit():
        return got != due
    return abs(value - wanted) > 1e-9 * abs(wanted)


def significant_digits(token: bytes) -> int:
    """A number's significant digits. A word, such as nan or impossible, counts as one."""
    if number(token) is None:
        return 1
    return len(re.sub(rb"e.*|\D", b"", token).strip(b"0"))
