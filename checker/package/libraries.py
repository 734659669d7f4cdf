"""The libraries that a problem's programs may import: reading a list of them, and narrowing it."""

from collections.abc import Iterable
from dataclasses import replace

from checker.package.model import Problem
from sokol_i18n import _

# The names that a list may hold, with those that each brings. A test holds them to the sandbox's.
ALL = {"numpy": (), "scipy": ("numpy",), "numba": ("numpy",), "pandas": ("numpy",), "yaml": ()}
_ALWAYS_ALLOWED = ("matplotlib", "seaborn", "plotly", "tqdm", "sokol")  # so naming one is no error
_OTHER_NAMES = {"pyyaml": "yaml"}  # as pip knows it


def library_list(given: object) -> tuple[str, ...]:
    """From a list or a line of names, with the libraries that those need. Raises ValueError."""
    words = given if isinstance(given, list | tuple) else [given]
    names = " ".join(map(str, words)).replace(",", " ").lower().split()
    wanted = set()
    for name in [] if names == ["none"] else names:
        if (library := _OTHER_NAMES.get(name, name)) not in (*ALL, *_ALWAYS_ALLOWED):
            message = _("Sokol has no library {name!r}. Choose from {known}, or write none.")
            raise ValueError(message.format(name=name[:60], known=", ".join(ALL)))
        wanted.update([library, *ALL.get(library, ())])
    return tuple(name for name in ALL if name in wanted)


def narrowed(problem: Problem, names: Iterable[str] | None) -> Problem:
    """With those of the package's libraries that are among the names. None leaves them all."""
    own = problem.settings.libraries
    if names is None:
        return replace(problem, libraries=own)
    wanted = library_list(tuple(names))
    return replace(problem, libraries=tuple(n for n in wanted if own is None or n in own))


def importable(problem: Problem, names: Iterable[str]) -> list[str]:
    """Those of a language's libraries that the problem's programs can import."""
    return [name for name in names if problem.libraries is None or name in problem.libraries]


def as_packaged(problem: Problem) -> Problem:
    """For its kept solutions, which were written for the package's own list."""
    return narrowed(problem, None)
