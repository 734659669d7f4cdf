"""Parses source with tree-sitter, which reads past errors and knows every version of Python."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

import tree_sitter
from tree_sitter import Node

from sandbox.languages import Language

MOST_UNCLOSED_COMMENTS = 50


def parse(language: Language, source: bytes) -> Node:
    """The root of the syntax tree."""
    # The lexer searches to the end of the file from each unclosed "/*", which is quadratic.
    closed, end, rest = source.rpartition(b"*/")
    if rest.count(b"/*") > MOST_UNCLOSED_COMMENTS:
        source = closed + end + rest.replace(b"/*", b"/ ")
    return tree_sitter.Parser(_grammar(language.grammar)).parse(source).root_node


def walk(top: Node, skip: tuple[str, ...] = ()) -> Iterator[Node]:
    """The node and all below it in source order, without the nodes of the types in `skip`."""
    pending = [top]
    while pending:
        node = pending.pop()
        if node.type not in skip:
            yield node
            pending += reversed(node.children)


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


@cache
def _grammar(name: str) -> tree_sitter.Language:
    return tree_sitter.Language(import_module(f"tree_sitter_{name}").language())
