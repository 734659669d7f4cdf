"""Finds the numbers that a program's source gives names to, such as `const T0 = 20.0`."""

import ast
import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum

from tree_sitter import Node

from checker.submission.syntax import parse, text_of
from sandbox.languages import Language

Number = int | float

# The kinds of syntax node that give names to values, with the fields that hold the two.
_NAMING = {
    # Python
    "assignment": ("left", "right"),
    "default_parameter": ("name", "value"),
    "typed_default_parameter": ("name", "value"),
    "keyword_argument": ("name", "value"),
    "pair": ("key", "value"),
    # Go
    "const_spec": ("name", "value"),
    "var_spec": ("name", "value"),
    "short_var_declaration": ("left", "right"),
    "keyed_element": ("key", "value"),
    "assignment_statement": ("left", "right"),
    # C and C++
    "init_declarator": ("declarator", "value"),
    "preproc_def": ("name", "value"),
    "enumerator": ("name", "value"),
    "field_declaration": ("declarator", "default_value"),
    "optional_parameter_declaration": ("declarator", "default_value"),
    "initializer_pair": ("designator", "value"),
    "assignment_expression": ("left", "right"),
}
_REASSIGNING = ("assignment_statement", "assignment_expression")
_ARGUMENTS = ("keyword_argument", "pair", "keyed_element", "initializer_pair")
_SCOPES = re.compile(r"(function|method|class)_\w+|func_literal|lambda\w*|field_declaration_list")
_LISTS = re.compile(r"(pattern|expression|initializer|argument)_list|tuple(_pattern)?")
_WHOLE_TYPE = re.compile(r"\b(u?int\w*|long(?! double)|short|unsigned|size_t|byte|ll|round)\b")
_REAL_TYPE = re.compile(r"\b(float\d*|double)\b")
_CAST = re.compile(rb"(int\d*|float\d*|round|\((?:int|long|long long|double)\))\s*(?=[(\d])")
_SUFFIX = re.compile(r"(?<=[\d.])([uUlL]+|[fF])\b")
_OPERATORS: dict[type, Callable[..., Number]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: lambda a, b: a**b if abs(b) <= 64 and abs(a) < 1e20 else float(a) ** b,
    ast.LShift: lambda a, b: a << min(b, 64),
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


class Scope(IntEnum):
    """Where a name gets its value. Of several places, the first kind here is the one meant."""

    TOP_LEVEL = 0
    INNER = 1  # in a function or a class, or as an argument
    REASSIGNMENT = 2


@dataclass(frozen=True)
class NamedNumber:
    name: str
    value: Number | None  # None if the name is given something else than a constant number
    file: str
    line: int
    start: int  # in bytes
    end: int
    place: Scope
    declared: type[Number] | None = None  # where the source states a type
    suffix: str = ""  # as in C's 1.5f or 10LL


def named_numbers(file: str, source: bytes, language: Language) -> Iterator[NamedNumber]:
    pending = [(parse(language, source), Scope.TOP_LEVEL)]
    while pending:
        node, place = pending.pop()
        if node.type in _NAMING:
            yield from _named_in(node, place, file, source, language)
        inner = Scope.INNER if _SCOPES.fullmatch(node.type) else place
        pending += [(child, inner) for child in reversed(node.named_children)]


def _named_in(
    node: Node, place: Scope, file: str, source: bytes, language: Language
) -> Iterator[NamedNumber]:
    sign = node.child_by_field_name("operator")
    if sign and sign.type != "=":
        return
    if node.type in _ARGUMENTS + _REASSIGNING:
        place = Scope.INNER if node.type in _ARGUMENTS else Scope.REASSIGNMENT
    names, values = (_items(node, field) for field in _NAMING[node.type])
    if len(names) != len(values):
        return
    for name, value in zip(names, values, strict=True):
        # The last word stands for self.T0, cfg->T0 and the key "T0" too.
        word = re.fullmatch(r"""(?:.*(?:\.|->))?['"]?(\w+)['"]?""", text_of(name))
        if word:
            start, end, cast = _span(value, source)
            written = source[start:end].decode(errors="replace")
            suffix = None if "x" in written else _SUFFIX.search(written)
            yield NamedNumber(
                name=word[1],
                value=constant(written, language.divides_whole),
                file=file,
                line=value.start_point[0] + 1,
                start=start,
                end=end,
                place=place,
                declared=_number_type(cast or _stated_type(node)),
                suffix=suffix[1] if suffix else "",
            )


def _span(value: Node, source: bytes) -> tuple[int, int, str]:
    """Where the number itself starts and ends, and the cast around it, as in `int(1e6)`."""
    start, end = value.start_byte, value.end_byte
    if value.type == "preproc_arg":  # it takes in a comment that follows
        end = start + len(source[start:end].partition(b"//")[0].rstrip())
    if not (cast := _CAST.match(source, start, end)):
        return start, end, ""
    if source[cast.end()] == ord("(") and source[end - 1] == ord(")"):
        return cast.end() + 1, end - 1, cast[1].decode()
    return cast.end(), end, cast[1].decode()


def _number_type(stated: str) -> type[Number] | None:
    if _WHOLE_TYPE.search(stated):
        return int
    return float if _REAL_TYPE.search(stated) else None


def _items(node: Node, field: str) -> list[Node]:
    found = [child for child in node.children_by_field_name(field) if child.is_named]
    if len(found) == 1 and _LISTS.fullmatch(found[0].type):
        found = found[0].named_children
    return [child for child in found if child.type != "comment"]


def _stated_type(node: Node) -> str:
    if node.type == "enumerator":
        return "int"
    holder = node.parent if node.type == "init_declarator" and node.parent else node
    return text_of(holder.child_by_field_name("type"))


def constant(written: str, divides_whole: bool = False) -> Number | None:
    """The value of a number, or of arithmetic on numbers such as `6 * 10**4`, in any language."""
    if len(written) > 100:
        return None
    text = re.sub(r"(?<=\d)'(?=\d)", "", written if "x" in written else _SUFFIX.sub("", written))
    try:
        value = _evaluate(ast.parse(text.strip(), mode="eval").body, divides_whole)
    except (SyntaxError, ValueError, TypeError, ArithmeticError):
        return None
    return value if isinstance(value, int | float) and abs(value) < 1e308 else None


def _evaluate(node: ast.expr, divides_whole: bool) -> Number:
    match node:
        case ast.Constant(int(value) | float(value)) if not isinstance(value, bool):
            return value
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_evaluate(operand, divides_whole))
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            a, b = _evaluate(left, divides_whole), _evaluate(right, divides_whole)
            value = _OPERATORS[type(op)](a, b)
            return int(value) if divides_whole and type(a) is type(b) is int else value
    raise ValueError(node)
