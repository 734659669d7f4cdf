"""Rules for a program that passes its limit of output or time."""

import ast
import math
import re
from collections.abc import Iterator

from checker.hints.code import Code, Line, called, calls_in
from checker.hints.evidence import Cause, Failure
from checker.judge.result import Verdict
from checker.search.trace import without_trace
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
    limit = failure.result.time_limit_s or math.inf
    code = failure.code
    too_long = (line for seconds, line in _budgets(code) if seconds >= limit)
    return Cause(BUDGET_TOO_LONG, line) if (line := next(too_long, None)) else None


def _budgets(code: Code) -> Iterator[tuple[float, Line]]:
    """The seconds in `time() - start < seconds`, `time() + seconds` or `5 * time.Second`."""
    for node, line in code.nodes():
        match node:
            case (
                ast.Compare(left=ast.BinOp(left=clock, op=ast.Sub()), comparators=[budget])
                | ast.BinOp(left=clock, op=ast.Add(), right=budget)
            ) if called(clock) in _CLOCKS:
                yield _constant(budget, code), line
    if found := code.line_matching(r"\d \* time \. Second\b"):
        for seconds in re.findall(r"\b(\d{1,6}) ?\* ?time\.Second\b", code.text_of(found)):
            yield int(seconds), found


def _constant(node: ast.AST, code: Code, depth: int = 3) -> float:
    """The number that it is, or that is the only value of the variable that it is; or else 0."""
    match node:
        case ast.Constant(value=int(value) | float(value)):
            return value
        case ast.Name(id=name) if depth:
            values = [*code.assignments(name), *_arguments_for(name, code)]
            return _constant(values[0], code, depth - 1) if len(values) == 1 else 0
    return 0


def _arguments_for(parameter: str, code: Code) -> Iterator[ast.expr]:
    """What calls give for a parameter of this name."""
    for function, line in code.nodes():
        if not isinstance(function, ast.FunctionDef):
            continue
        names = [each.arg for each in function.args.args if each.arg != "self"]
        for call in calls_in(code.modules[line.file], function.name) if parameter in names else ():
            given = dict(zip(names[::-1], function.args.defaults[::-1], strict=False))
            given |= zip(names, call.args, strict=False)
            given |= {each.arg or "": each.value for each in call.keywords}
            yield from filter(None, [given.get(parameter)])
