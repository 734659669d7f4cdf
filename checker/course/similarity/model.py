"""What is compared, and what is found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from functools import cached_property

from checker.package.model import Program


class Origin(IntEnum):
    """Where a program comes from."""

    PUBLISHED = 0  # with Sokol or with the package
    OTHER_COURSE = 1  # of an earlier term, or of this one
    CLASS = 2


@dataclass(frozen=True, eq=False)
class Entry:
    name: str  # the student's, or a published solution's file
    program: Program
    origin: Origin = Origin.CLASS
    author: object = None  # programs of one author or team are not compared with each other
    submitted: datetime | None = None
    costs: Mapping[str, float] = field(default_factory=dict)  # by case, on a scored problem
    key: int = 0  # the caller's own number for it

    @property
    def is_published(self) -> bool:
        return self.origin is Origin.PUBLISHED


@dataclass(frozen=True)
class Link:
    entry: Entry  # one of the class's
    other: Entry
    share: float  # of the shorter program's own code, or of the cases with the same result
    by_results: bool = False


@dataclass(frozen=True)
class CopyGroup:
    """Programs that links join. The likeliest source comes first."""

    members: tuple[Entry, ...]
    links: tuple[Link, ...]

    def closest(self, entry: Entry) -> list[Link]:
        """A link from this entry to each program that it is like: published ones, then by share."""
        return list(self._leaving[entry].values())

    @cached_property
    def _leaving(self) -> dict[Entry, dict[Entry, Link]]:
        turned = [Link(k.other, k.entry, k.share, k.by_results) for k in self.links]
        found: dict[Entry, dict[Entry, Link]] = {member: {} for member in self.members}
        for link in sorted(
            (*self.links, *turned),
            key=lambda k: (not k.other.is_published, k.by_results, -k.share),
        ):
            found[link.entry].setdefault(link.other, link)
        return found

    @cached_property
    def submitted_first(self) -> Entry | None:
        """Of the students; None if a time is unknown, or there is only one of them."""
        students = [each for each in self.members if not each.is_published]
        times = [each.submitted for each in students if each.submitted]
        if len(times) != len(students) or len(set(times)) < 2:
            return None
        return students[times.index(min(times))]
