"""Pairs of programs that share much of their code, whatever the names, comments and spacing.

It is a reason for a person to read both, and no proof of anything.
"""

import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from copydetect import CodeFingerprint, compare_files
from copydetect.utils import filter_code, hashed_kgrams

from checker.package.model import Program, clean
from sandbox.languages import language_of

RUN = 25  # the shortest match, in characters of code with each name shortened to one letter
FEWEST_RUNS = 60  # with less code of their own, honest programs are alike by chance
THRESHOLD = 0.6
CLOSEST = 3  # pairs for each student
# Code that more than half of the class and more than this many have was surely handed out.
LARGEST_RING = 10


@dataclass(frozen=True)
class Similar:
    first: int
    second: int
    share: float  # of the shorter program's own code


@dataclass(frozen=True)
class Listing:
    lines: list[str]
    shared: set[int]


class Likeness:
    def __init__(self, programs: Mapping[int, Program], starters: Iterable[Program]) -> None:
        self._programs = programs
        runs = {number: _runs(program) for number, program in programs.items()}
        none = np.empty(0, np.int64)
        seen, counts = np.unique(np.concatenate([none, *runs.values()]), return_counts=True)
        common = seen[counts > max(LARGEST_RING, len(programs) / 2)]
        self._given = np.unique(np.concatenate([common, *map(_runs, starters)]))
        own = {n: np.setdiff1d(found, self._given, assume_unique=True) for n, found in runs.items()}
        self._own = {number: found for number, found in own.items() if len(found) >= FEWEST_RUNS}

    def pairs(self) -> list[Similar]:
        """The most alike first. An index of who has each run spares comparing every pair."""
        if len(self._own) < 2:
            return []
        numbers, sizes = list(self._own), np.array([len(runs) for runs in self._own.values()])
        every = np.concatenate(list(self._own.values()))
        order = np.argsort(every)
        every, holders = every[order], np.repeat(np.arange(len(numbers)), sizes)[order]
        found = set()
        for i, runs in enumerate(self._own.values()):
            spans = zip(every.searchsorted(runs), every.searchsorted(runs, "right"), strict=True)
            sharers = np.concatenate([holders[start:end] for start, end in spans])
            shares = np.bincount(sharers, minlength=len(numbers)) / np.minimum(sizes, sizes[i])
            shares[i] = 0
            for j in np.argsort(-shares, kind="stable")[:CLOSEST]:
                if shares[j] >= THRESHOLD:
                    first, second = sorted((numbers[i], numbers[j]))
                    found.add(Similar(first, second, float(shares[j])))
        return sorted(found, key=lambda pair: (-pair.share, pair.first, pair.second))

    def listings(self, pair: Similar) -> list[Listing]:
        """Both programs, with the lines that they share."""
        prints = []
        for number in (pair.first, pair.second):
            program = self._programs[number]
            text = io.StringIO(_text(program))
            prints.append(CodeFingerprint("", RUN, 1, language=_lexer(program), fp=text))
            prints[-1].hashes = set(self._own[number])
        listings = []
        for code, (starts, ends) in zip(
            (each.raw_code for each in prints), compare_files(*prints)[2], strict=True
        ):
            breaks = np.array([place for place, symbol in enumerate(code) if symbol == "\n"])
            spans = zip(breaks.searchsorted(starts), breaks.searchsorted(ends - 1), strict=True)
            shared = {line for first, last in spans for line in range(first, last + 1)}
            listings.append(Listing(code.split("\n"), shared))
        return listings


def _text(program: Program) -> str:
    """Without blank lines, over which the lexer for C takes quadratic time."""
    lines = b"\n".join(map(clean, program.files.values())).splitlines()
    return "\n".join(filter(str.strip, (line.decode(errors="replace") for line in lines)))


def _lexer(program: Program) -> str:
    return next((language.code for language in map(language_of, program.files) if language), "c")


def _runs(program: Program) -> np.ndarray:
    code, _ = filter_code(_text(program), "", _lexer(program))
    return np.unique(hashed_kgrams(code, RUN).astype(np.int64))
