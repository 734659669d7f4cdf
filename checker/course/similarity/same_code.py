"""Links programs that share most of their own code.

A program's own code leaves out the starters, a language's usual lines, and what many unrelated
programs in the class have. Copies of one program count as one program for that, so that code
does not become common by being copied.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from checker.course.similarity.fingerprints import Fingerprints, fingerprints
from checker.course.similarity.model import Entry, Link, Origin
from checker.package.model import Program

USUAL_LINES = Path(__file__).with_name("usual_lines")
# Two programs are linked when they share this many fingerprints, plus this share of the shorter
# one's. So short programs must be nearly the same, and the shortest are never linked.
FIXED, SHARE = 9, 0.42
CLOSEST = 3  # links from each program to other students' programs
# A fingerprint is common when more unrelated programs have it than the larger of these.
COMMON_COUNT, COMMON_SHARE = 4, 0.2


def handed_out(starters: Iterable[Program]) -> Fingerprints:
    usual = Program("", {path.name: path.read_bytes() for path in USUAL_LINES.glob("main.*")})
    return np.unique(np.concatenate([fingerprints(each) for each in (usual, *starters)]))


class _Index:
    """Who has each fingerprint, which spares comparing every pair of programs."""

    def __init__(self, prints: Sequence[Fingerprints], left_out: Fingerprints) -> None:
        self.own = [each[~_is_in(each, left_out)] for each in prints]
        self.sizes = np.array([len(each) for each in self.own])
        every = np.concatenate(self.own)
        order = np.argsort(every)
        self._sorted = every[order]
        self._holders = np.repeat(np.arange(len(prints)), self.sizes)[order]

    def like(self, number: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The programs that are like this one, the closest first, and what each shares with it."""
        own = self.own[number]
        spans = zip(
            self._sorted.searchsorted(own).tolist(),
            self._sorted.searchsorted(own, "right").tolist(),
            strict=True,
        )
        holders = np.concatenate([self._holders[:0], *(self._holders[a:b] for a, b in spans)])
        shared = np.bincount(holders, minlength=len(self.own))
        found = np.flatnonzero(shared >= FIXED + SHARE * np.minimum(self.sizes, len(own)))
        overlap = shared[found] / (self.sizes[found] + len(own) - shared[found])
        found = found[np.argsort(-overlap, kind="stable")]
        return found, shared[found]


def code_links(entries: Sequence[Entry], starters: Iterable[Program]) -> Iterator[Link]:
    """`entries` come with the likeliest sources first, which also settles ties."""
    prints, given = [fingerprints(entry.program) for entry in entries], handed_out(starters)
    index = _Index(prints, np.union1d(given, _common(entries, _Index(prints, given))))
    is_published = np.array([entry.is_published for entry in entries])
    for number, entry in enumerate(entries):
        if entry.origin is not Origin.CLASS:
            continue
        found, shared = index.like(number)
        shares = shared / np.minimum(index.sizes[found], index.sizes[number])
        for wanted, room in ((is_published[found], 1), (~is_published[found], CLOSEST)):
            for place in np.flatnonzero(wanted):
                other = entries[found[place]]
                if other is not entry and (entry.author is None or entry.author != other.author):
                    yield Link(entry, other, float(shares[place]))
                    if not (room := room - 1):
                        break


def _common(entries: Sequence[Entry], index: _Index) -> Fingerprints:
    """Each program stands for those after it that are like it. Only students' programs count."""
    covered = np.zeros(len(entries), bool)
    unrelated: list[Fingerprints] = []
    for number, entry in enumerate(entries):
        if entry.is_published or not covered[number]:
            covered[index.like(number)[0]] = True
            if not entry.is_published:
                unrelated.append(index.own[number])
    found, counts = np.unique(np.concatenate([index.own[0][:0], *unrelated]), return_counts=True)
    common: Fingerprints = found[counts > max(COMMON_COUNT, COMMON_SHARE * len(unrelated))]
    return common


def _is_in(prints: Fingerprints, others: Fingerprints) -> NDArray[np.bool_]:
    """Quicker than `np.isin`, since `others` is sorted."""
    return others.searchsorted(prints) < others.searchsorted(prints, "right")
