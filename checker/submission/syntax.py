"""Parses source with tree-sitter, which reads past errors, and outlines what a file defines."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module

import tree_sitter
from tree_sitter import Node

from checker.submission.text import parsable
from sandbox.languages import Language

MOST_UNCLOSED_COMMENTS = 50

# Twice the usual limit on a program's size. A syntax tree takes hundreds of times the source's.
MOST_PARSED_BYTES = 256 << 10
_STRINGS = ("string_content", "interpreted_string_literal_content", "raw_string_literal_content")
_READING = re.compile("input|[sS]tdin|fileinput|open|read|[sS]can(f|ln)?|cin|getchar|gets")
_C_SCOPES = ("namespace_definition", "linkage_specification", "declaration_list", "preproc_")
_GO_SPECS = ("var_spec", "const_spec", "type_spec", "type_alias")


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


@dataclass
class Outline:
    names: set[str] = field(default_factory=set)  # every identifier
    strings: set[str] = field(default_factory=set)  # the contents of string literals
    imports: list[str] = field(default_factory=list)  # Go's packages; what C includes in quotes
    system_headers: list[str] = field(default_factory=list)  # what C includes in <>
    defines: set[str] = field(default_factory=set)  # for other files; a method is "Type.name"
    embeds: list[str] = field(default_factory=list)  # the patterns of //go:embed
    constraint: str = ""  # of //go:build
    can_start: bool = False  # it has a main function, or calls something at its top level
    digest: bytes = b""  # equal for files that differ only in comments and spacing

    @property
    def reads_input(self) -> bool:
        """Whether it names any of the usual ways to read."""
        return any(map(_READING.fullmatch, self.names))


def read_outline(language: Language, source: bytes) -> Outline:
    root, outline, digest = (
        parse(language, parsable(source[:MOST_PARSED_BYTES])),
        Outline(),
        hashlib.sha256(),
    )
    for node in walk(root, skip=("comment",)):
        if node.type.endswith("identifier") and not node.child_count:
            outline.names.add(text_of(node))
        elif node.type in _STRINGS:
            outline.strings.add(text_of(node))
        is_leaf = node.type in _STRINGS or not node.child_count
        digest.update(node.type.encode() + (node.text or b"" if is_leaf else b""))
        if node.type == "block":  # Python's indentation leaves no other trace among the tokens
            digest.update(b"%d" % sum(child.type != "comment" for child in node.children))
    outline.digest = digest.digest()
    {"python": _read_python, "go": _read_go}.get(language.grammar, _read_c)(root, outline)
    return outline


def _read_python(root: Node, outline: Outline) -> None:
    top_level = walk(root, skip=("function_definition", "class_definition", "decorator", "lambda"))
    outline.can_start = any(node.type == "call" for node in top_level)


def _read_go(root: Node, outline: Outline) -> None:
    for node in walk(root, skip=("block", "func_literal")):
        name = text_of(node.child_by_field_name("name"))
        if node.type == "import_spec":
            outline.imports.append(text_of(node.child_by_field_name("path"))[1:-1])
        elif node.type == "function_declaration":
            outline.defines.add(name)
        elif node.type == "method_declaration":
            receiver = walk(node.child_by_field_name("receiver") or node)
            owner = next((each for each in receiver if each.type == "type_identifier"), None)
            outline.defines.add(f"{text_of(owner)}.{name}")
        elif node.type in _GO_SPECS:
            outline.defines.update(map(text_of, node.children_by_field_name("name")))
        elif node.type == "comment":
            directive, _, rest = text_of(node).partition(" ")
            if directive == "//go:build":
                outline.constraint = rest
            elif directive == "//go:embed":
                outline.embeds += [word.strip('"`') for word in re.findall(r'".*?"|\S+', rest)]
    outline.defines -= {"_", "init", ","}
    outline.can_start = "main" in outline.defines


def _read_c(root: Node, outline: Outline) -> None:
    for node in _c_top_level(root):
        if node.type == "preproc_include":
            if (path := text_of(node.child_by_field_name("path"))).startswith('"'):
                outline.imports.append(path[1:-1].replace("\\", "/"))
            else:
                outline.system_headers.append(path.strip("<>"))
        elif node.type in ("function_definition", "declaration"):
            if any(text_of(child) in ("static", "extern") for child in node.children[:2]):
                continue
            for declarator in node.children_by_field_name("declarator"):
                parts = list(walk(declarator, skip=("parameter_list",)))
                is_prototype = any(part.type == "function_declarator" for part in parts)
                if node.type == "function_definition" or not is_prototype:
                    name = next((p for p in parts if p.type.endswith("identifier")), None)
                    outline.defines.add(text_of(name).replace("::", "."))
    outline.defines.discard("")
    # Macros can make a file unreadable to the parser, and then its main may be among the errors.
    outline.can_start = "main" in (outline.names if root.has_error else outline.defines)


def _c_top_level(root: Node) -> Iterator[Node]:
    pending = list(root.children)
    while pending:
        yield (node := pending.pop())
        if node.type.startswith(_C_SCOPES) or node.is_error:
            pending += node.children
