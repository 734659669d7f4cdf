"""A program's fingerprints: numbers that stand for pairs of related statements.

Two statements are related when they are near each other or use the same variable in turn.
Pairs survive new names, moved functions and added lines, yet independent programs share few.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from checker.course.similarity.statements import CodeStatement, statements
from checker.package.model import Program, clean
from sandbox.languages import language_of

Fingerprints = NDArray[np.int64]  # sorted, and comparable only within one process

REACH = 2  # how many statements apart two related ones may be
FEWEST_TOKENS = 9  # in a pair; `i += 1` before `return x` says nothing
RUN = 12  # tokens; a longer statement also gives a fingerprint for each run of this length


def fingerprints(program: Program) -> Fingerprints:
    parts = [_of_file(name, clean(source)) for name, source in program.files.items()]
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
