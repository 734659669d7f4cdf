"""A search for a student to fill in: a problem's part, followed by a method's part.

A package keeps its part in `attachments/skeleton/`, in a file for each language. That part reads
the case and defines `first_state`, `random_state`, `costs`, `text`, `spent` and `finish`, over
states that are lists of integers. The parts in `methods/` minimise with those.

A line of either part may begin with tags, such as `[ru]` or `[genetic]`. It is then kept only for
that language of comments or that method.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from checker.package.files import entries
from checker.package.model import Problem, clean
from sokol_i18n import LANGUAGES

METHODS = ("annealing", "genetic")
MAIN_FILES = {"python3": "main.py", "go": "main.go"}  # by the format's code for a language
_LINE = re.compile(rb"(?m)^((?:\[\w+\])*)(.*\n?)")


def skeleton(problem: Problem, code: str, method: str, tongue: str) -> dict[str, bytes]:
    """Its one file; none if the package has no part in the language of this `code`."""
    parts = {entry.name: entry for entry in entries(problem.root, "attachments/skeleton")}
    own = parts.get(f"{code}.txt")
    if code not in MAIN_FILES or not own or not own.is_file():
        return {}
    search = Path(__file__).with_name("methods") / f"{method}.{code}.txt"
    wanted = {method.encode(), tongue.encode()}
    lines = _LINE.findall(clean(Path(own)) + clean(search))
    kept = (line for tags, line in lines if wanted.issuperset(re.findall(rb"\w+", tags)))
    return {MAIN_FILES[code]: b"".join(kept)}


def skeletons(problem: Problem) -> Iterator[tuple[str, dict[str, bytes]]]:
    """All that students may have started from, each with its language's code."""
    for code in MAIN_FILES:
        for method in METHODS:
            for tongue in LANGUAGES:
                if files := skeleton(problem, code, method, tongue):
                    yield code, files
