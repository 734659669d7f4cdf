"""Measures the search for copies on a folder of honest programs, and its speed.

Usage: python -m tests.benchmarks.copies FOLDER

FOLDER has a folder for each problem, with one .py, .go or .cpp file from each author.
"""

import sys
import time
from collections import Counter
from itertools import combinations, cycle, islice
from pathlib import Path

from checker.course.similarity.groups import find_copies
from checker.course.similarity.model import Entry
from checker.package.model import Program
from tests.course.disguise import disguised


def entry(path, seed=None):
    source = path.read_bytes()
    source = source if seed is None else disguised(source, path.suffix, seed)
    return Entry(path.name, Program(path.name, {path.name: source}))


def accuracy(problems):
    counts = Counter()
    for paths in problems:
        honest, copies = [entry(path) for path in paths], [entry(path, 7) for path in paths]
        alone, together = find_copies(honest, []), find_copies(honest + copies, [])
        for (path, first), (other, second) in combinations(zip(paths, honest, strict=True), 2):
            if path.suffix == other.suffix:
                counts[path.suffix, "pairs"] += 1
                counts[path.suffix, "flagged"] += joined(alone, first, second)
        for path, original, copy in zip(paths, honest, copies, strict=True):
            counts[path.suffix, "copies"] += 1
            counts[path.suffix, "found"] += joined(together, original, copy)
    for suffix in sorted({suffix for suffix, _ in counts}):
        found, made, flagged, pairs = (
            counts[suffix, name] for name in ("found", "copies", "flagged", "pairs")
        )
        print(
            f"{suffix}: {found} of {made} copies found; {flagged} of {pairs} honest pairs flagged"
        )


def joined(groups, first, second):
    return any(first in group.members and second in group.members for group in groups)


def speed(paths):
    for size in (200, 2000, 20_000):
        entries = [entry(path, seed) for seed, path in enumerate(islice(cycle(paths), size))]
        start = time.process_time()
        find_copies(entries, [])
        print(f"{size} programs: {time.process_time() - start:.1f} s of processor time")


if __name__ == "__main__":
    folders = [sorted(folder.iterdir()) for folder in sorted(Path(sys.argv[1]).iterdir())]
    accuracy(folders)
    speed([path for folder in folders for path in folder])
