"""Finds the numbers, words and truth values that a source names, as in `const T0 = 20.0`.

A bare number, as in `T *= 0.99`, is named here after what it does.
"""

import ast
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal

from tree_sitter import Node

from checker.submission.syntax import parse, text_of, walk
from sandbox.languages import Language
from sandbox.parsing import ONE_PARSE_AT_A_TIME

Number = int | float
Value = Number | bool | str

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
_DEFAULTS = re.compile(r"\w*default_parameter|(field|optional_parameter)_declaration")
_CALLS = ("call", "call_expression", "new_expression")
_FUNCTIONS = ("function_definition", "function_declaration", "method_declaration")
_SCOPES = re.compile(r"(function|method|class)_\w+|func_literal|lambda\w*|field_declaration_list")
_LISTS = re.compile(r"(pattern|expression|initializer|argument)_list|tuple(_pattern)?")
_WHOLE_TYPE = re.compile(r"\b(u?int\w*|long(?! double)|short|unsigned|size_t|byte|ll|round)\b")
_REAL_TYPE = re.compile(r"\b(float\d*|double)\b")
_CAST = re.compile(rb"(int\d*|float\d*|round|\((?:int|long|long long|double)\))\s*(?=[(\d])")
_SUFFIX = re.compile(r"(?<=[\d.])([uUlL]+|[fF])\b")
_WORD = re.compile(rb"""(["'])([^"'\\\n]*)\1""")
_TEMPERATURE = re.compile(
    r"\btemp|темп|^(\w+ )?t ?(\d|min|max|start|end|init\w*|final|[fi])?$|\b(hot|cold|warm)\b"
)
_COMPARISONS = ("<", "<=", ">", ">=")
_LOOP_HEADS = ("while_statement", "for_statement", "for_clause", "condition_clause")
_JOINS = ("boolean_operator", "binary_expression", "parenthesized_expression")
_CLOCK = re.compile(r"\btime\b|[eE]lapsed|perf_counter|monotonic|Since|clock")
_TRUTH = {"True": True, "true": True, "False": False, "false": False}
# A value inside something that must stay around it. Go's durations are whole.
_UNIT = rb"time\.(?:\w*[sS]econd|Minute)"
_WRAPPED = (
    (rb"(?:time\.Duration\()?([^()]+?)\)?\s*\*\s*%b" % _UNIT, "int"),
    (rb"%b\s*\*\s*([^()]+)" % _UNIT, "int"),
    (rb"(?:\w+::)*\w*seconds[({]([^()]+)[)}]", "int"),
    (rb"([\d.']+)(?:[mun]?s|min)", ""),
    (rb"(?:\w+\.)?(?:timedelta\(\s*\w+|[fF]ield\(\s*default)\s*=\s*([^(),]+)(?:,.*)?\)", ""),
)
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
    WRAPPED = 3  # in a duration, or as the default of a field or a command-line option
    BY_POSITION = 4  # as an argument that only the function's definition names
    BARE = 5  # the source gives it no name, so only NAME@LINE means it


@dataclass(frozen=True)
class NamedValue:
    name: str
    value: Value | None  # None if the name is given something else than a constant
    file: str
    line: int
    start: int  # in bytes; a word's quotes are outside
    end: int
    place: Scope
    role: Literal["default", "argument", ""] = ""
    declared: type[Number] | None = None  # where the source states a type
    suffix: str = ""  # as in C's 1.5f or 10LL
    is_name: bool = False  # the word is another name of the program, as in MOVE = two_opt

    @property
    def is_number(self) -> bool:
        return type(self.value) in (int, float)


@dataclass(frozen=True)
class _Naming:
    """A name and the node that it is given."""

    name: str
    value: Node
    place: Scope
    role: Literal["default", "argument", ""] = ""
    stated_type: str = ""


Signatures = Mapping[str, list[tuple[str, str]]]  # each function's arguments, with their types


def named_values(sources: Mapping[str, tuple[bytes, Language]]) -> Iterator[NamedValue]:
    """Of a program's files, by their names."""
    trees = {file: parse(language, source) for file, (source, language) in sources.items()}
    signatures = dict(each for tree in trees.values() for each in _signatures(tree))
    for file, tree in trees.items():
        pending = [(tree, Scope.TOP_LEVEL, False)]
        while pending:
            node, place, in_class = pending.pop()
            namings = [*_bare(node)]
            if node.type in _NAMING:
                namings += _named(node, place, in_class)
            elif node.type in _CALLS:
                namings += _passed(node, signatures)
            values = (_read(naming, file, *sources[file]) for naming in namings)
            yield from (each for each in values if each.is_number or each.place is not Scope.BARE)
            if _SCOPES.fullmatch(node.type):
                place, in_class = Scope.INNER, node.type == "class_definition"
            pending += [(child, place, in_class) for child in reversed(node.named_children)]


def _named(node: Node, place: Scope, in_class: bool) -> Iterator[_Naming]:
    sign = node.child_by_field_name("operator")
    names, values = (_items(node, field) for field in _NAMING[node.type])
    if (sign and sign.type != "=") or len(names) != len(values):
        return
    for name, value in zip(names, values, strict=True):
        # The last word stands for self.T0, cfg->T0 and the key "T0" too.
        if word := re.fullmatch(r"""(?:.*(?:\.|->))?['"]?(\w+)['"]?""", text_of(name)):
            naming = _Naming(word[1], value, place, stated_type=_stated_type(node))
            if node.type in _ARGUMENTS:
                yield replace(naming, place=Scope.INNER, role="argument")
            elif node.type in _REASSIGNING:
                yield replace(naming, place=Scope.REASSIGNMENT)
            else:
                is_default = in_class or _DEFAULTS.fullmatch(node.type)
                yield replace(naming, role="default" if is_default else "")


def _passed(call: Node, signatures: Signatures) -> Iterator[_Naming]:
    """The default of a command-line option, or the arguments of the program's own function."""
    function = text_of(call.child_by_field_name("function") or call.child_by_field_name("type"))
    last, given = re.split(r"\.|::|->", function)[-1], _items(call, "arguments")
    by_keyword = {
        text_of(each.child_by_field_name("name")): each.child_by_field_name("value")
        for each in given
        if each.type == "keyword_argument"
    }
    words = [text_of(each)[1:-1] for each in given if _WORD.fullmatch(each.text or b"")]
    if last in ("add_argument", "option") and words and (default := by_keyword.get("default")):
        name = text_of(by_keyword.get("dest")).strip("\"'") or max(words[:2], key=len)
        stated = text_of(by_keyword.get("type"))
        yield _Naming(name.lstrip("-").replace("-", "_"), default, Scope.WRAPPED, "default", stated)
    elif function.startswith("flag.") and words and len(given) >= 3:
        stated = last.lower().removesuffix("var")
        yield _Naming(words[0].replace("-", "_"), given[-2], Scope.WRAPPED, "default", stated)
    else:
        for (name, stated), value in zip(signatures.get(last, ()), given, strict=False):
            if value.type != "identifier":
                yield _Naming(name, value, Scope.BY_POSITION, "argument", stated)


def _bare(node: Node) -> Iterator[_Naming]:
    """The length of a loop, a cooling factor, or what a chance or a clock is compared with."""
    if node.type in ("for_statement", "for_in_clause"):
        counted = node.child_by_field_name("right")
        if counted and text_of(counted.child_by_field_name("function")) in ("range", "trange"):
            ends = _items(counted, "arguments")[:2]
            if ends and not _is_index(node.child_by_field_name("left"), node):
                name = "steps" if node.type == "for_statement" else "size"
                yield _Naming(name, ends[-1], Scope.BARE, stated_type="int")
    if node.child_count != 3:
        return
    left, sign, right = node.children
    for side, other in ((right, left), (left, right)):
        side = side.named_children[0] if side.type == "expression_list" else side
        if sign.type in ("*", "*=", "**") and 0.8 <= (constant(text_of(side)) or 0) < 1:
            if not _CLOCK.search(text_of(other).lower().replace("_", " ")):
                yield _Naming("cooling", side, Scope.BARE)
        elif sign.type in _COMPARISONS and (role := _compared(other, node)):
            yield _Naming(role, side, Scope.BARE)


def _compared(other: Node, comparison: Node) -> str | None:
    """The name for a number that is compared with `other`."""
    text, around = text_of(other), comparison.parent
    if _CLOCK.search(text):
        return "time"
    if other.type in _CALLS and "rand" in text.lower():
        return "chance"
    while around and around.type in _JOINS:
        around = around.parent
    if around and around.type in _LOOP_HEADS and other.type in ("identifier", "attribute"):
        if is_temperature(text.rpartition(".")[2]):
            return "T_end"
        return None if _is_index(other, around) else "steps"
    return None


def _is_index(counter: Node | None, head: Node) -> bool:
    """A loop over the places of a list has the problem's length, and is no setting."""
    loop = head if head.type.endswith("statement") else head.parent
    return bool(re.search(rf"[\w\]]\[{re.escape(text_of(counter))}\]", text_of(loop)))


def name_words(name: str) -> str:
    """In lower case, as in "max iter" for maxIter."""
    spaced = re.sub(r"(?<=[a-zа-я])(?=[A-ZА-Я])|_+", " ", name.partition("@")[0])
    return spaced.lower().strip()


def is_temperature(name: str) -> bool:
    return bool(_TEMPERATURE.search(name_words(name)))


def _signatures(tree: Node) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    for function in (node for node in walk(tree) if node.type in _FUNCTIONS):
        head = function.child_by_field_name("declarator") or function
        name = text_of(head.child_by_field_name("name") or head.child_by_field_name("declarator"))
        if name == "__init__" and function.parent and function.parent.parent:
            name = text_of(function.parent.parent.child_by_field_name("name"))
        listed, arguments = head.child_by_field_name("parameters"), []
        for each in listed.named_children if listed else ():
            names = _items(each, "name") or _items(each, "declarator") or each.named_children[:1]
            stated = text_of(each.child_by_field_name("type"))
            arguments += [(text_of(own).lstrip("&* "), stated) for own in names or [each]]
        yield name, [each for each in arguments if each[0].isidentifier() and each[0] != "self"]


def _read(naming: _Naming, file: str, source: bytes, language: Language) -> NamedValue:
    start, end, cast = _span(naming.value, source)
    place = naming.place
    for pattern, stated in _WRAPPED:
        if end - start < 200 and (inside := re.compile(pattern).fullmatch(source, start, end)):
            (start, end), cast, place = inside.span(1), stated, max(place, Scope.WRAPPED)
            break
    written = source[start:end].decode(errors="replace")
    value: Value | None = _TRUTH.get(written, constant(written, language.divides_whole))
    is_name = value is None and written.isidentifier() and written not in ("None", "nil")
    if word := _WORD.fullmatch(source, start, end):
        (start, end), value = word.span(2), word[2].decode(errors="replace")
    suffix = None if "x" in written else _SUFFIX.search(written)
    return NamedValue(
        naming.name,
        written if is_name else value,
        file,
        line=naming.value.start_point[0] + 1,
        start=start,
        end=end,
        place=place,
        role=naming.role,
        declared=_number_type(cast or naming.stated_type),
        suffix=suffix[1] if suffix else "",
        is_name=is_name,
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
        with ONE_PARSE_AT_A_TIME:
            tree = ast.parse(text.strip(), mode="eval")
        value = _evaluate(tree.body, divides_whole)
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
