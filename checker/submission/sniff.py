"""Finds a program in a hand-in that has none by its extensions."""

import posixpath
from collections.abc import Mapping

from checker.submission.outline import read_outline
from checker.submission.tree import Item
from sandbox.languages import LANGUAGES

MOST_PARSED = 10
LARGEST_BYTES = 128 << 10


def misnamed_sources(files: Mapping[str, Item]) -> dict[str, bytes]:
    """Files such as `solution` or `lab.txt` that parse as a whole program that reads its input."""
    plain = [path for path in files if posixpath.splitext(path)[1].lower() in ("", ".txt")]
    found = {}
    for path in [path for path in plain if files[path].size <= LARGEST_BYTES][:MOST_PARSED]:
        source = files[path].read()
        for language in LANGUAGES:
            outline = read_outline(language, source)
            if outline.can_start and outline.reads_input and not outline.has_error:
                found[posixpath.splitext(path)[0] + language.extensions[0]] = source
                break
    return found
