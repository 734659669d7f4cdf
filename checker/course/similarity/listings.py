"""A group's programs as lines to read side by side, with those that they share marked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from checker.course.similarity.fingerprints import fingerprints, in_file
from checker.course.similarity.same_code import handed_out
from checker.package.model import Program, clean
from checker.submission.text import as_text
from sandbox.languages import language_of

MOST_LINES = 1500  # of one file


@dataclass(frozen=True)
class Listing:
    file: str
    lines: list[tuple[str, bool]]  # each with whether another of the programs has it


def listings(programs: Sequence[Program], starters: Iterable[Program]) -> list[list[Listing]]:
    """For each program, its source files."""
    given = set(handed_out(starters).tolist())
    prints = [set(fingerprints(program).tolist()) - given for program in programs]
    found = []
    for number, program in enumerate(programs):
        others = set[int]().union(*prints[:number], *prints[number + 1 :])
        files = [(name, clean(data)) for name, data in program.files.items()]
        found.append([_listing(*file, others) for file in files if language_of(file[0])])
    return found


def _listing(name: str, source: bytes, others: set[int]) -> Listing:
    shared = {
        line
        for fingerprint, *pair in in_file(name, source)
        if fingerprint in others
        for statement in pair
        for line in range(statement.first_line, statement.last_line + 1)
    }
    lines = as_text(source).rstrip().split("\n")[:MOST_LINES]
    return Listing(name, [(line, number in shared) for number, line in enumerate(lines)])
