"""A mistake of a search that its source shows: a best state that is only a second name."""

import ast
import re

from checker.judge.hints.code import Code, Line
from checker.judge.hints.evidence import Cause
from sokol_i18n import N_

ALIAS = N_(
    "The best state is not kept: the assignment gives the current list a second name, and every "
    "later move changes both. Save a copy, as in best = state[:]."
)


def best_is_an_alias(code: Code) -> Cause | None:
    """Finds `best = state` in a loop that changes the items of `state` and never replaces it."""
    for file, module in code.modules.items():
        for loop in _outer_loops(module):
            stored = [n for n in ast.walk(loop) if isinstance(getattr(n, "ctx", None), ast.Store)]
            changed = {ast.unparse(n.value) for n in stored if isinstance(n, ast.Subscript)}
            changed -= {n.id for n in stored if isinstance(n, ast.Name)}
            for node in ast.walk(loop):
                for target, value in _assigned_names(node):
                    if value in changed and re.search("best|лучш", target, re.I):
                        return Cause(ALIAS, Line(file, getattr(node, "lineno", 0)))
    return None


def _outer_loops(module: ast.Module) -> list[ast.AST]:
    loops: list[ast.AST] = []
    pending: list[ast.AST] = [module]
    while pending:
        if isinstance(node := pending.pop(), ast.For | ast.While):
            loops.append(node)
        else:
            pending += ast.iter_child_nodes(node)
    return loops


def _assigned_names(node: ast.AST) -> list[tuple[str, str]]:
    """Each `a = b` of a plain or a parallel assignment."""
    if not isinstance(node, ast.Assign):
        return []
    targets, values = (getattr(side, "elts", [side]) for side in (node.targets[0], node.value))
    return [
        (target.id, value.id)
        for target, value in zip(targets, values, strict=False)
        if isinstance(target, ast.Name) and isinstance(value, ast.Name)
    ]
