"""Rules for a program that passes its limit of output or time."""

import ast

from checker.judge.hints.code import Code, called, names_in
from checker.judge.hints.evidence import Cause, Failure
from checker.judge.result import Verdict
from checker.judge.trace import without_trace
from sokol_i18n import N_

MANY_LINES = 100_000  # printing them takes a good part of a second

FLOOD = N_(
    "The program prints far more than an answer, as when it logs every step or prints in an "
    "endless loop. Log only every thousandth step, or start such lines with the word trace: "
    "those are thinned out and do not count."
)
SLOW_LOG = N_(
    "The program logs every step, and printing takes much longer than a step does. "
    "Log only every thousandth."
)
BUDGET_TOO_LONG = N_(
    "The program gives itself as much time as the limit, or more. "
    "Stop the search at about four fifths of the limit."
)

_CLOCKS = ("time", "perf_counter", "monotonic", "process_time")


def flood(failure: Failure) -> Cause | None:
    return Cause(FLOOD) if failure.own.verdict is Verdict.OLE else None


def slow_log(failure: Failure) -> Cause | None:
    transcript = failure.own.transcript
    if not transcript or failure.problem.interactive:
        return None
    lines = transcript.output.count(b"\n") + without_trace(transcript.errors).count(b"\n")
    return Cause(SLOW_LOG) if lines > MANY_LINES + 2 * failure.answer.count("\n") else None


def budget_too_long(failure: Failure) -> Cause | None:
    """Finds `time() - start < budget`, where the budget is no less than the time limit."""
    limit = failure.result.time_limit_s
    for node, line in failure.code.nodes() if limit else ():
        match node:
            case ast.Compare(left=ast.BinOp(left=clock, op=ast.Sub()), comparators=[budget]):
                seconds = _constant(budget, failure.code)
                if called(clock) in _CLOCKS and limit and seconds >= limit:
                    return Cause(BUDGET_TOO_LONG, line)
    return None


def _constant(node: ast.AST, code: Code) -> float:
    """The number that it is, or that is the only value of the variable that it is; or else 0."""
    values = list(code.assignments(*names_in(node))) if isinstance(node, ast.Name) else [node]
    match values:
        case [ast.Constant(value=int(value) | float(value))]:
            return value
    return 0
