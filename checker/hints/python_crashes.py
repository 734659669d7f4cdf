"""Rules that name the cause of a Python exception."""

import ast
import math
import re
import sys
from collections.abc import Callable

from checker.hints.code import Code, called, calls_in, names_in
from checker.hints.evidence import Cause, Failure
from checker.hints.python_messages import PLAIN_CAUSES
from checker.hints.slips_in_code import CARET
from checker.hints.traceback import Crash, read_crash
from sokol_i18n import N_

LAST_INPUT = N_(
    "An input() at the end waits for a key, but nobody is there to press one. Remove it."
)
PAST_THE_INPUT = N_(
    "The program reads more lines than the input has. Check its loops against the statement's "
    "Input section; after sys.stdin.read() nothing is left for input()."
)
NO_ARGUMENTS = N_(
    "The program asks for command-line arguments, and it is given none. "
    "The case comes on the standard input; give each option a default."
)
CYRILLIC_LETTER = N_(
    "This name has a Cyrillic letter, which may only look like the Latin one that is meant. "
    "Type the name again."
)
NOT_IMPORTED = N_("A module, or a function from one, is used without being imported.")
EXP_OVERFLOW = N_(
    "exp() overflows when its argument is above 709. In annealing, accept a move with Δ ≤ 0 "
    "without calling it, and check the minus sign in exp(-Δ / T). For weights, subtract the "
    "lowest energy first."
)
TEMPERATURE_ZERO = N_(
    "The temperature has reached 0, and the program divides by it. Cool towards a small positive "
    "T1, as in T = T0 * (T1 / T0) ** (step / steps)."
)
RANDINT = N_(
    "random.randint(0, n) can return n itself, which is past the end of the list. "
    "Use random.randrange(n)."
)
NEXT_INDEX = N_(
    "An index such as i + 1 goes past the end at the last item. "
    "Stop one item sooner or, on a ring, take (i + 1) % n."
)
EMPTY_LIST = N_("An empty list has no places to assign to. Use append(), or start from [0] * n.")
COUNTED_FROM_ONE = N_(
    "A number from the input is used as an index, and is past the end. "
    "Lists count from 0, so subtract 1 if the statement counts from 1."
)
VALUE_COUNT = N_(
    "A line of the input has another number of values than there are variables for it. "
    "Check what each line holds in the statement's Input section."
)
PANDAS_DRAWS = N_("pandas cannot draw here. Remove the call of plot(), hist() or boxplot().")

_READING = {"input", "stdin", "readline", "split"}
_TEMPERATURE = re.compile(r"(cur\w*_)?(t|temp\w*|температура)", re.I)


def python_crash(failure: Failure) -> Cause | None:
    crash = read_crash(str(failure.own.message), failure.code) if failure.code.is_python else None
    if not crash:
        wants_arguments = "error: the following arguments are required" in failure.own.message
        return Cause(NO_ARGUMENTS) if wants_arguments else None
    if "/pandas/plotting/" in failure.own.message:
        return Cause(PANDAS_DRAWS, crash.line)
    rule = _RULES.get(crash.exception.partition(":")[0])
    plain = (text for pattern, text in PLAIN_CAUSES if re.search(pattern, crash.exception))
    text = (rule and rule(crash, failure)) or next(plain, None)
    return Cause(text, crash.line) if text else None


def _end_of_input(crash: Crash, failure: Failure) -> str:
    has_answered = len(failure.output.split()) >= len(failure.answer.split())
    match crash.statement:
        case ast.Expr(value=call) | ast.Assign(value=ast.Call(args=[_]) as call):
            if called(call) == "input" and has_answered:
                return LAST_INPUT
    return "" if failure.problem.interactive else PAST_THE_INPUT


def _unknown_name(crash: Crash, failure: Failure) -> str:
    found = re.search(r"name '(\w+)' is not defined", crash.exception)
    name = found[1] if found else ""
    if re.search("[а-яё]", name, re.I) and (len(name) == 1 or re.search("[a-z]", name, re.I)):
        return CYRILLIC_LETTER
    is_module = name in {*sys.stdlib_module_names, "np", "numpy"}
    if is_module and any(name in names_in(node.value) for node in _attributes(crash.statement)):
        return NOT_IMPORTED
    usual = {*vars(math), "random", "randint", "randrange", "shuffle", "deque", "defaultdict"}
    return NOT_IMPORTED if name in usual and calls_in(crash.statement, name) else ""


def _overflow(crash: Crash, failure: Failure) -> str:
    return EXP_OVERFLOW if names_in(crash.marked) & {"exp", "e"} else ""


def _division_by_zero(crash: Crash, failure: Failure) -> str:
    divisors = [
        node.right
        for node in ast.walk(crash.marked)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)
    ]
    if not (failure.problem.scoring and divisors):
        return ""
    by_name = any(map(_TEMPERATURE.fullmatch, names_in(divisors[0])))
    in_exponent = len(divisors) == 1 and calls_in(crash.statement, "exp")
    return TEMPERATURE_ZERO if by_name or in_exponent else ""


def _bad_index(crash: Crash, failure: Failure) -> str:
    code = failure.code
    if "argv" in names_in(crash.marked):
        return NO_ARGUMENTS
    subscripts = [node for node in ast.walk(crash.marked) if isinstance(node, ast.Subscript)]
    if not subscripts:
        return ""
    # Python underlines the subscript that failed, so the outermost one is it.
    indexed, index = subscripts[0].value, subscripts[0].slice
    origins = [index, *(value for name in names_in(index) for value in code.assignments(name))]
    if any(_can_return_length(call) for each in origins for call in calls_in(each, "randint")):
        return RANDINT
    if "assignment" in crash.exception and _is_always_empty(indexed, code):
        return EMPTY_LIST
    match index:
        case ast.BinOp(op=ast.Add(), right=ast.Constant(value=1)) if not _is_split_text(
            indexed, code
        ):
            return NEXT_INDEX
        case ast.Name(id=name) if _comes_from_input(index, code) and not _is_adjusted(name, code):
            return COUNTED_FROM_ONE
    return ""


def _wrong_type(crash: Crash, failure: Failure) -> str:
    return CARET if re.search(r"for \^=?:|'bitwise_xor'", crash.exception) else ""


def _wrong_value(crash: Crash, failure: Failure) -> str:
    reads = names_in(crash.statement) & _READING
    if "values to unpack" in crash.exception and reads:
        return PAST_THE_INPUT if ", got 0)" in crash.exception else VALUE_COUNT
    return ""


def _attributes(tree: ast.AST) -> list[ast.Attribute]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]


def _can_return_length(call: ast.Call) -> bool:
    """Whether it is Python's own randint with a length for its upper end. numpy's stops short."""
    upper = call.args[1] if len(call.args) == 2 else None
    is_length = isinstance(upper, ast.Name | ast.Attribute) or (upper and called(upper) == "len")
    return bool(is_length) and not names_in(call.func) & {"np", "numpy"}


def _is_always_empty(node: ast.AST, code: Code) -> bool:
    values = [ast.unparse(value) for value in code.assignments(ast.unparse(node))]
    filled = any(
        called(each) in ("append", "extend", "insert") and ast.unparse(node) in names_in(each)
        for each, _line in code.nodes()
    )
    return set(values) == {"[]"} and not filled


def _comes_from_input(node: ast.AST, code: Code) -> bool:
    values = list(code.assignments(node.id)) if isinstance(node, ast.Name) else []
    return bool(values) and all(names_in(value) & _READING for value in values)


def _is_split_text(node: ast.AST, code: Code) -> bool:
    """Whether it is a list of the input's words, in which i + 1 is the next field."""
    return any(called(each) == "split" for each in (node, *code.assignments(ast.unparse(node))))


def _is_adjusted(name: str, code: Code) -> bool:
    """Whether anything is subtracted from the variable, as it is read or later."""
    later = (n for n, _line in code.nodes() if isinstance(n, ast.AugAssign))
    changes = [*code.assignments(name), *(n for n in later if name in names_in(n.target))]
    return any(isinstance(node, ast.Sub) for each in changes for node in ast.walk(each))


_RULES: dict[str, Callable[[Crash, Failure], str]] = {
    "EOFError": _end_of_input,
    "NameError": _unknown_name,
    "OverflowError": _overflow,
    "ZeroDivisionError": _division_by_zero,
    "IndexError": _bad_index,
    "TypeError": _wrong_type,
    "ValueError": _wrong_value,
}
