"""Finds the groups of programs that may be copies of one another or of a published one."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import reference
from checker.course.similarity.model import CopyGroup, Entry, Link, Origin
from checker.course.similarity.same_code import code_links
from checker.course.similarity.same_results import result_links
from checker.package.catalogue import BUNDLED
from checker.package.kept import kept_submissions
from checker.package.model import Problem, Program
from checker.package.skeletons import all_starters
from sandbox.languages import language_of
from sandbox.pool import Sandbox


def copies_in_class(
    problem: Problem, students: Sequence[Entry], starters: Iterable[Program], box: Sandbox
) -> list[CopyGroup]:
    """Compares each program with the others, and with every published one."""
    entries = [*students, *published_entries(problem)]
    return find_copies(entries, starters, result_links(problem, entries, box))


def find_copies(
    entries: Sequence[Entry], starters: Iterable[Program], by_results: Iterable[Link] = ()
) -> list[CopyGroup]:
    """The largest groups first. `by_results` are the links that `result_links` has found."""
    ordered = sorted(entries, key=_likeliest_source_first)
    return grouped([*code_links(ordered, starters), *by_results] if ordered else [])


def grouped(links: Sequence[Link]) -> list[CopyGroup]:
    around: defaultdict[Entry, list[Link]] = defaultdict(list)
    for link in links:
        around[link.entry].append(link)
        around[link.other].append(link)
    groups, seen = [], set()
    for start in around:
        if start in seen:
            continue
        members = [start]
        seen.add(start)
        for member in members:  # which grows as it is walked
            near = [end for link in around[member] for end in (link.entry, link.other)]
            members += [each for each in dict.fromkeys(near) if each not in seen]
            seen.update(near)
        inside = [link for member in members for link in around[member] if link.entry is member]
        groups.append(CopyGroup(tuple(sorted(members, key=_likeliest_source_first)), tuple(inside)))
    return sorted(groups, key=lambda g: (-len(g.members), -max(link.share for link in g.links)))


def _likeliest_source_first(entry: Entry) -> tuple[bool, float, int, int]:
    sent = entry.submitted.timestamp() if entry.submitted else math.inf
    return not entry.is_published, sent, entry.origin, entry.key


def published_entries(problem: Problem) -> list[Entry]:
    """The package's own come first, so that they are named when two files are the same."""
    programs = [kept.program for kept in kept_submissions(problem)]
    programs += _files(problem.root, "generators/*")
    programs += _files(BUNDLED, "*/submissions/*/*", "*/generators/search.*")
    programs += _files(Path(reference.__file__).parents[1], "reference/*.py")
    distinct: dict[tuple[bytes, ...], Program] = {}
    for program in programs:
        distinct.setdefault(tuple(program.files.values()), program)
    return [
        Entry(program.name, program, Origin.PUBLISHED, key=number)
        for number, program in enumerate(distinct.values())
    ]


def starter_programs(problem: Problem) -> list[Program]:
    """The code that students are given, which is nobody's own."""
    given = (*all_starters(problem), *problem.included.items())
    return [Program(code, files) for code, files in given]


def _files(root: Path, *patterns: str) -> Iterator[Program]:
    for path in sorted(path for pattern in patterns for path in root.glob(pattern)):
        if language_of(path.name) and path.is_file() and not path.is_symlink():
            name = path.relative_to(root).as_posix().replace("/submissions/", "/")
            yield Program(name, {path.name: path.read_bytes()})
