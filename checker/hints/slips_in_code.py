"""Slips that the source shows by itself. They are named when a result is less than perfect."""

import ast
import re
from collections.abc import Iterator

from checker.hints.code import Code, Line
from checker.hints.evidence import Cause
from sokol_i18n import N_

CARET = N_(
    "^ is the bitwise exclusive or, not a power. Write x * x for a square; a power is x ** y in "
    "Python, math.Pow(x, y) in Go and pow(x, y) in C."
)
WHOLE_DIVISION = N_(
    "Two integers are divided, so the fraction is lost. "
    "Make one of them a floating-point number before dividing."
)
TWO_READERS = N_(
    "The input is read both through a bufio reader and past it. The reader takes more than it is "
    "asked for, so the other reads find nothing. Read everything through the one reader."
)
SHARED_ROWS = N_(
    "[[...]] * n repeats the same list n times, so a change to one row changes them all. "
    "Write [[...] for _ in range(n)]."
)
ALIAS = N_(
    "The best state is not kept: the assignment gives the current list a second name, and every "
    "later move changes both. Save a copy, as in best = state[:]."
)

# These match a line's tokens, joined by spaces. A ^ counts as a power in 10^9 and 2^n, and
# where ^2 is part of a formula; elsewhere it may be meant as it is.
_POWER = (
    r"[=(,*+-] (10|2) \^ (- )?\w|\( [^()]+ - [^()]+ \) \^ 2(?!\S)|[*/] \w+ \^ 2(?!\S)|"
    r"\^ 2 [-+] [^,;]* \^ 2(?!\S)|[sS]qrt \( [^,;]*\^ 2(?!\S)"
)
_LOST_FRACTION = r"[=(+-] 1 / [2-9] [*)]|float64 \( \w+ / ([a-zA-Z]\w*|\( \w+ [-+] \w+ \)) \)"
_UNBUFFERED_READ = r"fmt \. (Scan(f|ln)? \(|Fscan(f|ln)? \( os \. Stdin)"


def slips(code: Code) -> Iterator[Cause]:
    if b"^" in b"".join(code.sources.values()) and (line := code.line_matching(_POWER)):
        yield Cause(CARET, line)
    if code.is_python:
        for file, module in code.modules.items():
            yield from (Cause(SHARED_ROWS, Line(file, n)) for n in _shared_rows(module))
            yield from (Cause(ALIAS, Line(file, n)) for n in _aliases_of_the_best(module))
        return
    if line := code.line_matching(_LOST_FRACTION):
        yield Cause(WHOLE_DIVISION, line)
    buffered = code.line_matching(r"bufio \. New(Reader|Scanner)\w* \( os \. Stdin")
    past = buffered and code.line_matching(_UNBUFFERED_READ, after=buffered)
    if past and code.line_matching(r"Fscan(f|ln)? \( (?!os )|\. ReadString|(?<!fmt) \. Scan \("):
        yield Cause(TWO_READERS, past)


def _shared_rows(module: ast.Module) -> Iterator[int]:
    """Finds `rows = [[...]] * n`, where a row is changed and none is ever replaced."""
    changed, replaced = set(), set()
    for node in ast.walk(module):
        match node:
            case (
                ast.Subscript(value=ast.Subscript(value=ast.Name(id=name)), ctx=ast.Store())
                | ast.Attribute(value=ast.Subscript(value=ast.Name(id=name)), attr="append" | "add")
            ):
                changed.add(name)
            case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
                replaced.add(name)
    for node in ast.walk(module):
        match node:
            case ast.Assign(
                targets=[ast.Name(id=name)],
                value=ast.BinOp(left=ast.List(elts=[row]), op=ast.Mult()),
            ) if name in changed - replaced and not isinstance(row, ast.Constant | ast.Name):
                yield node.lineno


def _aliases_of_the_best(module: ast.Module) -> Iterator[int]:
    """Finds `best = state` in a loop that changes the items of `state` and never replaces it."""
    for loop in _outer_loops(module):
        stored = [n for n in ast.walk(loop) if isinstance(getattr(n, "ctx", None), ast.Store)]
        changed = {ast.unparse(n.value) for n in stored if isinstance(n, ast.Subscript)}
        changed -= {n.id for n in stored if isinstance(n, ast.Name)}
        for node in (each for each in ast.walk(loop) if isinstance(each, ast.Assign)):
            targets, values = (getattr(e, "elts", [e]) for e in (node.targets[0], node.value))
            for target, value in zip(targets, values, strict=False):
                names_the_best = re.search("best|лучш", getattr(target, "id", ""), re.I)
                if names_the_best and getattr(value, "id", None) in changed:
                    yield node.lineno


def _outer_loops(module: ast.Module) -> Iterator[ast.AST]:
    pending: list[ast.AST] = [module]
    while pending:
        if isinstance(node := pending.pop(), ast.For | ast.While):
            yield node
        else:
            pending += ast.iter_child_nodes(node)
