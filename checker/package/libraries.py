"""The libraries that a problem's programs may import: reading a list of them, and narrowing it."""

from collections.abc import Iterable
from dataclasses import replace

from checker.package.model import Problem
from sandbox.languages import PYTHON, Language
from sokol_i18n import _

ALL = PYTHON.importable
_OTHER_NAMES = {"pyyaml": "yaml"}  # as pip knows it


def library_list(given: object) -> tuple[str, ...]:
    """From a list or a line of names, with the libraries that those need. Raises ValueError."""
    words = given if isinstance(given, list | tuple) else [given]
    names = " ".join(map(str, words)).replace(",", " ").lower().split()
    known = {each.name.lower(): each for each in PYTHON.libraries}
    wanted = set()
    for name in [] if names == ["none"] else names:
        if not (library := known.get(_OTHER_NAMES.get(name, name))):
            message = _("Sokol has no library {name!r}. Choose from {known}, or write none.")
            raise ValueError(message.format(name=name[:60], known=", ".join(ALL)))
        wanted.update([library.name, *library.needs])
    return tuple(name for name in ALL if name in wanted)


def narrowed(problem: Problem, names: Iterable[str] | None) -> Problem:
    """With those of the package's libraries that are among the names. None leaves them all."""
    own = problem.settings.libraries
    if names is None:
        return replace(problem, libraries=own)
    wanted = library_list(tuple(names))
    return replace(problem, libraries=tuple(n for n in wanted if own is None or n in own))


def importable(problem: Problem, language: Language) -> list[str]:
    """Those that a program in this language can import."""
    allowed = ALL if problem.libraries is None else problem.libraries
    return [name for name in language.importable if name in allowed]


def as_packaged(problem: Problem) -> Problem:
    """For its kept solutions, which were written for the package's own list."""
    return narrowed(problem, None)
