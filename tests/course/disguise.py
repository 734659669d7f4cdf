"""Disguises a program as a copier would: new names and layout, moved functions, idle lines."""

import ast
import random
from contextlib import suppress

from checker.submission.syntax import parse, walk
from sandbox.languages import language_of

IDLE = {
    ".py": ["{new} = {n}", "pass", "{new} = {old}", "{new} = [{n}] * 2", "assert {n} >= 0"],
    ".go": ["{new} := {n}; _ = {new}", "_ = {old}", "var {new} int; {new}++", "if false {{ }}"],
    ".cpp": ["int {new} = {n};", "(void){old};", "auto {new} = {old};", "if (false) {{ }}"],
}
BLOCKS = ("block", "statement_list", "compound_statement", "module")


def edited(source, edits):
    for start, end, text in sorted(edits, reverse=True):
        source = source[:start] + text + source[end:]
    return source


def disguised(source, suffix, seed, idle_share=0.25, keep=()):
    """`idle_share` of the statements get an idle line before them.

    For a program that must still run, `keep` names all that it takes from the language.
    """
    dice, language = random.Random(seed), language_of(f"main{suffix}")
    if suffix == ".py":
        with suppress(SyntaxError):
            source = ast.unparse(ast.parse(source)).encode() + b"\n"
    source = source.replace(b"std::", b"")

    top = parse(language, source).children
    functions = [node for node in top if node.type.startswith(("function_", "method_"))]
    shuffled = dice.sample(functions, len(functions))
    moves = zip(functions, shuffled, strict=True)
    source = edited(source, [(old.start_byte, old.end_byte, new.text) for old, new in moves])

    names, edits = {}, []
    for node in walk(parse(language, source)):
        if node.type in ("identifier", "field_identifier") and node.text.decode() not in keep:
            new = names.setdefault(node.text, b"v%d" % dice.randrange(10**6))
            edits.append((node.start_byte, node.end_byte, new))
    source, edits = edited(source, edits), []

    idle = [line for line in IDLE[suffix] if not (keep and "{old}" in line)]
    old_names = [name.decode() for name in names.values()] or ["x"]
    for node in walk(parse(language, source)):
        indent = source[node.start_byte - node.start_point[1] : node.start_byte]
        starts_line = node.is_named and node.type not in BLOCKS and not indent.strip()
        in_block = node.parent and node.parent.type in BLOCKS
        if starts_line and in_block and dice.random() < idle_share:
            line = dice.choice(idle).format(
                new=f"t{node.start_byte}", old=dice.choice(old_names), n=dice.randrange(9)
            )
            edits.append((node.start_byte, node.start_byte, f"{line}\n\n".encode() + indent))
    return edited(source, edits)
