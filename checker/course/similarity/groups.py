"""Finds the groups of programs that may be copies of one another."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from checker.course.similarity.model import CopyGroup, Entry, Link
from checker.course.similarity.published import published_entries
from checker.course.similarity.same_code import code_links
from checker.course.similarity.same_results import result_links
from checker.package.model import Problem, Program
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


def _likeliest_source_first(entry: Entry) -> tuple[int, float, int]:
    return entry.origin, entry.submitted.timestamp() if entry.submitted else math.inf, entry.key
