"""A submission's source, as the rules for hints read it. It is parsed only when one asks."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from checker.package.model import Program, clean
from checker.submission.notebook import cell_and_line, shown_name
from checker.submission.source import language_for
from checker.submission.text import as_text
from sandbox.languages import PYTHON, is_source
from sokol_i18n import _

if TYPE_CHECKING:
    from tree_sitter import Node

LONGEST_LINE = 1000  # that a pattern is matched against
# Python warns of a student's odd escapes and literals while it parses them.
_PARSED_AS = "<submission>"
warnings.filterwarnings("ignore", module=_PARSED_AS)


@dataclass(frozen=True, order=True)
class Line:
    file: str
    number: int


@dataclass(frozen=True)
class Token:
    text: str
    is_string: bool  # a piece of a string literal, without the quotes
    line: Line


class Code:
    def __init__(self, program: Program) -> None:
        self.program, self.language = program, language_for(program)
        self.is_python = self.language.grammar == PYTHON.grammar
        self.sources = {
            name: clean(data)
            for name, data in program.files.items()
            if is_source(name, self.language)
        }

    @cached_property
    def syntax(self) -> list[tuple["Node", Line]]:
        """Every node of every file's tree-sitter tree, in source order, without comments."""
        from checker.submission.syntax import parse, walk

        return [
            (node, Line(name, node.start_point[0] + 1))
            for name, source in self.sources.items()
            for node in walk(parse(self.language, source), skip=("comment",))
        ]

    @cached_property
    def tokens(self) -> list[Token]:
        return [
            Token((node.text or b"").decode(errors="replace"), is_string, line)
            for node, line in self.syntax
            if (is_string := node.type.endswith("_content")) or not node.child_count
        ]

    @cached_property
    def words(self) -> dict[str, Line]:
        """Each name, keyword and operator, with the first line that has it."""
        return {token.text: token.line for token in reversed(self.tokens) if not token.is_string}

    @cached_property
    def modules(self) -> dict[str, ast.Module]:
        """The Python files, less those in syntax that is too new for the host's Python."""
        modules = {}
        for name, source in self.sources.items() if self.is_python else ():
            with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                modules[name] = ast.parse(source.decode(errors="replace"), _PARSED_AS)
        return modules

    @cached_property
    def _lines(self) -> dict[Line, str]:
        lines: dict[Line, list[str]] = {}
        for token in self.tokens:
            lines.setdefault(token.line, []).append("…" if token.is_string else token.text)
        return {line: " ".join(words)[:LONGEST_LINE] for line, words in lines.items()}

    def line_matching(self, pattern: str, after: Line | None = None) -> Line | None:
        """The first line whose tokens, joined by spaces, match. Strings and comments never do."""
        found = (line for line, text in self._lines.items() if re.search(pattern, text))
        return next((line for line in found if not after or line > after), None)

    def nodes(self) -> Iterator[tuple[ast.AST, Line]]:
        """Every node of every Python file."""
        for name, module in self.modules.items():
            for node in ast.walk(module):
                yield node, Line(name, getattr(node, "lineno", 0))

    def assignments(self, name: str) -> Iterator[ast.expr]:
        """What Python code assigns to the name, alone or among several."""
        for node, _line in self.nodes():
            if isinstance(node, ast.Assign) and name in names_in(*node.targets, stored=True):
                yield node.value

    def source_of(self, printed: str) -> Line | None:
        """The line of the longest string literal that is part of this printed text."""
        literals = (
            (piece, token.line)
            for token in self.tokens
            if token.is_string
            for piece in [token.text.partition("%")[0].partition("\\")[0].strip()]
            if len(piece) >= 3 and any(map(str.isalpha, piece)) and piece in printed
        )
        return max(literals, key=lambda each: len(each[0]), default=("", None))[1]

    def text_of(self, line: Line) -> str:
        lines = self.sources[line.file].split(b"\n")
        data = lines[line.number - 1].strip() if 0 < line.number <= len(lines) else b""
        return data.decode() if data.isascii() else as_text(data)

    def name_of(self, line: Line) -> str:
        """As the student would look for it."""
        if cell := cell_and_line(self.sources[line.file], line.number):
            text = _("{file}, code cell {cell}, line {line}")
            return text.format(file=shown_name(line.file), cell=cell[0], line=cell[1])
        return _("{file}, line {line}").format(file=line.file, line=line.number)


def names_in(*trees: ast.AST, stored: bool = False) -> set[str]:
    """The variables and attributes that Python code mentions, or only those that it assigns."""
    return {
        node.id if isinstance(node, ast.Name) else node.attr
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Name | ast.Attribute)
        if not stored or isinstance(node.ctx, ast.Store)
    }


def calls_in(tree: ast.AST, *names: str) -> list[ast.Call]:
    """The calls of functions or methods with one of these names."""
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call) and called(node) in names]


def called(node: ast.AST) -> str:
    """The name of the function or method that the node calls; empty if it is no such call."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""
