"""A search for a student to fill in: a problem's part, followed by a method's part.

A package keeps its part in `attachments/skeleton/`, in a file for each language. That part reads
the case and defines `first_state`, `random_state`, `costs`, `text`, `spent` and `finish`, over
states that are lists of integers. The parts in `methods/` minimise with those.

A line of either part may begin with a method's tag, such as `[genetic]`. It is then kept only for
that method.
"""

import re
from pathlib import Path

from checker.package.files import entries
from checker.package.model import Problem, clean
from checker.package.programs import templates
from sokol_i18n import LANGUAGES, in_language
from sokol_i18n.comments import in_readers_language

METHODS = ("annealing", "genetic")
MAIN_FILES = {"python3": "main.py", "go": "main.go"}  # by the format's code for a language
_LINE = re.compile(rb"(?m)^(?:\[(\w+)\])?(.*\n?)")


def skeleton(problem: Problem, code: str, method: str) -> dict[str, bytes]:
    """Its one file; none if the package has no part in the language of this `code`."""
    parts = {entry.name: entry for entry in entries(problem.root, "attachments/skeleton")}
    own = parts.get(f"{code}.txt")
    if code not in MAIN_FILES or not own or not own.is_file():
        return {}
    search = Path(__file__).with_name("methods") / f"{method}.{code}.txt"
    lines = _LINE.findall(clean(Path(own)) + clean(search))
    kept = (line for tag, line in lines if tag in (b"", method.encode()))
    return {MAIN_FILES[code]: b"".join(kept)}


def all_starters(problem: Problem) -> list[tuple[str, dict[str, bytes]]]:
    """Each template and skeleton with its language's code, in each language of comments."""
    given = [*templates(problem).items()]
    given += [(code, skeleton(problem, code, method)) for code in MAIN_FILES for method in METHODS]
    found = []
    for tongue in LANGUAGES:
        with in_language(tongue):
            found += [
                (code, {name: in_readers_language(name, text) for name, text in files.items()})
                for code, files in given
                if files
            ]
    return found
