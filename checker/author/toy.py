"""Finds what is left of the toy problem from `sokol new`, once an author has replaced it."""

from pathlib import Path

from checker.author.new import TEMPLATES
from checker.author.package import AuthorPackage
from checker.author.staging import stored
from checker.package.files import walk

# While either of these is the toy's own, the toy has not been replaced.
CORE = ("generators/generate.py", "submissions/accepted/reference.py")


def toy_files(package: AuthorPackage) -> tuple[str, ...]:
    """The inputs and submissions that are still the toy's, except cases that are generated."""
    root, generated = package.problem.root, {f"data/{name}.in" for name in package.settings.cases}
    same = {
        name
        for toy in TEMPLATES.iterdir()
        for name, entry in walk(toy, "")
        if name.endswith((".in", ".py", ".go")) and stored(root, name) == Path(entry).read_bytes()
    }
    if not package.has_settings or same.intersection(CORE):
        return ()
    return tuple(sorted(n for n in same - generated if n.startswith(("data/", "submissions/"))))
