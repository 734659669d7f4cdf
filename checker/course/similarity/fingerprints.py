"""A program's fingerprints: numbers that stand for pairs of related statements.

Statements are read without what a copier can change for free. Comments, imports, spacing,
brackets, the text of strings and namespaces such as `std::` go. So do idle statements: those that
only set a variable which nothing reads.

Two statements are related when they are near each other or use the same variable in turn.
Pairs survive new names, moved functions and added lines, yet independent programs share few.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from checker.package.model import Program
from checker.submission.syntax import parse
from checker.submission.text import parsable
from sandbox.languages import Language, language_of

# Names of nodes in tree-sitter's grammars.
_STARTS = ("_statement", "_declaration", "_definition", "_clause", "_case", "_spec", "preproc_def")
_DROPPED = frozenset({
    "comment", "line_continuation", "pass_statement", "empty_statement", "import_statement",
    "import_from_statement", "import_declaration", "package_clause", "preproc_include",
    "preproc_call", "using_declaration", "namespace_identifier", "type",
})  # fmt: skip
STRING_NODES = frozenset({
    "string", "concatenated_string", "string_literal", "raw_string_literal", "char_literal",
    "interpreted_string_literal", "rune_literal",
})  # fmt: skip
_PUNCTUATION = frozenset({*"(){},;:\n]", "::", "->", "var"})
_SETS = ("=", ":=", "+=", "-=", "*=", "++", "--")
NAME, STRING = "name", '""'

Fingerprints = NDArray[np.int64]  # sorted, and comparable only within one process

REACH = 2  # how many statements apart two related ones may be
FEWEST_TOKENS = 9  # in a pair; `i += 1` before `return x` says nothing
RUN = 12  # tokens; a longer statement also gives a fingerprint for each run of this length


@dataclass(slots=True)
class CodeStatement:
    """A simple statement, or the head of a compound one such as `for x in xs:`."""

    part: int  # which of the file's top-level definitions holds it
    first_line: int  # from 0
    last_line: int
    tokens: list[str] = field(default_factory=list)  # with NAME for each name
    names: list[bytes] = field(default_factory=list)


def statements(source: bytes, language: Language) -> list[CodeStatement]:
    cursor = parse(language, source).walk()
    found: list[CodeStatement] = []
    open_ones: list[tuple[int, CodeStatement]] = []  # those around the cursor, with their depths
    depth = part = 0
    while node := cursor.node:
        kind = node.type
        if kind not in _DROPPED:
            if kind.endswith(_STARTS) or depth == 1:
                part += depth == 1 and "function" in kind
                line = node.start_point[0]
                found.append(CodeStatement(part, line, line))
                open_ones.append((depth, found[-1]))
            if kind not in STRING_NODES and cursor.goto_first_child():
                depth += 1
                continue
            if open_ones and kind not in _PUNCTUATION:
                _add(open_ones[-1][1], kind, node.text or b"", node.end_point[0])
        while not cursor.goto_next_sibling():
            if not cursor.goto_parent():
                return _without_idle(found)
            depth -= 1
        while open_ones and open_ones[-1][0] >= depth:
            open_ones.pop()
    return _without_idle(found)


def _add(statement: CodeStatement, kind: str, text: bytes, line: int) -> None:
    statement.last_line = line
    if kind.endswith("identifier"):
        statement.tokens.append(NAME)
        statement.names.append(text)
    else:
        statement.tokens.append(STRING if kind in STRING_NODES else text.decode("latin-1").lower())


def _without_idle(found: list[CodeStatement]) -> list[CodeStatement]:
    kept = [each for each in found if not _does_nothing(each.tokens)]
    for _round in range(3):  # one idle variable may be read only to set another
        targets = [_target(each) for each in kept]
        reads = Counter(
            name
            for each, target in zip(kept, targets, strict=True)
            for name in each.names
            if name != target
        )
        del reads[b"_"]
        kept = [e for e, target in zip(kept, targets, strict=True) if not target or reads[target]]
    return kept


def _does_nothing(tokens: list[str]) -> bool:
    """Such as a docstring, `(void)x` or `if False`."""
    if len(tokens) == 2:
        return tokens[0] == "void" or tokens[1] in ("false", "true", "0")
    return len(tokens) < 2 and tokens != ["else"]


def _target(statement: CodeStatement) -> bytes | None:
    """The variable in `x = …`, `x += …`, `int x = …` or `var x int = …`."""
    head = statement.tokens[:3]
    sets = any(token in _SETS for token in head) and "." not in head and "[" not in head
    if not sets or head.count(NAME) - (head[1] in _SETS and head[-1] == NAME) != 1:
        return None
    return statement.names[0] if head[0] not in ("for", "if", "while", "*") else None


def fingerprints(program: Program) -> Fingerprints:
    parts = [_of_file(name, parsable(source)) for name, source in program.files.items()]
    return np.unique(np.concatenate([np.empty(0, np.int64), *parts]))


@lru_cache(maxsize=64)
def _of_file(name: str, source: bytes) -> Fingerprints:
    return np.fromiter((each[0] for each in in_file(name, source)), np.int64)


def in_file(name: str, source: bytes) -> Iterator[tuple[int, CodeStatement, CodeStatement]]:
    """Each fingerprint, with the two statements that it stands for."""
    if not (language := language_of(name)):
        return
    found = statements(source, language)
    shapes = [hash((*each.tokens, *_repeats(each.names))) for each in found]
    uses: defaultdict[tuple[int, bytes], list[tuple[int, int]]] = defaultdict(list)
    for number, statement in enumerate(found):
        related = [(earlier, -1, -1) for earlier in range(max(0, number - REACH), number)]
        for place, variable in enumerate(dict.fromkeys(statement.names)):
            before = uses[statement.part, variable]
            related += [(earlier, there, place) for earlier, there in before[-1:]]
            before.append((number, place))
        for earlier, there, place in related:
            other = found[earlier]
            enough = len(other.tokens) + len(statement.tokens) >= FEWEST_TOKENS
            if enough and other.part == statement.part:
                yield hash((shapes[earlier], shapes[number], there, place)), other, statement
        for start in range(0, len(statement.tokens) - RUN + 1, 3):
            yield hash(tuple(statement.tokens[start : start + RUN])), statement, statement


def _repeats(names: list[bytes]) -> list[int]:
    """[0, 1, 0] for `a = b + a`, whatever the names are."""
    first: dict[bytes, int] = {}
    return [first.setdefault(name, len(first)) for name in names]
